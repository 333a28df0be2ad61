"""The pages that people open."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from upcard.play import seats, tables
from upcard.store import history
from upcard.web.access import Stranger, hand_over
from upcard.web.house import house_of
from upcard.web.rendering import page
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, TV_PAGE, WATCH_PAGE, visit

_TEMPLATES = {"gm": "gm", "seat": "player", "tv": "television", "watch": "television"}


async def front_door(request: Request) -> Response:
    return page("door", message=None)


async def enter(request: Request) -> Response:
    """The GM's link trades its key for a cookie, so that the key leaves the address bar."""
    key = house_of(request).door.key(request, request.path_params["key"], "gm")
    return hand_over(request, await _to_usual_table(request), key)


async def gm_home(request: Request) -> Response:
    house_of(request).door.gm(request)
    return await _to_usual_table(request)


async def _to_usual_table(request: Request) -> Response:
    house = house_of(request)
    named = {str(id): id for id in history.names(house.db)}.get(request.query_params.get("table", ""))
    id = named or tables.usual(house.db) or (await house.writer.run(lambda db: tables.find(db, None))).id
    return RedirectResponse(f"/gm/{id}", 303)


async def join(request: Request) -> Response:
    house = house_of(request)
    id = house.door.code(request, request.path_params.get("code") or request.query_params.get("code", ""))
    onward = RedirectResponse(f"/play/{id}", 303)
    with suppress(Stranger):
        house.door.seat(request, id)
        return onward
    return hand_over(request, onward, await house.writer.run(lambda db: seats.take_seat(db, id)))


async def screen(request: Request) -> Response:
    here = visit(request)
    frame = here.moment.whole(here.key)
    return page(_TEMPLATES[here.key.role], frame=frame, base=here.base, name=here.moment.saved.name)


routes = [
    Route("/", front_door),
    Route("/enter/{key}", enter),
    Route("/gm", gm_home),
    Route("/join", join),
    Route("/join/{code}", join),
    *(Route(path, screen) for path in (GM_PAGE, PLAYER_PAGE, TV_PAGE, WATCH_PAGE)),
]
