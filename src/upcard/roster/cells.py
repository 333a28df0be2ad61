"""Figures as people write them in a cell or a box."""

import re

from upcard import limits
from upcard.cards.bonus import Bonus, Draw
from upcard.rules.creatures.entry import Side
from upcard.rules.terms import modifier
from upcard.text.cleaning import fold, one_line, plain_signs

MOST_OVER_DEX = 7
"""Alert at the highest level is +6. Much more than that over Dexterity, with no sign, may be a roll."""

_BLANK = {"", "-", "--", "?", "n/a", "na", "#n/a", "none", "null", "nan", "tbd"}
_YES = {"1", "y", "yes", "true", "t", "x", "✓", "✔", "☑", "wahr", "vrai", "ja", "oui", "si"}
_NO = {"0", "n", "no", "false", "f", "☐", "falsch", "faux", "nein", "non", "normal", "plain"}
_DRAWS: dict[str, Draw] = {
    "a": "advantage",
    "adv": "advantage",
    "advantage": "advantage",
    "-1": "disadvantage",
    "d": "disadvantage",
    "dis": "disadvantage",
    "disadv": "disadvantage",
    "disadvantage": "disadvantage",
}
_SIDE_WORDS: dict[Side, str] = {
    "party": "party, the party, pc, pcs, player, players, player character, character, hero, heroes",
    "ally": "ally, allies, allied, friend, friends, friendly, friendly npc, allied npc, npc ally",
    "foe": "foe, foes, enemy, enemies, hostile, monster, monsters, npc, npcs, villain, villains, boss, "
    "hostile npc, enemy npc, dm, gm, the dm, the gm, dungeon master, game master",
}
_SIDES = {word: side for side, words in _SIDE_WORDS.items() for word in words.split(", ")}


def plain(cell: str) -> str:
    """A figure without a spreadsheet's formatting: '+3, ="+3" and +3.00 are all +3. Empty if blank."""
    text = plain_signs(fold(cell[:200])).lstrip("'=").strip('"').removeprefix("**").removesuffix("**")
    return "" if text in _BLANK else re.sub(r"^([+-]?\d+)[.,]00?$", r"\1", text)


def quoted(cell: str) -> str:
    return f"“{one_line(cell[:40])}”"


def whole(cell: str) -> int | None:
    """The number in "31", "1,200", "7 (2d6)" or "20/31", which is 31. None if there is no such number."""
    number = r"\d{1,3}(?:[,. ']\d{3})+|\d{1,9}"
    written = re.fullmatch(rf"(?:\d+ ?/ ?)?\+?({number})(?: ?\(.*\)| ?hp| [a-z][a-z ,]+|\*)?", plain(cell))
    return int(re.sub(r"\D", "", written[1])) if written else None


def armour_class(cell: str) -> int | None:
    """Likewise, but "16/18" is two ACs, and it is not clear which counts."""
    return None if re.match(r"\d+ ?/", plain(cell)) else whole(cell)


def level(cell: str) -> int | None:
    """The level in "7", "7th" or "Rogue 7", or the total of "Fighter 3 / Rogue 4". None if it is unclear."""
    text = re.sub(r"\(?\b20[12]4\)?", "", plain(cell))
    outside = re.sub(r"\(.*\)", "", text)  # "7 (Fighter 3, Rogue 4)" has its total already
    text = outside if re.search(r"\d", outside) else text
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    # Several are added up only if each has a class of its own.
    classes = re.findall(r"[^\W\d]{3,}", re.sub(r"\b(level|lvl|total|and)\b", "", text))
    parted = not re.search(r"\d\W+\d|^[+-]|\bcr\b", text) and (
        len(numbers) < 2 or len(classes) >= len(numbers)
    )
    return sum(numbers) if parted and 1 <= sum(numbers) <= limits.LEVEL else None


def yes(cell: str) -> bool | None:
    """None if it is neither a yes nor a no."""
    text = plain(cell).rstrip(".")
    return True if text in _YES else False if not text or text in _NO else None


def draw(cell: str) -> Draw | None:
    """What a cell under "Advantage" says, if that is clear."""
    if (answer := yes(cell)) is not None:
        return "advantage" if answer else "plain"
    return _DRAWS.get(plain(cell).rstrip("."))


def side(cell: str) -> Side | None:
    return _SIDES.get(plain(cell).rstrip("."))


def bonus(cell: str) -> tuple[Bonus | None, Draw | None]:
    """A bonus, perhaps with its d20 before it or its advantage after: "+3", "1d20+3", "+3 (adv)"."""
    text = plain(cell)
    if not text:
        return None, None
    if marked := re.fullmatch(r"(.*\d)[ ,(]*(a|adv|advantage|dis|disadv|disadvantage)\.?\)?", text):
        return bonus(marked[1])[0], _DRAWS[marked[2]]
    return Bonus.parse(re.sub(r"^1?d20\b", "0", text)), None


def dexterity(cell: str, *, score: bool) -> int | None:
    """The modifier in a Dexterity cell: "14 (+2)", "2 (14)", "+2", or a bare number, a score if `score`."""
    written = re.fullmatch(r"([+-]?)(\d{1,2})(?: ?\(([+-]?\d+)\))?", plain(cell))
    if not written:
        return None
    number = int(written[1] + written[2])
    if written[3] and modifier(int(written[3])) == number:
        return number
    return modifier(number) if not written[1] and (score or "(" in cell) else number
