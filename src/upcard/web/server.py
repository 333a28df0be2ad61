"""Starting the server: on the port that it had last time, and only once."""

import errno
import gc
import logging
import os
import socket
import sqlite3
from contextlib import suppress
from pathlib import Path

from upcard.rules.errors import UpcardError
from upcard.web.addresses import Site

USUAL_PORT = 4820
_LOCK = "serving.lock"


def claim(data: Path) -> sqlite3.Connection | None:
    """Mark this data file as served, for as long as the result is kept. None if it already is."""
    # SQLite's is the one file lock that is the same on every system, and it dies with its process.
    try:
        lock = sqlite3.connect(data.with_name(_LOCK), timeout=0)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise UpcardError(
            f"Upcard cannot write {data.with_name(_LOCK)}. Make its folder and all in it writable."
        ) from error
    return lock


def listen(host: str, port: int, *, or_near: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, min(port + 20, 65536)) if or_near else [port]:
        try:
            listening = socket.create_server((host, candidate), family=family, backlog=2048)
            # asyncio does this only for sockets that it made. Without it, most answers wait 40 ms.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            return listening
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = os.strerror(n) if (n := getattr(error, "errno", 0) or 0) > 0 else "no such address"
                raise UpcardError(
                    f"Upcard cannot listen on {host}, port {candidate} ({cause}). Check --host and --port."
                ) from error
    raise UpcardError(f"Another program is using port {port}. Close it, or choose another with --port.")


def run(data: Path, site: Site, listening: socket.socket) -> None:
    import uvicorn

    from upcard.web.app import create_app
    from upcard.web.security.bodies import MESSAGE_BYTES
    from upcard.web.security.timeouts import TimedProtocol

    allow_many_sockets()
    # At Python's usual pace, full collections stop a club's tables for 0.2 s at a time and find nothing.
    gc.set_threshold(50_000)
    config = uvicorn.Config(
        create_app(data, site),
        http=TimedProtocol,
        ws="websockets-sansio",
        ws_max_size=MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it costs memory for every screen, and patches are small
        log_level="error",  # anything chattier logs addresses, which hold keys
        access_log=False,
        proxy_headers=False,  # or anyone arriving through a tunnel could claim a new address for each guess
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    # A stranger's garbled socket message is refused, and need not put a traceback in the GM's window.
    logging.getLogger("uvicorn.error").addFilter(lambda record: "Invalid UTF-8" not in record.getMessage())

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            logging.disable()  # or each request that Ctrl+C cuts short prints a traceback
            await super().shutdown(sockets)

    Server(config).run([listening])


def allow_many_sockets() -> None:
    with suppress(ImportError, ValueError):  # Windows has no such limit to raise
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, min(10_000, hard if hard > 0 else 10_000)), hard)
        )
