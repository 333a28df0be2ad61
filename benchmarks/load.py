"""A club night: many tables, each with a GM, five phones and a TV, and a move a second at each.

With numbers as arguments, it runs those counts of tables.
"""

import asyncio
import gc
import json
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.playing import PARTY, moves, played
from tests.live import Server
from upcard.play import seats
from upcard.play.decoding import perform_json
from upcard.store.database import Database
from upcard.web.server import allow_many_sockets

SECONDS = 30
SCREENS = len(PARTY) + 2
BEHIND_MS = 100
"""The server has fallen behind once the slowest hundredth of updates takes this long."""


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    next_bytes: list[int] = field(default_factory=list)


@dataclass
class Table:
    id: int
    tv: str
    phones: list[str]
    sent: list[tuple[float, bool]] = field(default_factory=list)
    """When each move was sent, and whether it was a Next."""


def lay_table(db: Database, number: int) -> Table:
    id = played(db, f"Table {number}", 0)
    phones = [seats.take_seat(db, id) for _ in PARTY]
    for seat, name in zip(phones, PARTY, strict=True):
        perform_json(db, id, seat, {"move": "claim", "who": name})
    return Table(id, seats.seating(db, id).link("tv"), [seat.key for seat in phones])


async def open_screens(server: Server, table: Table) -> list[ClientConnection]:
    """The GM's socket, the TV's, then the phones': the same that the pages open."""
    cookie = f"upcard-{server.port}"
    wanted = [(f"gm/{table.id}", f"{cookie}-gm={server.gm_key}"), (f"tv/{table.tv}", "")]
    wanted += [(f"play/{table.id}", f"{cookie}-{table.id}={key}") for key in table.phones]
    sockets = []
    for path, key in wanted:
        address = f"ws://127.0.0.1:{server.port}/{path}/live"
        socket = await connect(address, additional_headers={"cookie": key}, ping_interval=None, proxy=None)
        await socket.recv()
        sockets.append(socket)
    return sockets


async def watch(socket: ClientConnection, table: Table, tally: Tally, *, phone: bool) -> None:
    seen = 0
    while seen < SECONDS:
        message = await socket.recv(decode=False)
        if not message.startswith(b'{"ack"'):
            at, is_next = table.sent[seen]
            tally.delays.append(1000 * (perf_counter() - at))
            seen += 1
            if phone and is_next and b"Round 1" in message:
                tally.next_bytes.append(len(message))


async def play(gm: ClientConnection, table: Table, start: float) -> None:
    for second, move in zip(range(SECONDS), moves(), strict=False):
        await asyncio.sleep(start + second - perf_counter())
        table.sent.append((perf_counter(), move["move"] == "next"))
        await gm.send(json.dumps(move | {"id": f"load-{second}"}))


async def club_night(server: Server, tables: list[Table]) -> bool:
    tally, process = Tally(), psutil.Process(server.process.pid)
    rooms = [await open_screens(server, table) for table in tables]
    gc.disable()  # this process's own pauses would count against the server
    start, busy = perf_counter() + 0.5, sum(process.cpu_times()[:2])
    jobs = [play(rooms[place][0], table, start + place / len(tables)) for place, table in enumerate(tables)]
    for table, sockets in zip(tables, rooms, strict=True):
        jobs += [watch(socket, table, tally, phone=place > 1) for place, socket in enumerate(sockets)]
    done, late = await asyncio.wait(map(asyncio.create_task, jobs), timeout=SECONDS + 20)
    core = (sum(process.cpu_times()[:2]) - busy) / (perf_counter() - start)
    mib = process.memory_info().rss / 2**20
    gc.enable()
    dropped = sum(task.exception() is not None for task in done) + sum(task.cancel() for task in late)
    for socket in (socket for sockets in rooms for socket in sockets):
        socket.transport.abort()
    p50, p99 = median(tally.delays), quantiles(tally.delays, n=100)[-1]
    print(
        f"{len(tables):5} tables: {len(tally.delays):,} of {len(tables) * SCREENS * SECONDS:,} updates, "
        f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, {core:.0%} of a core, {mib:.0f} MiB, "
        f"a Next to a phone {median(tally.next_bytes):.0f} bytes (most {max(tally.next_bytes)})",
        flush=True,
    )
    return not dropped and p99 < BEHIND_MS


def commit_ms(folder: Path) -> list[float]:
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(300):
            start = perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(1000 * (perf_counter() - start))
    return times


def keeps_up(count: int) -> bool:
    with TemporaryDirectory() as folder:
        home = Path(folder, "home")
        with Database(home / "upcard.db") as db, db.writing():
            tables = [lay_table(db, number) for number in range(count)]
        with Server(home) as server:
            return asyncio.run(club_night(server, tables))


def main() -> None:
    allow_many_sockets()
    with TemporaryDirectory() as folder:
        disk = commit_ms(Path(folder))
    print(f"The disk syncs 4 kB in {median(disk):.2f} ms (p99 {quantiles(disk, n=100)[-1]:.2f} ms)")
    print("Targets at 200 tables: all updates, p50 5 ms, p99 25 ms, 145 MiB, 1,000 bytes")
    for count in map(int, sys.argv[1:]) if sys.argv[1:] else range(200, 1400, 50):
        if not keeps_up(count):
            print(f"One process falls behind at {count} tables.")
            break


if __name__ == "__main__":
    main()
