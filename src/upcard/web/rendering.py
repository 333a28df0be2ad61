"""Templates, and the few helpers that they call."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup
from starlette.responses import HTMLResponse

from upcard.rules import bonus, effects, figures, stat_block, words
from upcard.rules.deck import Deck
from upcard.rules.ways import WAYS
from upcard.web.assets import STATIC_PATH, style_sheet
from upcard.wording import phrases
from upcard.wording.conditions import condition_note
from upcard.wording.spells import spell_note
from upcard.wording.stat_blocks import monster_card


class _Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, file, fresh = super().get_source(environment, template)
        return re.sub(r"\n[ ]+", "\n", source), file, fresh  # phones need not be sent our indentation


@lru_cache(maxsize=16)
def _qr(link: str) -> Markup:
    import segno

    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", dark="#1d1a2b", border=3))


def _two_ends(deck: Deck, value: int) -> tuple[int, int, int]:
    """A two-ended card's numbers, and the one nearest the value. It follows from the value alone."""
    low, high = deck.ends((value - 1) % 20 + 1)
    return low, high, low if value <= low else high


_templates = Environment(
    loader=_Loader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_templates.globals.update(
    static=STATIC_PATH,
    style_sheet=style_sheet,
    phrases=phrases,
    ways={name: name.title() for name in WAYS},
    short=bonus.SHORT,
    conditions=effects.CONDITIONS,
    qr=_qr,
    two_ends=_two_ends,
    hero_emblems=figures.HERO_EMBLEMS,
    creature_types=figures.CREATURE_TYPES,
    condition_note=condition_note,
    spell_note=spell_note,
    worded=monster_card,
    abilities=stat_block.ABILITIES,
    damage_types=stat_block.DAMAGE_TYPES,
)
_templates.filters.update(
    numeral=words.numeral,
    signed=words.signed,
    listed=words.listed,
    counted=words.counted,
    json=lambda value: msgspec.json.encode(value).decode(),
)


@cache
def macro(template: str, name: str) -> Macro:
    found: Macro = getattr(_templates.get_template(f"{template}.html").module, name)
    return found


def page(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    html = _templates.get_template(f"{template}.html").render(context)
    head, whole, _ = html.partition("</head>")
    return HTMLResponse(html, status, _allowing_styles(head) if whole else None)


def _allowing_styles(head: str) -> dict[str, str]:
    """A browser applies the styles in a page only if the policy names them."""
    styles = re.findall("<style[^>]*>(.*?)</style>", head, re.DOTALL)
    digests = "".join(f" 'sha256-{b64encode(sha256(each.encode()).digest()).decode()}'" for each in styles)
    return {"content-security-policy": f"style-src 'self'{digests}"}
