"""The links that let people in: the GM's link and the join code. Each trades itself for a cookie."""

import re

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from upcard.play import Key, seats, tables
from upcard.web.pages import page
from upcard.web.security import cookies
from upcard.web.security.access import Stranger
from upcard.web.security.limits import TooOften
from upcard.web.state import state_of

_LINK = re.compile(r"/(enter|join|tv|watch)/([0-9A-Za-z]+)")


def join_page(request: Request, message: str | None = None, status: int = 200) -> Response:
    """Where a code is typed. It is also the page that turns someone away, so it shows the ways back in."""
    seated = bool(cookies.kept_seats(request))
    return page("pages/join", status, message=message, seated=seated, site=state_of(request).site)


async def enter(request: Request) -> Response:
    state = state_of(request)
    key = state.access.key(request, request.path_params["key"], "gm")
    held = state.access.kept_gm(request)
    if held and held.gm != key.gm and request.method != "POST":  # this may be the only copy of the other key
        return page("pages/switch", link=state.site.link("gm", held.key))
    return cookies.hand_over(request, await to_usual_table(request, key), key)


async def gm_home(request: Request) -> Response:
    return await to_usual_table(request, state_of(request).access.gm(request))


async def to_usual_table(request: Request, key: Key, query: str = "") -> Response:
    state = state_of(request)
    db = state.db.of(key)
    named = {str(id): id for id in tables.names(db)}.get(request.query_params.get("table", ""))
    id = named or tables.usual(db) or (await state.write(key, lambda db: tables.find(db, None))).id
    return RedirectResponse(f"{state.site.root}/gm/{id}{query}", 303)


async def player_home(request: Request) -> Response:
    if seated := state_of(request).access.seated_at(request):
        return _to_seat(seated[-1])
    raise Stranger("You have no seat any more. Scan the table’s QR code, or type its code.")


async def typed_code(request: Request) -> Response:
    typed = request.query_params.get("code", "").strip()
    if link := _LINK.search(typed):
        return RedirectResponse(link[0], 303)
    return await _join(request, typed, scanned=False) if typed else join_page(request)


async def join_link(request: Request) -> Response:
    return await _join(request, request.path_params["code"], scanned=True)


async def _join(request: Request, code: str, *, scanned: bool) -> Response:
    """Whoever has a seat gets back to it, by an old link too, and whatever others have been guessing."""
    state = state_of(request)
    seated = state.access.seated_at(request)
    try:
        key = state.access.code(request, code)
    except (Stranger, TooOften) as refusal:
        if not seated or (isinstance(refusal, Stranger) and not scanned):
            raise
        # This tells a guesser nothing about any table but those at which they already sit.
        meant = state.access.join_code(code) if len(seated) > 1 else None
        return _to_seat(meant.table_id if meant and meant.table_id in seated else seated[-1])
    if key.table_id in seated:
        return _to_seat(key.table_id)
    return cookies.hand_over(request, _to_seat(key.table_id), await take_seat(request, key))


async def take_seat(request: Request, code: Key) -> Key:
    return await state_of(request).write(code, lambda db: seats.take_seat(db, code.table_id or 0))


def _to_seat(table_id: int | None) -> Response:
    return RedirectResponse(f"/play/{table_id}", 303)


routes = [
    Route("/enter/{key}", enter, methods=["GET", "POST"]),
    Route("/gm", gm_home),
    Route("/play", player_home),
    Route("/join", typed_code),
    Route("/join/{code}", join_link),
]
