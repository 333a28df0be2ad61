"""The command line. It only parses and shows."""

import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Group, Parameter

from upcard.rules.errors import UpcardError
from upcard.rules.words import one_line

# Commands load when they are called, so that `upcard next` never pays for the server or the printer.
COMMANDS = {
    "Without a table": ["odds:odds", "printing:app=print", "roster:roster"],
}


def _version() -> str:
    from importlib.metadata import version

    return f"upcard {version('upcard')}"


def build() -> App:
    app = App(
        name="upcard",
        help="Initiative cards for D&D 5e.",
        version=_version,
        help_format="markdown",
        default_parameter=Parameter(negative_iterable=(), negative_none=()),
        result_action="return_value",
    )
    for order, (title, commands) in enumerate(COMMANDS.items()):
        group = Group(title, sort_key=order)
        for command in commands:
            path, _, name = command.partition("=")
            name = name or path.partition(":")[2].strip("_").replace("_", "-")
            app.command(f"upcard.cli.{path}", name=name, group=group)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        build()(arguments, print_error=False, exit_on_error=False)
    except UpcardError as refusal:
        sys.exit(one_line(str(refusal)))
    except CycloptsError as mistake:
        sys.exit(one_line(f"{mistake} Add --help to see examples."))
