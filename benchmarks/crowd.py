"""Many tables' screens in one process: they make moves and time the updates."""

import asyncio
import gc
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from statistics import median, quantiles
from time import perf_counter, time

import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.playing import PARTY, moves

SCREENS = len(PARTY) + 2
_ids = count()


@dataclass
class Table:
    id: int
    gm: str
    tv: str
    phones: list[str]
    sockets: list[ClientConnection] = field(default_factory=list)
    """The GM's, the TV's, then the phones': the same that the pages open."""
    coming: Iterator[dict] = field(default_factory=moves)
    expiring: bool = False
    """The server tells its clock, so moves say when they expire, as a page's do."""

    async def open(self, cookie: str, gms_port: int, others_port: int) -> None:
        wanted = [(gms_port, f"gm/{self.id}", f"{cookie}-gm={self.gm}"), (others_port, f"tv/{self.tv}", "")]
        wanted += [(others_port, f"play/{self.id}", f"{cookie}-{self.id}={key}") for key in self.phones]
        for port, path, key in wanted:
            options = {"ping_interval": None, "proxy": None, "compression": None, "open_timeout": 60}
            address = f"ws://127.0.0.1:{port}/{path}/live"
            self.sockets.append(await connect(address, additional_headers={"cookie": key}, **options))
            self.expiring = b'"now":' in await self.sockets[-1].recv(decode=False)

    def close(self) -> None:
        for socket in self.sockets:
            socket.transport.abort()


@dataclass
class Result:
    moves: int
    seconds: float = 0
    cpu: float = 0
    """The servers' seconds of CPU."""
    mib: float = 0
    delays: list[float] = field(default_factory=list)
    next_bytes: list[int] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return len(self.delays) == self.moves * SCREENS

    @property
    def p99(self) -> float:
        return quantiles(self.delays, n=100)[-1]

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu / self.moves

    def __str__(self) -> str:
        return (
            f"{len(self.delays):,} of {self.moves * SCREENS:,} updates, p50 {median(self.delays):.1f} ms, "
            f"p99 {self.p99:.1f} ms, {self.cpu / self.seconds:.0%} of a core, "
            f"{self.cpu_ms:.2f} ms of CPU a move, {self.mib:.0f} MiB"
        )


async def play(tables: list[Table], servers: list[psutil.Process], each: int, every: float) -> Result:
    """Make `each` moves at every table, one in `every` seconds, with the tables spread evenly."""
    result = Result(each * len(tables))

    async def watch(socket: ClientConnection, sent: list[tuple[float, bool]], *, phone: bool) -> None:
        seen = 0
        while seen < each:
            message = await socket.recv(decode=False)
            if message.startswith(b'{"ack"') or message == b"{}":
                assert b'"error"' not in message, message
                continue
            at, is_next = sent[seen]
            result.delays.append(1000 * (perf_counter() - at))
            seen += 1
            if phone and is_next:
                result.next_bytes.append(len(message))

    async def move(table: Table, sent: list[tuple[float, bool]], first: float) -> None:
        for number in range(each):
            await asyncio.sleep(first + number * every - perf_counter())
            request = next(table.coming) | ({"expires": time() + 50} if table.expiring else {})
            sent.append((perf_counter(), request["move"] == "next"))
            await table.sockets[0].send(json.dumps(request | {"id": f"load-{next(_ids)}"}))

    def cpu() -> float:
        return sum(sum(server.cpu_times()[:2]) for server in servers)

    gc.disable()  # this process's own pauses would count against the server
    start, busy, jobs = perf_counter() + 0.5 + len(tables) / 2000, cpu(), []
    for place, table in enumerate(tables):
        sent: list[tuple[float, bool]] = []
        jobs.append(move(table, sent, start + every * place / len(tables)))
        jobs += [watch(socket, sent, phone=at > 1) for at, socket in enumerate(table.sockets)]
    done, late = await asyncio.wait(map(asyncio.create_task, jobs), timeout=each * every + 15)
    result.cpu, result.seconds = cpu() - busy, perf_counter() - start
    result.mib = sum(server.memory_info().rss for server in servers) / 2**20
    gc.enable()
    for task in late:
        task.cancel()
    if failures := [task.exception() for task in done if task.exception()]:
        print(f"{len(failures)} screens failed, the first with {failures[0]!r}")
    return result
