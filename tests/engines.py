"""A host's two engines, as fixtures. PostgreSQL is a cluster of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

import pytest

LEFT_OUT = "PostgreSQL is not installed"


def programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found and sys.platform != "win32" else None


class Cluster:
    """`url` is that of the latest `new_database`."""

    def __init__(self, *settings):
        self.folder = Path(tempfile.mkdtemp(prefix="upcard-postgres-"))
        self._as = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._as = {"user": "nobody", "extra_groups": []}
            shutil.chown(self.folder, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--no-sync", "--auth=trust", "--username=upcard", "--encoding=UTF8", "--locale=C")
        ours = [f"port = {self.port}", "listen_addresses = '127.0.0.1'", "unix_socket_directories = ''"]
        with (self.folder / "data" / "postgresql.conf").open("a") as file:
            file.write("\n".join([*ours, *settings, ""]))
        self.running = False
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.running:
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def new_database(self):
        name = f"test_{uuid4().hex}"
        self._ask(f"CREATE DATABASE {name}")
        self.url = f"postgresql://upcard@127.0.0.1:{self.port}/{name}"
        return self.url

    def drop_database(self, url):
        self._ask(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log")
        self.running = True

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)
        self.running = False

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def _ask(self, statement):
        import psycopg

        with psycopg.connect(
            f"postgresql://upcard@127.0.0.1:{self.port}/postgres", autocommit=True
        ) as server:
            server.execute(statement)

    def _run(self, program, *arguments):
        line = [programs() / program, *arguments, "-D", self.folder / "data"]
        done = subprocess.run(line, cwd=self.folder, capture_output=True, text=True, check=False, **self._as)
        assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def cluster():
    if not programs():
        assert not os.environ.get("UPCARD_TEST_ALL"), LEFT_OUT
        pytest.skip(LEFT_OUT)
    # The tests crash PostgreSQL, never the machine, so what it has written is safe without syncing.
    with Cluster("fsync = off", "shared_buffers = 32MB") as cluster:
        yield cluster


@pytest.fixture
def postgres(cluster):
    """The cluster, running, with a fresh database at its `url`."""
    url = cluster.new_database()
    yield cluster
    if not cluster.running:
        cluster.start()
    cluster.drop_database(url)  # far quicker now than once its files have reached the disk


@pytest.fixture(params=["sqlite", "postgres"])
def host_url(request):
    """What UPCARD_DATABASE would be, for each engine."""
    return request.getfixturevalue("postgres").url if request.param == "postgres" else None


def pytest_terminal_summary(terminalreporter):
    skipped = [each for each in terminalreporter.stats.get("skipped", []) if LEFT_OUT in str(each.longrepr)]
    if skipped:
        terminalreporter.write_line(f"{LEFT_OUT}, so {len(skipped)} tests of a host on it were left out.")
