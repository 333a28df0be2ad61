"""The pages that people open."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from upcard.play import seats, tables
from upcard.store import history
from upcard.web.live.parts import whole_frame
from upcard.web.rendering import page
from upcard.web.security.access import Stranger, hand_over
from upcard.web.state import state_of
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, TV_PAGE, WATCH_PAGE, visit

_TEMPLATES = {"gm": "pages/gm", "seat": "pages/player", "tv": "pages/tv", "watch": "pages/tv"}


async def front_page(request: Request) -> Response:
    return page("pages/join", message=None)


async def enter(request: Request) -> Response:
    """The GM's link trades its key for a cookie, so that the key leaves the address bar."""
    key = state_of(request).access.key(request, request.path_params["key"], "gm")
    return hand_over(request, await _to_usual_table(request), key)


async def gm_home(request: Request) -> Response:
    state_of(request).access.gm(request)
    return await _to_usual_table(request)


async def _to_usual_table(request: Request) -> Response:
    state = state_of(request)
    named = {str(id): id for id in history.names(state.db)}.get(request.query_params.get("table", ""))
    id = named or tables.usual(state.db) or (await state.writer.run(lambda db: tables.find(db, None))).id
    return RedirectResponse(f"/gm/{id}", 303)


async def join(request: Request) -> Response:
    state = state_of(request)
    id = state.access.code(request, request.path_params.get("code") or request.query_params.get("code", ""))
    onward = RedirectResponse(f"/play/{id}", 303)
    with suppress(Stranger):
        state.access.seat(request, id)
        return onward
    return hand_over(request, onward, await state.writer.run(lambda db: seats.take_seat(db, id)))


async def screen(request: Request) -> Response:
    here = visit(request)
    frame = whole_frame(here.views, here.key)
    return page(_TEMPLATES[here.key.role], frame=frame, base=here.base, name=here.views.saved.name)


routes = [
    Route("/", front_page),
    Route("/enter/{key}", enter),
    Route("/gm", gm_home),
    Route("/join", join),
    Route("/join/{code}", join),
    *(Route(path, screen) for path in (GM_PAGE, PLAYER_PAGE, TV_PAGE, WATCH_PAGE)),
]
