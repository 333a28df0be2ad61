"""The command line. It only parses and shows."""

import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from cyclopts import App, CycloptsError, Group, Parameter

from upcard.rules.errors import UpcardError
from upcard.rules.words import one_line

COMMANDS = {
    "The live table": {"serving": "serve"},
    "A fight": {"fight": "deal show next_ act clash flip flip_back end_round end undo redo"},
    "Combatants": {
        "combatants": "party add remove sit_out rejoin hide reveal surprise edit group separate swarm fix"
    },
    "Cards": {"cards": "swap redraw card settle new_deal deal_rest"},
    "Hit points and effects": {
        "health": "damage heal temp_hp death_save keep_in rest",
        "effects": "effect end_effect concentrate legendary",
    },
    "Tables": {"tables": "settings log tables export import_", "library": "bestiary encounters"},
    "Away from the table": {
        "ranges": "range_",
        "odds": "odds",
        "printing": "print",
        "roster": "roster",
        "completion": "completion",
    },
}
_CHOICES = {"--way", "--redeal", "--paper", "--size", "--backs", "--style", "--format", "--side", "--draw"}
_FAMILIES = {"tables": "app", "print": "app"}

HELP = """Initiative cards for D&D 5e. With no command, it starts the live table.

```
upcard party "Aria +3" "Bram -1 adv hp 31"
upcard deal "6 goblins" "Adult Black Dragon" Lair
upcard next
upcard damage "Goblin 2" 5
upcard undo
```
"""


def _version() -> str:
    from importlib.metadata import version

    return f"upcard {version('upcard')}"


def build(only: str = "") -> App:
    """Given a command, load it alone, so that `upcard next` never pays for the server or the printer."""
    app = App(
        name="upcard",
        help=HELP,
        version=_version,
        help_format="markdown",
        default_parameter=Parameter(negative_iterable=(), negative_none=()),
        result_action="return_value",
    )
    commands = {
        function.strip("_").replace("_", "-"): (group, module, _FAMILIES.get(function, function))
        for order, (title, modules) in enumerate(COMMANDS.items())
        for group in [Group(title, sort_key=order)]
        for module, functions in modules.items()
        for function in functions.split()
    }
    for place, name in enumerate([only] if only in commands else commands):
        group, module, attribute = commands[name]
        command = getattr(import_module(f"upcard.cli.commands.{module}"), attribute)
        app.command(command, name=name)
        app[name].group, app[name].sort_key = (group,), place
    return app


def _command_first(arguments: list[str]) -> list[str]:
    """Let --table and --json stand before the command too, and let no command mean serve."""
    leading: list[str] = []
    while arguments and arguments[0].partition("=")[0] in ("--table", "--json"):
        taken = 2 if arguments[0] == "--table" else 1
        leading, arguments = leading + arguments[:taken], arguments[taken:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "-h", "--version")):
        arguments = ["serve", *arguments]
    return arguments + leading


def _any_case(arguments: list[str]) -> list[str]:
    """People write --paper A4 and --way Chaos."""
    return [
        word.lower() if before in _CHOICES or word.partition("=")[0] in _CHOICES else word
        for before, word in zip(["", *arguments], arguments, strict=False)
    ]


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to a code page
    try:
        words = _command_first(_any_case(list(sys.argv[1:] if arguments is None else arguments)))
        build(words[0])(words, print_error=False, exit_on_error=False)
    except UpcardError as refusal:
        sys.exit(one_line(str(refusal)))
    except CycloptsError as mistake:
        sys.exit(one_line(f"{mistake} Add --help to see examples."))
    except BrokenPipeError:
        sys.stdout = None  # whoever was reading has had enough, so there is nothing to flush
