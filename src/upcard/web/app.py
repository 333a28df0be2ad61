"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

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
from upcard.web import routes
from upcard.web.addresses import Site
from upcard.web.refusals import told
from upcard.web.rendering import STATIC, STATIC_PATH, page
from upcard.web.security.origin import SameOrigin
from upcard.web.state import ServerState

# Windows takes these from its registry, where they may be anything, and browsers then refuse the files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
_PARTS = [import_module(f"{routes.__name__}.{each.name}") for each in iter_modules(routes.__path__)]
_ADVICE = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}


def create_app(data: Path, site: Site) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.server = ServerState(data, site)
        yield
        app.state.server.close()

    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    friends = {"allow_origins": site.friends, "allow_methods": ["*"], "allow_headers": ["authorization"]}
    app = Starlette(
        routes=[
            *(route for part in _PARTS for route in getattr(part, "routes", ())),
            Mount(STATIC_PATH, StaticFiles(directory=STATIC)),
        ],
        middleware=[
            Middleware(SameOrigin, site),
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
    body, status = told(refusal, gm="key" in request.scope and request.scope["key"].role == "gm")
    headers: Mapping[str, str] | None = _ADVICE.get(status)
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        return page("pages/join", status, message=body["error"])
    return JSONResponse(body, status, headers)
