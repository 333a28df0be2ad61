"""The dialogs that are made when they are opened."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from upcard.play import library, tables
from upcard.rules import deck, settings
from upcard.rules.errors import Unknown
from upcard.rules.moves import MOVES, may
from upcard.store import history
from upcard.web.live.phone import may_enter
from upcard.web.rendering import page
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, Visit, visit

Facts = Callable[[Visit], dict[str, Any]]


def _nothing(here: Visit) -> dict[str, Any]:
    return {}


def _invitation(here: Visit) -> dict[str, Any]:
    seating, site = here.views.seating, here.state.site
    links = {role: site.link(role, seating.link(role)) for role in ("join", "tv", "watch")}
    return {"links": links, "seating": seating, "address": site.address}


def _log(here: Visit) -> dict[str, Any]:
    lines = history.log(here.state.db, here.views.saved, 200)
    return {"lines": [(datetime.fromtimestamp(line.at), line.text) for line in reversed(lines)]}


_FOR_ALL: dict[str, Facts] = dict.fromkeys(("clash", "swap", "pad", "character"), _nothing)
_FOR_THE_GM: dict[str, Facts] = {
    "combatant": lambda here: {"table": here.views.saved.table},
    "together": _nothing,
    "fight": _nothing,
    "keys": _nothing,
    "settings": lambda _: {"explained": settings.EXPLAINED, "decks": deck.NAMED},
    "invite": _invitation,
    "device": lambda here: {"link": here.state.site.link("gm", here.key.key)},
    "log": _log,
    "tables": lambda here: {"tables": tables.summaries(here.state.db), "saved": here.views.saved},
    "library": lambda here: {
        "encounters": library.encounters(here.state.db),
        "monsters": library.monsters(here.state.db),
    },
}


async def dialog(request: Request) -> Response:
    here = visit(request)
    here.state.access.pace(here.key, here.table_id)
    return render(here, request.path_params["name"], request.query_params.get("who"))


def render(here: Visit, name: str, who: str | None) -> Response:
    viewer, table = here.viewer, here.views.saved.table
    facts = (_FOR_ALL | _FOR_THE_GM if viewer.gm else _FOR_ALL).get(name)
    if not facts:
        raise Unknown("There is no such page.")
    seen, row = here.views.view_for(here.key), None
    if who or name in ("swap", "pad", "character", "combatant", "together"):
        id = viewer.own(table, who or "", away=True).id
        row = next(each for each in (*seen.combatants, *seen.away) if each.id == id)

    def allowed(request: dict[str, Any]) -> bool:
        """The check that will answer the move also says whether its button shows."""
        given = {key: tuple(it) if isinstance(it, list) else it for key, it in request.items()}
        kind = MOVES.get(str(given.pop("move")))
        return not kind or may(table, kind(**given), viewer)

    return page(
        f"dialogs/{name}",
        view=seen,
        row=row,
        gm=viewer.gm,
        base=here.base,
        may=allowed,
        may_enter=lambda who: may_enter(table, who, viewer),
        **facts(here),
    )


routes = [Route(path + "/dialogs/{name}", dialog) for path in (GM_PAGE, PLAYER_PAGE)]
