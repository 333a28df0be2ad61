from contextlib import closing

import pytest

from tests.store.hosted import new_gm
from upcard.play import gms


@pytest.fixture
def host(host_url):
    """A host's data, on each engine."""
    with closing(gms.open_host(host_url)) as db:
        if not host_url:
            db.run("PRAGMA synchronous = OFF")  # these tests are about what is kept, not when
        yield db


@pytest.fixture
def club(host):
    """One of its GMs, in the sample fight."""
    club = new_gm(host)
    club.do("sample")
    return club
