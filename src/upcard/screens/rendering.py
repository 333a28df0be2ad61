"""Templates, and the few helpers that they call."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from upcard.cards import bonus
from upcard.cards.deck import Deck
from upcard.cards.ways import WAYS
from upcard.rules.creatures import figures
from upcard.rules.terms import ABILITIES, CONDITIONS, CREATURE_TYPES, DAMAGE_TYPES
from upcard.screens.assets import STATIC_PATH, style_sheet
from upcard.text import writing
from upcard.wording import difficulty, phrases, rolls
from upcard.wording.conditions import condition_note
from upcard.wording.spells import effect_note
from upcard.wording.stat_blocks import monster_card


class _Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, file, fresh = super().get_source(environment, template)
        return re.sub(r"\n[ ]+", "\n", source), file, fresh  # phones need not be sent our indentation


@lru_cache(maxsize=16)
def _qr(link: str) -> Markup:
    import segno

    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", dark="#1d1a2b", border=3))


def _drawings(file: str, css_class: str) -> Callable[[str], Markup]:
    """What shows one of the drawings in this file, by its name."""
    svg = Markup('<svg class="{}" aria-hidden="true"><use href="{}/img/{}.svg#{}"/></svg>')
    return lru_cache(maxsize=256)(partial(svg.format, css_class, STATIC_PATH, file))


def _two_ends(deck: Deck, value: int) -> tuple[int, int, int]:
    """A two-ended card's numbers, and the one nearest the value. It follows from the value alone."""
    low, high = deck.ends((value - 1) % 20 + 1)
    return low, high, low if value <= low else high


templates = Environment(
    loader=_Loader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
templates.globals.update(
    static=STATIC_PATH,
    style_sheet=style_sheet,
    phrases=phrases,
    ways={name: name.title() for name in WAYS},
    short=bonus.SHORT,
    conditions=CONDITIONS,
    drawings=_drawings,
    qr=_qr,
    two_ends=_two_ends,
    hero_emblems=figures.HERO_EMBLEMS,
    creature_types=CREATURE_TYPES,
    condition_note=condition_note,
    effect_note=effect_note,
    rolls=rolls,
    hardness=difficulty,
    worded=monster_card,
    abilities=ABILITIES,
    damage_types=DAMAGE_TYPES,
)
templates.filters.update(
    numeral=writing.numeral,
    signed=writing.signed,
    listed=writing.listed,
    counted=writing.counted,
    named=lambda who, names: names[who],
    json=lambda value: msgspec.json.encode(value).decode(),
)


@cache
def macro(template: str, name: str) -> Macro:
    found: Macro = getattr(templates.get_template(f"{template}.html").module, name)
    return found


def compile_template(template: str) -> None:
    templates.get_template(f"{template}.html")


def render(template: str, **context: Any) -> str:
    return templates.get_template(f"{template}.html").render(context)
