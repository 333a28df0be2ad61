"""Which column of a list holds what."""

import re
from collections.abc import Sequence

from upcard.rules.words import fold

# Whole headings, the surest first. A "Player" column holds the names only when nothing else does.
_HEADINGS = {
    "name": """charactername character partymembername partymember pcname monstername creaturename
        combatantname name names monster creature combatant npcname npc enemy foe hero characters monsters
        creatures who playername player pc""",
    "bonus": """initiativebonus initbonus initiativemodifier initiativemod initmodifier initmod inibonus
        inimod bonusinitiative bonus modifier mod""",
    "initiative": "initiative init ini",
    "roll": "initiativeroll initroll roll rolled initiativetotal initiativescore",
    "dex_modifier": "dexmod dexmodifier dexteritymod dexteritymodifier dexbonus dexteritybonus",
    "dex_score": "dexscore dexterityscore",
    "dex": "dex dexterity",
    "hp": "maxhp hpmax maximumhp maxhitpoints hitpointsmax hitpointmaximum maxhealth hp hitpoints health",
    "ac": "ac armorclass armourclass",
    "advantage": """initiativeadvantage initadvantage initiativeadv initadv hasadvantage advantage adv
        advdis advantagedisadvantage draw""",
    "disadvantage": "initiativedisadvantage disadvantage disadv dis",
    "count": "count quantity qty amount howmany numberappearing noappearing numberof",
    "number": "number num no",
    "hidden": "hidden ishidden",
    "surprised": "surprised",
    "legendary": "legendary legendaryactions",
    "player": "isplayer ispc playercharacter pc player",
    "side": "side team type",
}
_KNOWN = {heading for headings in _HEADINGS.values() for heading in headings.split()}


def heading(cell: str) -> str:
    """A heading without case, spaces or punctuation. "Initiative (bonus)" counts whole, "HP (avg)" as HP."""
    text = re.sub(r"^#(?= *(of|appearing)?$)", "number", fold(cell[:100]))
    letters = re.sub(r"[\W_]", "", text)
    return letters if letters in _KNOWN else re.sub(r"\(.*\)|\[.*\]|[\W_]", "", text)


def columns(row: Sequence[str]) -> dict[str, list[int]]:
    """The columns that this row would head, by what they hold. Empty if it is no header."""
    headings = [heading(cell) for cell in row]
    found: dict[str, list[int]] = {}
    for field, known in _HEADINGS.items():
        free = [each for index, each in enumerate(headings) if index not in found.get("name", ())]
        if best := next((each for each in known.split() if each in free), None):
            found[field] = [index for index, each in enumerate(headings) if each == best]
    if any(re.fullmatch(r"[+−-]?\d+", cell) for cell in row) and len(found) < 3:
        return {}  # "Hero, +3" is a combatant.
    if "name" not in found and found.keys() & {"bonus", "initiative", "dex"} and not headings[0]:
        found["name"] = [0]
    return found if "name" in found else {}


def is_heading(cell: str) -> bool:
    return heading(cell) in _KNOWN
