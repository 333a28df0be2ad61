"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from upcard.rules.errors import Unknown, UpcardError
from upcard.web.addresses import Site
from upcard.web.refusals import told
from upcard.web.rendering import STATIC, STATIC_PATH, page
from upcard.web.routes import api, dialogs, imports, jobs, odds, pages, printing, sockets
from upcard.web.security.guard import Guard
from upcard.web.state import ServerState

mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, and browsers then refuse it

_PARTS = (sockets, pages, api, dialogs, imports, odds, printing, jobs)
_ADVICE = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}


def create_app(data: Path, site: Site) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.server = ServerState(data, site)
        yield
        app.state.server.close()

    friends = {"allow_origins": site.friends, "allow_methods": ["*"], "allow_headers": ["authorization"]}
    app = Starlette(
        routes=[
            *(route for part in _PARTS for route in part.routes),
            Mount(STATIC_PATH, StaticFiles(directory=STATIC)),
        ],
        middleware=[
            Middleware(Guard, site),
            *([Middleware(CORSMiddleware, **friends)] if site.friends else []),  # type: ignore[arg-type]
            Middleware(GZipMiddleware, compresslevel=6),
        ],
        exception_handlers={UpcardError: _refuse, HTTPException: _refuse},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # behind a proxy it would send a link's key on over plain HTTP
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, UpcardError) else Unknown("There is no such page.")
    body, status = told(refusal, gm=request.scope.get("role") == "gm")
    headers: Mapping[str, str] | None = _ADVICE.get(status)
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        return page("pages/join", status, message=body["error"])
    return JSONResponse(body, status, headers)
