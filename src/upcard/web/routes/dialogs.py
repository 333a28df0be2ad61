"""The dialogs that are made when they are opened. Any module of routes adds its own with `@dialog`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from upcard.rules.errors import Unknown
from upcard.rules.moves import MOVES, may
from upcard.web.live.phone import may_enter
from upcard.web.rendering import page
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, Visit, visit

Facts = Callable[[Visit], dict[str, Any]]


@dataclass(frozen=True)
class _Dialog:
    facts: Facts
    players: bool
    about_one: bool


DIALOGS: dict[str, _Dialog] = {}


def dialog(*names: str, players: bool = False, about_one: bool = False) -> Callable[[Facts], Facts]:
    """Serve `templates/dialogs/NAME.html`, with whatever the decorated function returns.

    Every template also gets `view`, `gm`, `base`, `may`, and as `row` the combatant that `?who=` names,
    which `about_one` requires. Only the GM can open a dialog, unless `players` is set.
    """

    def add(facts: Facts) -> Facts:
        DIALOGS.update(dict.fromkeys(names, _Dialog(facts, players, about_one)))
        return facts

    return add


@dialog("clash", players=True)
@dialog("swap", "character", players=True, about_one=True)
def _nothing(here: Visit) -> dict[str, Any]:
    return {}


async def open_dialog(request: Request) -> Response:
    here = visit(request)
    here.pace()
    return render(here, request.path_params["name"], request.query_params.get("who"))


def render(here: Visit, name: str, who: str | None) -> Response:
    viewer, table = here.viewer, here.views.saved.table
    found = DIALOGS.get(name)
    if not found or not (viewer.gm or found.players):
        raise Unknown("There is no such page.")
    seen, row = here.views.view_for(here.key), None
    if who or found.about_one:
        id = viewer.own(table, who or "", away=True).id
        row = next(each for each in (*seen.combatants, *seen.away, *seen.waves) if each.id == id)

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
        **found.facts(here),
    )


routes = [Route(path + "/dialogs/{name}", open_dialog) for path in (GM_PAGE, PLAYER_PAGE)]
