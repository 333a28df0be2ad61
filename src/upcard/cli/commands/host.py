"""Running an open host, and looking after it."""

import logging
import os
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, replace
from datetime import date

from cyclopts import App

from upcard import limits
from upcard.cli import dumps
from upcard.cli.commands.restore import go_back
from upcard.cli.commands.serving import Proxies, PublicUrl
from upcard.cli.display.output import print_json, say
from upcard.cli.options import Flag, Json
from upcard.errors import Unknown, Unreadable
from upcard.play import Database, backups, gms, look_up
from upcard.text.writing import counted
from upcard.web.addresses import Site, origin
from upcard.web.server import listening as server
from upcard.web.server.adapters import adapters
from upcard.web.server.garbage import Collector

host = App(name="host", help="Run an open host, where anyone can start a table with nothing to install.")

LOOPBACK = "127.0.0.1"


def _url() -> str | None:
    return os.environ.get("UPCARD_DATABASE") or None


@host.default
def run(
    *,
    host: str = LOOPBACK,
    port: int = server.USUAL_PORT,
    public_url: PublicUrl = None,
    proxy: Proxies = (),
    metrics_port: int | None = None,
    metrics_host: str = LOOPBACK,
    delete_after: int | None = None,
    new_gms: int = 30,
    tables: int = gms.Limits.tables,
    megabytes: int = gms.Limits.storage // 10**6,
    screens: int = 500,
    workers: int = 4,
) -> None:
    """Run an open host, where anyone can start a table with nothing to install.

    It keeps its data in SQLite or, if UPCARD_DATABASE is set, in that PostgreSQL database.

    ```
    upcard host
    upcard host --public-url https://upcard.example --proxy 127.0.0.1
    ```

    Args:
        host: Where to listen. The default is reached only from this machine, such as by its proxy.
        port: The port.
        metrics_port: Serve Prometheus metrics on this port.
        metrics_host: Where the metrics listen. Keep it private.
        delete_after: Delete a GM's things after this many days without play. GMs are told so.
        new_gms: How many GMs may start from one address at once, and again each day.
        tables: How many tables each GM may have.
        megabytes: How much each GM may keep.
        screens: How many screens of each kind may be open at one GM's tables.
        workers: How many heavy jobs of each kind run at once.
    """
    from upcard.web.app import create_app
    from upcard.web.host.fairness import Fairness
    from upcard.web.host.hosting import Hosting
    from upcard.web.host.logs import start_logging
    from upcard.web.host.metrics import Metrics, Prometheus
    from upcard.web.server.services import start_services
    from upcard.web.state import PATIENCE

    limits.within("A port", port, 0, 65535)
    limits.within("The metrics' port", metrics_port, 1, 65535)
    counts = (delete_after, new_gms, tables, megabytes, screens, workers)
    for name, count in zip(
        ("delete-after", "new-gms", "tables", "megabytes", "screens", "workers"), counts, strict=True
    ):
        limits.within(f"The number for {name}", count, 1, 1_000_000)
    site = Site(
        host or LOOPBACK,
        port,
        origin(public_url) if public_url else None,
        hosted=True,
        find_adapters=adapters,
    )
    proxies = server.proxy_networks(proxy)
    start_logging()
    with suppress(KeyboardInterrupt), ExitStack() as held:
        allowed = gms.Limits(tables, megabytes * 10**6)
        if not _url():
            held.enter_context(backups.being_served(gms.host_file()))
        db = held.enter_context(closing(gms.open_host(_url(), patience=PATIENCE, limits=allowed)))
        backups.check(db)
        listening = server.listen(site.host, port, or_near=False)
        site = replace(site, port=listening.getsockname()[1])
        metrics = Prometheus(metrics_host, metrics_port) if metrics_port else Metrics()
        hosting = Hosting(Fairness(new_gms=new_gms, screens=screens), metrics, workers, delete_after)
        serving = server.Server(create_app(db, site, start_services, hosting), proxies, Collector())
        log = logging.getLogger(__name__)
        log.info("Started on port %d, with %s.", site.port, "PostgreSQL" if db.url else "SQLite")
        if public_url and not proxies:
            log.warning("No --proxy is named, so all who come through one share the limits of one address.")
        print(f"Host: {site.address}", flush=True)
        serving.run([listening])
        log.info("Stopped.")


