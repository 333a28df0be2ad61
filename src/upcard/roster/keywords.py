"""The keywords and figures that a typed entry can hold, and the field that each one sets."""

import re

from upcard.monsters import LEGENDARY_ACTIONS
from upcard.roster.counts import DICE, ROLLED

KEYWORDS: dict[str, tuple[str, object]] = {
    "adv": ("advantage", True),
    "advantage": ("advantage", True),
    "dis": ("disadvantage", True),
    "disadv": ("disadvantage", True),
    "disadvantage": ("disadvantage", True),
    "plain": ("draw", "plain"),
    "hidden": ("hidden", True),
    "surprised": ("surprised", True),
    "ally": ("side", "ally"),
    "allies": ("side", "ally"),
    "foe": ("side", "foe"),
    "foes": ("side", "foe"),
    "party": ("side", "party"),
    "hench": ("fixed", "hench"),
    "henches": ("fixed", "hench"),
    "separate": ("formation", "separate"),
    "separately": ("formation", "separate"),
    "swarm": ("formation", "swarm"),
    "legendary": ("legendary", LEGENDARY_ACTIONS),
}
LINKS = {"with": "leader", "as": "alias"}
_TERM = r"(?:\d*d\d+|\d+)"
_TERMS = rf"{_TERM}(?:[ ]?[+-][ ]?{_TERM})*"
MANY = rf"(?:{ROLLED}|\d+)"
PART = re.compile(
    rf"""(?:
      ["“](?P<quoted>[^"“”]+)["”]
    | [(\[](?P<count_in_brackets>(?!1?d20){MANY})[)\]]
    | [(\[]?(?:
        (?P<bonus>(?:\+\ ?|-){_TERMS})
      | (?:init|initiative|bonus|1?d20(?=\ ?[+-]))[:=\ ]*(?P<bonus_labelled>[+-]?{_TERMS})
      | hp[:=\ ]*(?:\d+\ ?/\ ?)?(?P<hp>-?\d+(?:,\d\d\d)*)(?:\ \({DICE}\))?
      | ac[:=\ ]*(?P<ac>-?\d+)
      | legendary[:=\ ]*(?P<legendary>\d+)
      | (?:(?:in|on|at|from)\ )?(?:round|wave)[:=\ ]*(?P<wave>\d+)
      | (?P<kept_in>ke(?:pt|ep)[ -]in(?:\ at\ 0)?)
      | (?P<draw>(?:no|without)\ (?:dis)?adv(?:antage)?)
      | @\ ?(?P<fixed>[+-]?\d+)
      | (?:[x×*]\ ?|(?:qty|count)[:=\ ]*)(?P<count>{MANY})
      | (?P<count_before>{MANY})\ ?[x×*](?!\ ?\d)
      )[)\]]?[.:]?
    )(?![^\s,;])
    | (?P<word>{ROLLED}(?![^\s,;])|[^\s,;][^\s+]*)""",
    re.IGNORECASE | re.VERBOSE,
)


def keyword(word: str) -> str:
    """Empty if the word is none."""
    bare = word.lower().strip("(),;.")
    return bare if bare in KEYWORDS else ""
