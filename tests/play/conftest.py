import pytest

from tests.play.club import Club
from upcard.store.database import Database


@pytest.fixture
def club():
    """A table in a real data file."""
    with Database() as db:
        db.run("PRAGMA synchronous = OFF")  # these tests are about what is kept, not when
        club = Club(db)
        yield club
        club.db.close()
