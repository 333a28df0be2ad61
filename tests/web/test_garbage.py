"""The server seldom collects garbage, so it must make little, and none that is big."""

import gc
import sys
from contextlib import suppress
from socket import SHUT_WR, create_connection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.live import Server
from tests.web.tables import Table, answer, last_words
from upcard.web import garbage
from upcard.web.security.bodies import MESSAGE_BYTES


@pytest.fixture
def collector():
    gc.collect()
    yield garbage.Collector()
    gc.enable()


def collections():
    return gc.get_stats()[-1]["collections"]


def test_memory_that_new_screens_account_for_is_left_alone_and_any_more_is_looked_over_once(collector):
    kept = [object() for _ in range(sys.getallocatedblocks())]  # as much again
    before = collections()
    collector.look(garbage.IDLE)
    assert collections() == before
    for _ in range(2):
        collector.look(0)
    assert kept
    assert collections() == before + 1


TOO_LONG = {"move": "next", "up": "x" * (MESSAGE_BYTES - 100)}


def refused_move(table):
    assert table.attempt(table.gm, **TOO_LONG).json()["kind"] == "unreadable"


def refused_on_a_socket(table):
    with table.screen(table.gm) as socket:
        assert answer(socket, TOO_LONG)["kind"] == "unreadable"


def message_past_the_limit(table):
    with table.socket(table.api) as socket:
        with suppress(ConnectionClosed):
            socket.send([TOO_LONG["up"]] * 2)
        last_words(socket)


def message_left_unfinished(table):
    def unfinished():
        yield TOO_LONG["up"]
        socket.socket.shutdown(SHUT_WR)

    with table.socket(table.api) as socket, suppress(ConnectionClosed):
        socket.send(unfinished())


def endless_headers(table):
    with create_connection(("127.0.0.1", table.server.port)) as plain, suppress(ConnectionError):
        plain.sendall(b"GET / HTTP/1.1\r\nlong: " + b"x" * MESSAGE_BYTES)
        plain.recv(1000)


@pytest.mark.parametrize(
    "send",
    [refused_move, refused_on_a_socket, message_past_the_limit, message_left_unfinished, endless_headers],
)
def test_what_is_refused_is_not_kept_in_memory(tmp_path, send):
    with Server(tmp_path / "home") as server:
        table, process = Table(server), psutil.Process(server.process.pid)
        send(table)
        before = process.memory_info().rss
        for _ in range(100):
            send(table)
        assert process.memory_info().rss - before < 20 * MESSAGE_BYTES