@host.command
def usage(gm: str | None = None, /, *, most: int = 20, json: Json = False) -> None:
    """Show how much the host is used, and the GMs who keep the most.

    Args:
        gm: Show only this GM: their number, or any link or join code of theirs.
        most: How many GMs to list.
    """
    with closing(gms.open_host(_url())) as db:
        totals = gms.totals(db)
        listed = [gms.usage(db.of_gm(_number(db, gm)))] if gm else gms.all_usage(db, most)
    if json:
        return print_json({"totals": asdict(totals), "gms": list(map(asdict, listed))})
    say(f"{counted(totals.gms, 'GM')}, {counted(totals.tables, 'table')}, {totals.bytes / 10**6:,.1f} MB")
    rows = [("GM", "Started", "Last played", "Tables", "Monsters", "Encounters", "Pictures", "MB")]
    for each in listed:
        days = (str(date.fromtimestamp(at)) for at in (each.created, each.last_played))
        counts = map(str, (each.tables, each.monsters, each.encounters, each.pictures))
        rows.append((str(each.id), *days, *counts, f"{each.bytes / 10**6:.1f}"))  # type: ignore[arg-type]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if listed else ():
        say("  ".join(map(str.rjust, row, widths)))
    return None


@host.command
def remove(gm: str, /) -> None:
    """Delete a GM and all that they have, for good. Their screens are shut out, and no restore lets them in.

    Args:
        gm: Their number in `upcard host usage`, or any link or join code of theirs.
    """
    with closing(gms.open_host(_url())) as db:
        gms.remove(db, number := _number(db, gm))
    say(f"GM {number} is removed.")


@host.command
def restore(
    backup: str | None = None, /, *, yes: Flag = False, afresh: Flag = False, json: Json = False
) -> None:
    """Go back to a backup or a dump, and keep today's keys. Stop the host first.

    ```
    upcard host restore Mon.dump
    upcard host restore Mon.dump --yes
    ```

    Args:
        backup: On PostgreSQL, a file from pg_dump. On SQLite, a number or latest, or nothing to list them.
        yes: Go ahead. Without it, you are told what would be lost.
        afresh: On SQLite, start with no GMs, if the data file is missing or damaged.
    """
    if not (url := _url()):
        return go_back(gms.host_file(), backup, yes=yes, afresh=afresh, json=json)
    if afresh or not backup:
        raise Unreadable("On PostgreSQL, name the dump to go back to: upcard host restore Mon.dump")
    note = gms.restore_dump(url, dumps.lines_of(os.path.expanduser(backup)), yes=yes)
    return print_json({"note": note}) if json else say(note)


@host.command
def move() -> None:
    """Copy the host's data from SQLite to the empty PostgreSQL database that UPCARD_DATABASE names.

    Stop the host first. The SQLite file is left as it is.
    """
    if not (url := _url()):
        raise Unreadable("Set UPCARD_DATABASE to the PostgreSQL database that the data should move to.")
    say(f"Moved {counted(gms.move_to_postgres(url), 'GM')}. Start the host again with UPCARD_DATABASE set.")


def _number(db: Database, typed: str) -> int:
    last = typed.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
    if key := look_up(db, last) or look_up(db, "".join(filter(str.isalnum, last.upper()))):
        return key.gm
    if typed.isdecimal() and len(typed) < 12:
        return int(typed)
    raise Unknown(
        "No GM has that link. Give a GM, join, TV or watch link, or a number from upcard host usage."
    )
