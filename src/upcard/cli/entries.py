"""Turning ENTRY arguments into combatants. Each is a file or typed text."""

import os
import re
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from upcard import limits
from upcard.cli.questions import ask_side, choose, fill_gap, remarks, require_enough, tell, wants_more
from upcard.errors import Ambiguous, Unreadable, UpcardError
from upcard.rules.creatures.entry import Entry, Side
from upcard.rules.table import Table
from upcard.text.cleaning import fold

if TYPE_CHECKING:
    from upcard.roster import Bestiary, Found

Pick = Annotated[
    tuple[str, ...],
    Parameter(show_default=False, help="The encounter or creature to take from a file that holds several."),
]
Fill = Annotated[
    tuple[str, ...],
    Parameter(show_default=False, help='Figures that a file lacks, such as "Spider Rat +2 hp 5".'),
]

_PATH = re.compile(
    r"^(~|\.{0,2}|\w:)[/\\]|^\S+\.[a-z]{2,4}$|\.(?i:csv|tsv|txt|md|json|monster|pdf|xlsx?|ods)$"
)


def read_all(arguments: Sequence[str], bestiary: "Bestiary") -> list["Found"]:
    """Everything in the arguments, each a file or typed text. Only a file's entries can have a problem."""
    found = []
    for argument in arguments:
        held = _read(argument, bestiary, None)
        _require_readable(argument, held)
        found += held
    return found


def read_entries(
    arguments: Sequence[str],
    bestiary: "Bestiary",
    *,
    table: Table | None = None,
    put: Side = "foe",
    firm: bool = False,
    pick: Sequence[str] = (),
    fill: Sequence[str] = (),
    rng: Random | None = None,
) -> list[Entry]:
    """The entries to add to `table`. `roster.place` says what `put` and `firm` do."""
    found, _ = read_found(arguments, bestiary, table=table, put=put, firm=firm, pick=pick, fill=fill, rng=rng)
    return [each.entry for each in found]


def read_found(
    arguments: Sequence[str],
    bestiary: "Bestiary",
    *,
    table: Table | None = None,
    put: Side = "foe",
    firm: bool = False,
    pick: Sequence[str] = (),
    fill: Sequence[str] = (),
    rng: Random | None = None,
    every: bool = False,
    leave_out: bool = True,
) -> tuple[list["Found"], set[str]]:
    """What the arguments come to, once every choice is made and every gap is filled or named.

    With it come the folded names of those that were asked for one by one. With `every`, nothing is picked.
    Without `leave_out`, a script's unknown monster is refused.
    """
    from upcard import roster

    read = [(argument, _read(argument, bestiary, rng)) for argument in arguments]
    files = {argument: held for argument, held in read if _is_file(argument)}
    picks = _share_out(pick, files)
    found: list[Found] = []
    sources: list[str] = []
    named = set(map(fold, pick))
    for argument, held in read:
        if picks.get(argument):
            held = roster.pick(held, picks[argument])
        elif roster.must_pick(held) and not every:
            held = choose(argument, held)
        found += held
        sources += [argument] * len(held)
        named |= {fold(each.entry.name) for each in held if len(held) == 1}

    def placed(found: Sequence["Found"]) -> list["Found"]:
        return roster.place(found, table, put, firm=firm)

    found = placed(roster.fill(found, fill, bestiary))
    for argument, each in zip(sources, found, strict=True):
        _require_readable(argument, [each])
    found = placed([fill_gap(each, bestiary) if each.problem else each for each in found])
    require_enough(found, leave_out=leave_out)
    found = [ask_side(each, table) if each.unclear and not each.problem else each for each in found]
    # A typed "6 goblins" needs no explaining, but whatever was imported does.
    said = (remarks(each, table, source in files) for source, each in zip(sources, found, strict=True))
    for line in dict.fromkeys(line for lines in said for line in lines):
        tell(line)
    there = roster.already_there(found, table) if table else {}
    unwanted = {row for row, said in there.items() if sources[row] in files and not wants_more(said)}
    taken = [each for row, each in enumerate(found) if not (each.problem or row in unwanted)]
    if unwanted and not taken:
        raise Unreadable("Nothing was added.")
    return roster.heroes_once(taken), named


def _require_readable(argument: str, found: Sequence["Found"]) -> None:
    """What was typed is refused at once, since it can simply be typed again."""
    for each in found:
        if each.problem and not _is_file(argument):
            folder = os.path.isdir(os.path.expanduser(argument))
            raise Unreadable(f"{argument} is a folder. Name a file in it." if folder else each.problem)


def _is_file(argument: str) -> bool:
    path = os.path.expanduser(argument)
    return os.path.exists(path) and not os.path.isdir(path)


def _read(argument: str, bestiary: "Bestiary", rng: Random | None) -> list["Found"]:
    from upcard import roster
    from upcard.roster.files import check_size

    path = os.path.expanduser(argument)
    if _is_file(argument):
        try:
            check_size(argument, os.path.getsize(path))
            with open(path, "rb") as file:
                data = file.read(limits.FILE_BYTES + 1)  # A pipe does not know its size.
        except OSError as error:
            raise Unreadable(f"{argument} cannot be opened: {error.strerror}.") from None
        return roster.read_file(data, os.path.basename(path), bestiary, rng or SystemRandom())
    if re.match(r"https?://", argument):
        raise Unreadable("Upcard fetches nothing from the web. Save the page as a file, and give that.")
    if _PATH.search(argument):
        what = "is a folder. Name a file in it" if os.path.isdir(path) else "was not found: no such file"
        raise Unreadable(f"{argument[:200]} {what}.")
    _require_one(argument, bestiary)
    return [roster.read_typed(argument, bestiary, rng)]


def _require_one(argument: str, bestiary: "Bestiary") -> None:
    """The GM's screen takes "6 goblins, Ogre +2" as two entries, so it must not be six of one here."""
    from upcard import roster

    try:
        parts = roster.read_lines(argument, bestiary) if "," in argument else []
    except Unreadable:
        return
    if len(parts) > 1 and not any(each.problem for each in parts):
        raise Unreadable(f"“{argument[:200]}” is {len(parts)} entries. Put each in quotes of its own.")


def _share_out(wanted: Sequence[str], files: dict[str, list["Found"]]) -> dict[str, list[str]]:
    """Give each name to the file that has it. Files that need a choice have the first claim."""
    from upcard import roster

    if wanted and not files:
        raise Unreadable("--pick chooses from a file, and none was given.")
    picks: dict[str, list[str]] = {}
    for name in wanted:
        refusals = []
        for file in sorted(files, key=lambda file: not roster.must_pick(files[file])):
            try:
                roster.pick(files[file], [name])
            except UpcardError as refusal:
                refusals.append(refusal)
                if isinstance(refusal, Ambiguous):
                    raise
            else:
                picks.setdefault(file, []).append(name)
                break
        else:
            raise refusals[0]
    return picks
