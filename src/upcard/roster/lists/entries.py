"""Typed entries, one or more to a line."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from upcard.errors import Unreadable
from upcard.monsters.bestiary import Bestiary
from upcard.roster import cells, grammar, phrases, typed
from upcard.roster.context import MOST_ROWS, Context
from upcard.roster.found import Found
from upcard.roster.keywords import keyword
from upcard.roster.lists.columns import is_heading
from upcard.roster.markdown import unmarked

_BULLET = re.compile(r"^(?:> ?)*(?:[-*•] (?:\[.\] )?(?!\d+$)|\+ (?=\D)|\d+[.)] )?")
# Separators inside quotes, brackets or a number such as 1,200 do not part entries.
_PIECE = re.compile(r'(?:"[^"]*"|“[^”]*”|\([^()]*\)|\[\[[^\[\]]*\]\]|(?<=\d),(?=\d{3}\b)|[^,;\t])+')
_MOST_PIECES, _MOST_CHARACTERS = 3 * MOST_ROWS, 50 * MOST_ROWS


def read_entries(lines: Sequence[tuple[int, str]], context: Context) -> list[Found]:
    """Headings and comments are passed over, but "Party:" or "Round 3:" counts for the lines under it."""
    if sum(1 + sum(map(line.count, ",;\t")) for _, line in lines if line) > _MOST_PIECES:
        raise context.refusal(f"A list can have at most {MOST_ROWS:,} entries.")
    if sum(len(line) for _, line in lines) > _MOST_CHARACTERS:
        raise context.refusal(f"Typed entries can have at most {_MOST_CHARACTERS:,} characters in all.")
    found: list[Found] = []
    heading: dict[str, Any] = {}
    for number, line in lines:
        place = f"line {number}" if context.file or len(lines) > 1 else ""
        if len(line) > 10 * grammar.LONGEST:
            raise context.refusal("This line is too long to be a list of combatants.", place)
        line = _BULLET.sub("", line.strip())
        if line.startswith("#") or line.rstrip("*_").endswith(":"):
            heading = _heading(line)
        elif line.strip("-=*_,; "):
            with context.at(place):
                entries = list(_entries(line, context.bestiary))
                context.count(len(entries))
            found += [typed.read(entry, context, place, heading) for entry in entries]
    return found


def _heading(line: str) -> dict[str, Any]:
    """Nothing for a title such as "The hidden temple"."""
    title, hidden = re.subn(r"\(?\bhidden\b\)?", "", unmarked(line).lower())
    title, said = title.strip("#:, "), {"hidden": True} if hidden else {}
    if wave := re.fullmatch(r"(?:round|wave) (\d{1,4})", title):
        return said | {"wave": int(wave[1])} if int(wave[1]) > 1 else said
    if side := cells.side(title):
        return said if "npc" in title else said | {"side": side}  # NPCs may be friends as well as foes
    return {} if title else said


def _entries(line: str, bestiary: Bestiary) -> Iterator[str]:
    """Part a line at its commas, except before words that name nobody: "Aria, +3, adv" is one entry."""
    pieces = [re.sub("^(and|&) ", "", piece.strip()) for piece in _PIECE.findall(line) if piece.strip()]
    if sum(is_heading(piece) and not keyword(piece) for piece in pieces) > 1:
        raise Unreadable("This looks like a header, but no column in it is headed “Name”.")
    pieces = [line] if len(pieces) > 1 and bestiary.find(line) else pieces
    pieces = [kind for piece in pieces for kind in grammar.kinds(piece)]
    if len(pieces) == 1:
        yield from pieces
        return
    entry = ""
    given: set[str] = set()
    for piece in pieces:
        fields = grammar.parse_rest(piece, bestiary).keys()
        if "name" in fields and phrases.ends_in_a_list(entry):
            # "resists fire, cold" goes on, but "resists fire, Thunder hp 20" has come to someone else.
            more = grammar.parse_rest(f"immune {piece}", bestiary).keys()
            if "name" not in more and (piece[0].islower() or more <= {"traits", "level"}):
                fields = more
        # "+5, +0" is two who go by their bonuses.
        second_bonus = "bonus" in given & fields and ("name" not in given or not piece[0].isdecimal())
        if "name" in given & fields or second_bonus:
            yield entry
            entry, given = "", set()
        given |= fields
        entry = f"{entry}, {piece}" if entry else piece
    yield entry
