import json
import signal
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from tests.engines import cluster, host_url, postgres, pytest_terminal_summary  # noqa: F401
from upcard.cli import main

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")

# Under nohup, the servers that tests start would inherit its deafness to a hang-up. They inherit no handler.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_addoption(parser):
    parser.addoption(
        "--site", action="store_true", help="play at the static site in dist/site, with no server"
    )


def pytest_ignore_collect(collection_path, config):
    return (
        collection_path == config.rootpath / "tests/browser/site" and not config.getoption("site")
    ) or None


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("UPCARD_HOME", str(folder))
    return folder


@dataclass
class Result:
    out: str
    refusal: str | None

    @property
    def json(self):
        assert self.refusal is None
        return json.loads(self.out)


@pytest.fixture
def upcard(capsys):
    """Run a command in this process."""

    def run(*arguments):
        refusal = None
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            refusal = str(stop.code) if stop.code else None
        return Result(capsys.readouterr().out, refusal)

    return run
