"""The socket that keeps a screen or a program up to date, and takes its moves."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from typing import Any

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from upcard.errors import UpcardError
from upcard.play import Outcome, StoreError
from upcard.play.gms import Unconfirmed
from upcard.web.live.screens import NOTHING, SHUT_OUT, TRY_LATER, Screen, encoded
from upcard.web.refusals import told
from upcard.web.security.access import opening
from upcard.web.security.bodies import object_in
from upcard.web.security.limits import Allowance, TooOften
from upcard.web.state import ServerState, state_of
from upcard.web.visit import API_TABLE, GM_PAGE, PLAYER_PAGE, TV_PAGE, WATCH_PAGE, visit

KEY_SECONDS = 5
QUIET = 2.5
"""Seconds of silence after which a page asks whether its socket still works."""
QUIET_ON_A_HOST = 15
"""Thousands of screens that asked as often would keep a core busy."""
_UNSURE = "Upcard cannot save just now, and cannot tell whether that counted. Look before you repeat it."


async def page_socket(socket: WebSocket) -> None:
    async def admit() -> tuple[int, Screen]:
        here = visit(socket)
        return here.table_id, Screen(here.key, json=False)

    await _serve(socket, admit)


async def api_socket(socket: WebSocket) -> None:
    async def admit() -> tuple[int, Screen]:
        access, id = state_of(socket).access, socket.path_params["table"]
        if "authorization" in socket.headers:
            key = access.bearer(socket)
        else:  # a browser cannot set that header, and a key in the address would end up in logs
            async with asyncio.timeout(KEY_SECONDS):
                first = await _heard(socket)
            key = access.key(socket, str(object_in(first).get("key")))
        access.pace_visit(opening(key, id), id)
        return id, Screen(key, json=True)

    await _serve(socket, admit)


async def _serve(socket: WebSocket, admit: Callable[[], Awaitable[tuple[int, Screen]]]) -> None:
    state = state_of(socket)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            table_id, screen = await admit()
            greeting = {"now": time.time(), "quiet": QUIET_ON_A_HOST if state.site.hosted else QUIET}
            with state.host.fairness.screen(screen.key) if state.host else nullcontext():
                async with (
                    state.phones.open(table_id, screen),
                    state.live.showing(table_id, screen, socket.query_params.get("have"), greeting),
                ):
                    await _converse(state, socket, table_id, screen)
        except (UpcardError, TimeoutError) as refusal:
            with suppress(RuntimeError):  # it has just been closed for another reason
                await socket.close(TRY_LATER if isinstance(refusal, TooOften | StoreError) else SHUT_OUT)


async def _converse(state: ServerState, socket: WebSocket, table_id: int, screen: Screen) -> None:
    speaking = asyncio.create_task(_speak(socket, screen))
    chatter = Allowance(400, 120, "") if screen.key.role == "gm" else Allowance(80, 20, "")
    try:
        while True:
            message = await _heard(socket)
            chatter.spend(None)  # well past the pace of moves, this is a flood, and closes the socket
            if message == "ping":
                # A page stamps each move with when it expires, by our clock.
                screen.send(NOTHING if screen.json else encoded({"now": time.time()}))
                continue
            state.heartbeat.start(screen)
            try:
                screen.send(encoded(await _answer(state, table_id, screen, message)))
            finally:
                state.heartbeat.stop(screen)
    finally:
        speaking.cancel()


async def _speak(socket: WebSocket, screen: Screen) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it closed while this was on its way
        while isinstance(message := await screen.outbox.get(), str):
            await socket.send_text(message)
            del message  # it may be a whole screen, and the next may be an hour away
        await socket.close(message)


async def _heard(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    return text or message.get("bytes") or ""


async def _answer(state: ServerState, table_id: int, screen: Screen, message: str | bytes) -> dict[str, Any]:
    id = None
    try:
        request = object_in(message)
        id = request["id"][:100] if isinstance(request.get("id"), str) else None
        outcome = await _perform(state, table_id, screen, request)
    except _NoAnswer:
        raise
    except UpcardError as refusal:
        return {"ack": id, **told(refusal, owner=state.is_owner(screen.key))[0]}
    except Exception:  # a page sends a move until it is answered, so silence would jam it for good
        logging.getLogger(__name__).exception("A move failed.")
        return {"ack": id, **told(UpcardError("That move went wrong inside Upcard."), owner=False)[0]}
    return {"ack": id, "note": outcome.note} if outcome.note else {"ack": id}


class _NoAnswer(TooOften):
    """Nobody knows yet whether a move counted. The socket closes, and the move is sent again."""


async def _perform(state: ServerState, table_id: int, screen: Screen, request: dict[str, Any]) -> Outcome:
    again, expires = request.pop("again", False), request.get("expires")
    try:
        state.access.pace(screen.key, table_id)
        return (await state.perform(table_id, screen.key, request))[0]
    except (TooOften, StoreError) as refusal:
        # These say nothing about an earlier copy of the move, which may have landed or may yet.
        if not (again or isinstance(refusal, Unconfirmed)):
            raise
        if isinstance(refusal, StoreError) and isinstance(expires, int | float) and time.time() > expires:
            raise Unconfirmed(_UNSURE) from refusal
        raise _NoAnswer from refusal


routes = [
    WebSocketRoute(f"{API_TABLE}/live", api_socket),
    *(WebSocketRoute(f"{path}/live", page_socket) for path in (GM_PAGE, PLAYER_PAGE, TV_PAGE, WATCH_PAGE)),
]
