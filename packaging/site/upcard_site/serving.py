"""The same application as on a server, with message ports where it would have connections."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing, nullcontext, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from jinja2 import FileSystemBytecodeCache
from js import Object
from pyodide.ffi import create_proxy, to_js
from starlette.types import Message

from upcard.play import Database, Key, StoreError, gms, pictures
from upcard.screens import rendering
from upcard.store import deleted
from upcard.web.addresses import Site
from upcard.web.app import create_app
from upcard.web.services import Services
from upcard_site import storage
from upcard_site.jobs import Workers

rendering.templates.bytecode_cache = FileSystemBytecodeCache(str(Path(__file__).with_name("compiled")))
_running = AsyncExitStack()
_FAILED = {"status": 500, "headers": {}, "body": b'{"error": "Something went wrong in Upcard. Try again."}'}


async def start(file: Any, browser: Any, root: str, worker: str) -> Any:
    """What answers each request, or else why nothing can. `worker` is the address of worker.js."""
    try:
        await storage.catch_up(file)
        key = await storage.change(file, _opened)
    except StoreError as refusal:
        return str(refusal)
    store = storage.Storage(file, db := Database())
    with suppress(StoreError):
        await store.run(deleted.forget_expired)
    services = Services(store, store, Workers(browser.newWorker, store.refresh))
    site = Site("127.0.0.1", root=root, serverless=True)
    app = create_app(db, site, lambda db: nullcontext(services))
    await _running.enter_async_context(app.router.lifespan_context(app))
    file.whenOthersCommit(create_proxy(lambda: asyncio.ensure_future(store.refresh()) and None))
    gc.freeze()
    gc.set_threshold(50_000)  # moves leave no garbage, and the usual threshold would have them look for it
    gc.enable()
    return create_proxy(_Server(app, site, key, store, browser, urljoin(worker, "page.js")).serve)


def _opened() -> Key:
    """Opening makes the file, or brings it to today's format."""
    with closing(Database()) as db:
        return gms.gm_key(db)


def _as_object(answer: dict[str, Any]) -> Any:
    return to_js(answer, dict_converter=Object.fromEntries)


class _Server:
    def __init__(self, app: Any, site: Site, key: Key, store: storage.Storage, browser: Any, script: str):
        self._app, self._root, self._store, self._browser = app, site.root, store, browser
        self._cookie = f"upcard-{site.port}-gm={key.key}"  # whoever has this browser is its GM
        self._head_end = f'<script src="{script}"></script></head>'.encode()
        self._serving: set[asyncio.Future[None]] = set()

    def serve(self, request: Any, port: Any) -> None:
        self._serving.add(task := asyncio.ensure_future(self._serve(request, port)))
        task.add_done_callback(self._serving.discard)

    async def _serve(self, request: Any, port: Any) -> None:
        address, heard = urlsplit(request.url), asyncio.Queue[str | int]()
        path = address.path[len(self._root) :] if address.path.startswith(f"{self._root}/") else address.path
        headers = {**request.headers.to_py(), "cookie": self._cookie}
        scope = {
            "asgi": {"spec_version": "2.4"},
            "method": request.method,
            "path": unquote(path),
            "query_string": address.query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        port.onmessage = listener = create_proxy(lambda event: heard.put_nowait(event.data))
        try:
            await self._store.refresh()
            if hasattr(request, "socket"):
                await self._socket(scope, heard.get, port.postMessage)
            else:
                await self._request(scope, request.body, heard.get, port.postMessage)
        except Exception:
            logging.getLogger(__name__).exception("A request failed.")
            # As a dropped connection would, this ends the page's wait.
            port.postMessage(1011 if hasattr(request, "socket") else _as_object(_FAILED))
        finally:
            port.onmessage = None
            listener.destroy()

    async def _socket(self, scope: Message, hear: Callable[[], Awaitable[Any]], post: Any) -> None:
        first: list[Message] = [{"type": "websocket.connect"}]

        async def receive() -> Message:
            if first:
                return first.pop()
            text = await hear()
            return {"type": "websocket.receive", "text": text} if text else {"type": "websocket.disconnect"}

        async def send(message: Message) -> None:
            post(message.get("text") or message.get("code") or True)

        await self._app({**scope, "type": "websocket"}, receive, send)

    async def _request(
        self, scope: Message, body: Any, hear: Callable[[], Awaitable[Any]], post: Any
    ) -> None:
        if scope["path"].endswith("/pictures") and 0 < body.length <= pictures.UPLOAD_BYTES:
            body = await self._browser.shrink(body, pictures.SIDE)
        first: list[Message] = [{"type": "http.request", "body": body.to_bytes()}]
        sent: list[Message] = []

        async def receive() -> Message:
            if first:
                return first.pop()
            await hear()
            return {"type": "http.disconnect"}

        async def send(message: Message) -> None:
            sent.append(message)
            if len(sent) > 1 and not message.get("more_body"):
                post(_as_object(self._answer(*sent)))

        await self._app({**scope, "type": "http"}, receive, send)

    def _answer(self, start: Message, *parts: Message) -> dict[str, Any]:
        """A page is let into the shell's frame, and is given page.js."""
        headers = {name.decode(): value.decode() for name, value in start["headers"]}
        body = b"".join(part["body"] for part in parts)
        headers.pop("content-length", None)
        if headers.get("content-type", "").startswith("text/html"):
            policy = "content-security-policy"
            headers[policy] = headers[policy].replace("frame-ancestors 'none'", "frame-ancestors 'self'")
            body = body.replace(b"</head>", self._head_end, 1)
        return {"status": start["status"], "headers": headers, "body": body}
