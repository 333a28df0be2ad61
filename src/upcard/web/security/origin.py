"""Keeps other sites' pages out, and keeps our pages to our own scripts."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from upcard.web.addresses import Site

# The default cannot be 'none', since Firefox 115 judges our icons by it.
_POLICY = (
    "default-src 'self'; img-src 'self' blob:; object-src 'none'; frame-src 'none'; worker-src 'none'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


class SameOrigin:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] == "websocket":
            if self._from_us(scope) and not scope["path"].startswith("/static/"):
                return await self._app(scope, receive, send)
            return await send({"type": "websocket.close", "code": 1008})

        async def locked_down(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Static files have their digest in their address; everything else may hold secrets.
                lasting = scope["path"].startswith("/static/") and message["status"] == 200
                headers = MutableHeaders(scope=message)
                headers.setdefault("cache-control", "max-age=31536000, immutable" if lasting else "no-store")
                own = headers.getlist("content-security-policy")  # what a page says of its styles
                headers["content-security-policy"] = "; ".join([self._policy(scope), *own])
                headers["x-content-type-options"] = "nosniff"
                headers["referrer-policy"] = "same-origin"
            await send(message)

        if scope["method"] in ("GET", "HEAD") or self._from_us(scope):
            return await self._app(scope, receive, locked_down)
        refusal = {"error": "That came from another site's page.", "kind": "forbidden"}
        return await JSONResponse(refusal, 403)(scope, receive, locked_down)

    def _from_us(self, scope: Scope) -> bool:
        """Browsers always say where a post or a socket comes from; other programs need not."""
        headers = Headers(scope=scope)
        host = headers.get("host")
        friends = self._site.friends if scope["path"].startswith("/api/") else ()
        ours = (f"http://{host}", f"https://{host}", self._site.public)
        return headers.get("origin") in (None, *ours, *friends)

    def _policy(self, scope: Scope) -> str:
        """Safari 15 does not take 'self' to cover sockets, so ours are named."""
        hosts = {Headers(scope=scope).get("host", ""), (self._site.public or "").partition("://")[2]}
        return _POLICY + "".join(
            f" ws://{each} wss://{each}" for each in sorted(hosts) if _HOST.fullmatch(each)
        )
