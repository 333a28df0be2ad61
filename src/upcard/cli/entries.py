"""Turning ENTRY arguments into combatants. This is the only code that opens a path that a person typed."""

import os
import re
import sys
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from upcard.rules import limits
from upcard.rules.entry import Entry
from upcard.rules.errors import Ambiguous, Unreadable, UpcardError
from upcard.rules.words import listed, one_line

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

_PATH = re.compile(r"^(~|\.{0,2}|\w:)[/\\]|^\S+\.[a-z]{2,4}$|\.(?i:csv|tsv|txt|md|json|pdf|xlsx?|ods)$")
_MOST_SHOWN = 30


def read_all(
    arguments: Sequence[str], bestiary: "Bestiary", *, party: bool = False, rng: Random | None = None
) -> list["Found"]:
    """Everything in the arguments, each a file or typed text. Only a file's entries can have a problem."""
    return [each for argument in arguments for each in _read(argument, bestiary, party, rng)]


def read_entries(
    arguments: Sequence[str],
    bestiary: "Bestiary",
    *,
    party: bool = False,
    pick: Sequence[str] = (),
    fill: Sequence[str] = (),
    rng: Random | None = None,
) -> list[Entry]:
    """The entries to add, once every choice is made and every gap is filled or named."""
    from upcard import roster

    read = [(argument, _read(argument, bestiary, party, rng)) for argument in arguments]
    files = {argument for argument in arguments if _is_file(argument)}
    picks = _share_out(pick, {argument: found for argument, found in read if argument in files})
    found: list[Found] = []
    for argument, held in read:
        if picks.get(argument):
            held = roster.pick(held, picks[argument])
        elif roster.must_pick(held):
            held = _choose(argument, held)
        found += held
    found = _resolve(roster.fill(found, fill, bestiary), bestiary)
    # A typed "6 goblins" needs no explaining, but whatever was imported does.
    typed = {each for argument, held in read if argument not in files for each in held}
    for line in dict.fromkeys(line for each in found for line in _remarks(each, each not in typed)):
        _tell(line)
    return [each.entry for each in found if not each.problem]


def _is_file(argument: str) -> bool:
    path = os.path.expanduser(argument)
    return os.path.exists(path) and not os.path.isdir(path)


def _read(argument: str, bestiary: "Bestiary", party: bool, rng: Random | None) -> list["Found"]:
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
        return roster.read_file(data, os.path.basename(path), bestiary, rng or SystemRandom(), party=party)
    if re.match(r"https?://", argument):
        raise Unreadable("Upcard fetches nothing from the web. Save the page as a file, and give that.")
    if _PATH.search(argument):
        what = "is a folder. Name a file in it" if os.path.isdir(path) else "was not found: no such file"
        raise Unreadable(f"{argument[:200]} {what}.")
    _require_one(argument, bestiary, party)
    found = roster.read_typed(argument, bestiary, party=party)
    if found.problem:
        folder = os.path.isdir(path)
        raise Unreadable(f"{argument} is a folder. Name a file in it." if folder else found.problem)
    return [found]


def _require_one(argument: str, bestiary: "Bestiary", party: bool) -> None:
    """The GM's screen takes "6 goblins, Ogre +2" as two entries, so it must not be six of one here."""
    from upcard import roster

    try:
        parts = roster.read_lines(argument, bestiary, party=party) if "," in argument else []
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


def _choose(file: str, found: list["Found"]) -> list["Found"]:
    from upcard import roster

    offered = roster.choices(found)
    names = list(offered)
    if not _can_ask():
        raise Ambiguous(
            f"{file} holds more than one fight's worth. Choose with --pick NAME: "
            f"{listed((f'“{name}”' for name in names), 'or', most=12)}."
        )
    _tell(f"{file} holds:")
    for number, name in enumerate(names[:_MOST_SHOWN], 1):
        members = listed((counted_name(each.entry) for each in offered[name]), most=4)
        _tell(f"{number}. {name}" + ("" if members == name else f": {members}"))
    if len(names) > _MOST_SHOWN:
        _tell(f"… and {len(names) - _MOST_SHOWN:,} more, which you can give by name.")
    numbers = {str(number): name for number, name in enumerate(names, 1)}
    while answer := _ask("Which? Give numbers or names, with commas between:"):
        try:
            parts = [answer] if answer in offered else [part.strip() for part in answer.split(",")]
            return roster.pick(found, [numbers.get(part, part) for part in parts])
        except UpcardError as refusal:
            _tell(str(refusal))
    raise Unreadable("Nothing was chosen, so nothing was added.")


def _resolve(found: list["Found"], bestiary: "Bestiary") -> list["Found"]:
    """Ask for what is missing. Refuse if what is left cannot go ahead."""
    if _can_ask():
        found = [_ask_for(each, bestiary) if each.problem else each for each in found]
    stuck = [each for each in found if each.problem]
    doubted = [each for each in stuck if each.old_roll]
    if stuck and (len(stuck) == len(found) or (doubted and not _can_ask())):
        first = (doubted or stuck)[0]
        others = [each.entry.name for each in stuck if each is not first]
        also = f" Also without a bonus: {listed(others)}." if others and not doubted else ""
        raise Unreadable(f"{first.problem}{also} Nothing was added. {_way_out(first)}")
    return found


def _ask_for(found: "Found", bestiary: "Bestiary") -> "Found":
    from upcard import roster

    _tell(str(found.problem))
    while answer := _ask(f"{found.entry.name}: a bonus (+2 hp 5), a monster, or Enter to leave it out:"):
        try:
            return roster.fill_in(found, answer, bestiary)
        except UpcardError as refusal:
            _tell(str(refusal))
    return found


def _remarks(found: "Found", imported: bool) -> list[str]:
    name = found.entry.name
    if found.problem:
        return [f"Left out {name}." if _can_ask() else f"{found.problem} It is left out. {_way_out(found)}"]
    return [f"{name}: {remark}" for remark in (found.working if imported else "", *found.notes) if remark]


def _way_out(found: "Found") -> str:
    return f'To give a bonus, add --fill "{found.entry.name} +2".'


def counted_name(entry: Entry) -> str:
    return entry.name if entry.count == 1 else f"{entry.name} ×{entry.count}"


def _can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _tell(line: str) -> None:
    print(one_line(line), file=sys.stderr)


def _ask(question: str) -> str:
    print(one_line(question), end=" ", file=sys.stderr, flush=True)
    try:
        return input().strip()
    except (EOFError, KeyboardInterrupt):
        raise Unreadable("Stopped. Nothing was added.") from None
