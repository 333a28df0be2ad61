"""Where everything that a command prints goes."""

import json
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def console(*, stderr: bool = False) -> "Console":
    """A console on which a name is never markup. It honours NO_COLOR, and is plain when piped."""
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    old_console = None if stream and stream.isatty() else False  # on Windows, rich takes a pipe for one
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr, legacy_windows=old_console)


def say(text: str) -> None:
    console().print(text, soft_wrap=True)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))
