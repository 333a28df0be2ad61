"""Starting the live table."""

import sys
import webbrowser
from threading import Thread
from typing import Annotated

from cyclopts import Parameter

from upcard.cli.options import TableName
from upcard.play import seats, tables
from upcard.rules import limits
from upcard.store.database import Database
from upcard.web import server
from upcard.web.addresses import EVERYWHERE, Site, origin


def serve(
    *,
    host: str = EVERYWHERE,
    port: int | None = None,
    browser: bool = True,
    public_url: Annotated[str | None, Parameter(env_var="UPCARD_PUBLIC_URL")] = None,
    allow_origin: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    table: TableName = None,
) -> None:
    """Start the live table: the GM's screen, the players' phones and a TV.

    ```
    upcard serve
    upcard serve --host 127.0.0.1 --public-url https://table.example
    ```

    Args:
        host: Where to listen. The default lets phones on your network join.
        port: The port. Without one, it is the same as last time.
        browser: Open the GM's screen.
        public_url: The address of your proxy or tunnel, for the links and the QR code.
        allow_origin: Another site whose pages may use the API, such as an overlay's.
    """
    limits.within("A port", port, 0, 65535)
    public, friends = public_url and origin(public_url), tuple(map(origin, allow_origin))
    with Database() as db:
        last = db.recall("port")
        wanted = (last or server.USUAL_PORT) if port is None else port
        claim = server.claim(db.path)
        if not claim and wanted == last:
            _announce(db, Site(db.recall("host"), last, db.recall("public") or None), table, browser).join()
            return _tell("Upcard is already running, at the links above.")
        listening = server.listen(host, wanted, or_near=port is None)
        site = Site(host, listening.getsockname()[1], public or None, friends)
        if claim:  # a second server, on a port of its own, leaves the first one's links alone
            with db.writing():
                for name, value in (("port", site.port), ("host", host), ("public", public or "")):
                    db.remember(name, value)
        _announce(db, site, table, browser)
    if last and port is None and site.port != last:
        _tell(f"Another program has port {last}, so the links have changed. Have everyone scan the new code.")
    _tell("Upcard is running. Keep this window open, and press Ctrl+C to stop. Every move is already saved.")
    server.run(db.path, site, listening)
    return claim.close() if claim else None


def _announce(db: Database, site: Site, table: str | None, browser: bool) -> Thread:
    with db.writing():
        id = tables.find_or_create(db, table).id
        gm = site.link("gm", seats.gm_key(db).key, here=True) + (f"?table={id}" if table else "")
        seating = seats.seating(db, id)
    print(f"GM: {gm}")
    print(f"Players: {site.link('join', seating.link('join'))}")
    print(f"TV: {site.link('tv', seating.link('tv'))}", flush=True)
    # Some browsers do not return until they are closed.
    opening = Thread(target=lambda: browser and webbrowser.open(gm), daemon=True)
    opening.start()
    return opening


def _tell(line: str) -> None:
    print(line, file=sys.stderr)
