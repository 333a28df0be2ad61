"""The front page, and the rest of what needs no key."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from upcard.cards.bonus import Bonus
from upcard.cards.deck import Deck
from upcard.errors import Unknown
from upcard.play import Key, gms
from upcard.screens.assets import STATIC_PATH
from upcard.screens.rendering import macro
from upcard.web.host.hosting import Hosting
from upcard.web.pages import page
from upcard.web.routes.links import join_page, to_usual_table
from upcard.web.security import cookies
from upcard.web.security.access import address
from upcard.web.state import state_of

DECKS = (Deck(1, 20), Deck(1, 10), Deck(0, 9), Deck(1, 100))
MANIFEST = {
    "name": "Upcard",
    "description": "Initiative cards for D&D 5e.",
    "start_url": "/gm",  # never the GM's link: browsers may send this address to their makers
    "scope": "/",
    "display": "standalone",
    "background_color": "#17423b",
    "theme_color": "#17423b",
    "icons": [
        {"src": f"{STATIC_PATH}/img/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ],
}


def hosting(request: Request) -> Hosting:
    if host := state_of(request).host:
        return host
    raise Unknown("This Upcard is one GM's own. Only an open host, started with upcard host, does that.")


async def front_page(request: Request) -> Response:
    state = state_of(request)
    if not state.host:
        return join_page(request)
    return page(
        "pages/front",
        returning=bool(state.access.kept_gm(request)),
        seated=bool(cookies.kept_seats(request)),
        term=state.host.term,
        decks=DECKS,
        bonus=3,
    )


async def worked_out(request: Request) -> Response:
    asked = request.query_params
    deck, bonus = Deck.parse(asked.get("deck", "1-20")), Bonus.parse(asked.get("bonus", "0"))
    return HTMLResponse(macro("pieces/range", "worked_out")(deck, bonus.flat))


async def start(request: Request) -> Response:
    """The one button. It never takes the place of tables that this browser already has."""
    hosting(request)
    if key := state_of(request).access.kept_gm(request):
        return await to_usual_table(request, key)
    key = await new_gm(request)
    return cookies.hand_over(request, await to_usual_table(request, key, "?new"), key)


async def new_gm(request: Request) -> Key:
    host = hosting(request)
    host.fairness.new_gms.spend(address(request))
    key = await state_of(request).services.writer.run(gms.create)
    host.metrics.new_gm()
    return key


async def manifest(request: Request) -> Response:
    return JSONResponse(MANIFEST, media_type="application/manifest+json")


async def health(request: Request) -> Response:
    well = gms.is_reachable(state_of(request).db)
    return JSONResponse({"status": "ok" if well else "no database"}, 200 if well else 503)


routes = [
    Route("/", front_page),
    Route("/range", worked_out),
    Route("/start", start, methods=["POST"]),
    Route("/manifest.webmanifest", manifest),
    Route("/health", health),
]
