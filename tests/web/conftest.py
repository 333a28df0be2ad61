import pytest

from tests.live import Server
from tests.web.tables import Table


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    options = ("--public-url", "https://table.test", "--allow-origin", "http://overlay.test")
    with Server(tmp_path_factory.mktemp("shared") / "home", *options) as server:
        yield server


@pytest.fixture
def sample(shared_server):
    """A table of its own, in the sample fight."""
    table = Table(shared_server)
    table.move("sample")
    return table
