"""Starting the live table."""

import sys
import webbrowser
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from threading import Thread
from typing import Annotated

from cyclopts import Parameter

from upcard import limits
from upcard.cli.options import Flag, Repeated, TableName
from upcard.play import Database, backups, gms, seats, tables
from upcard.web.addresses import EVERYWHERE, Site, origin
from upcard.web.server import listening as server
from upcard.web.server.adapters import adapters

PublicUrl = Annotated[
    str | None,
    Parameter(env_var="UPCARD_PUBLIC_URL", help="The address of your proxy, for the links and the QR code."),
]
Proxies = Annotated[
    tuple[str, ...],
    Parameter(
        show_default=False,
        help="The IP address or network of your proxy. No other is believed about who is calling.",
    ),
]


def serve(
    *,
    host: Annotated[str, Parameter(env_var="UPCARD_LISTEN")] = EVERYWHERE,
    port: int | None = None,
    browser: bool = True,
    public_url: PublicUrl = None,
    proxy: Proxies = (),
    allow_origin: Repeated = (),
    recover: Flag = False,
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
        allow_origin: Another site whose pages may use the API, such as an overlay's.
        recover: If the data file is damaged or missing, go back to its newest backup.
    """
    limits.within("A port", port, 0, 65535)
    site = Site(
        host or EVERYWHERE, 0, origin(public_url) if public_url else None, tuple(map(origin, allow_origin))
    )
    proxies = server.proxy_networks(proxy)
    if recover:
        _tell(backups.recover())
    with suppress(KeyboardInterrupt), ExitStack() as held:
        _serve(held, site, port, table, browser, proxies)


def _serve(
    held: ExitStack, site: Site, port: int | None, table: str | None, browser: bool, proxies: list[str]
) -> None:
    held.enter_context(backups.being_served(backups.data_file()))
    with Database() as db:
        backups.check(db)
        with db.writing():  # so that of two started at once, the second finds the first one's port
            last, lock = db.recall("port"), backups.first_server_lock(db.path)
            if not lock and last and port in (None, last):
                listening, site = None, Site(db.recall("host"), last, db.recall("public") or None)
            else:
                wanted = (last or server.USUAL_PORT) if port is None else port
                listening = server.listen(site.host, wanted, or_near=port is None)
                site = replace(site, port=listening.getsockname()[1])
            if lock:  # a second server, on a port of its own, leaves the first one's links alone
                held.callback(lock.release)
                for name, value in (("port", site.port), ("host", site.host), ("public", site.public or "")):
                    db.remember(name, value)
        site = replace(site, find_adapters=adapters)
        site.choice.address = db.recall("address")
        opening = _announce(db, site, table, browser)
    if not listening:
        _tell("Upcard is already running, at the links above. To change its options, stop it first.")
        return opening.join()
    if last and port is None and site.port != last:
        _tell(f"Another program has port {last}, so the links have changed. Have everyone scan the new code.")
    _tell("Upcard is running. Keep this window open, and press Ctrl+C to stop. Every move is already saved.")
    from upcard.web.app import create_app  # after the links, since loading it takes a moment
    from upcard.web.server.services import start_services
    from upcard.web.state import PATIENCE

    app = create_app(held.enter_context(closing(Database(patience=PATIENCE))), site, start_services)
    return server.Server(app, proxies).run([listening])


def _announce(db: Database, site: Site, table: str | None, browser: bool) -> Thread:
    with db.writing():
        id = tables.find_or_create(db, table).id
        gm = site.link("gm", gms.gm_key(db).key, here=True) + (f"?table={id}" if table else "")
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
