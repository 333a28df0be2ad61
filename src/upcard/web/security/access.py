"""Which key a request carries, and what it opens. Where a request comes from opens nothing."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_network

from starlette.requests import HTTPConnection

from upcard.errors import Forbidden, UpcardError
from upcard.play import Database, Key, Role, look_up
from upcard.web.addresses import Site
from upcard.web.host.hosting import Hosting
from upcard.web.security import cookies
from upcard.web.security.limits import Allowance

KEY_LENGTH = 32
SEATS = 10
"""How many of a browser's seats are looked at."""

_WAIT = "Too many wrong tries. Wait a minute, then try again."
_SLOW_DOWN = "That is too many moves at once. Wait a moment."
_TOO_MANY = "That link is being opened too often. Wait a moment."
_STRANGER: dict[Role | None, str] = {
    "gm": "This is the GM's screen. Open it with the GM link that Upcard printed when it started.",
    "seat": "You have no seat at this table. Scan its QR code to join.",
    "join": "No table has that code. Check it, or ask the GM for the new one.",
}
_NOT_A_HOSTS_GM = "This browser has no GM link that works. Paste yours here, or start afresh."


class Stranger(UpcardError):
    """No key was shown, or one that opens nothing."""


class Access:
    def __init__(self, db: Database, site: Site, host: Hosting | None) -> None:
        self._db, self._friends, self._host = db, site.friends, host
        self._wrong_codes = Allowance(10, 1 / 6, _WAIT)
        self._wrong_keys = Allowance(30, 1, _WAIT)
        self._new_seats = Allowance(60, 1, "Too many are joining at once. Wait a moment.")
        self._gm_moves = Allowance(300, 100, _SLOW_DOWN)
        self._moves = Allowance(40, 10, _SLOW_DOWN)
        self._all_seats = Allowance(200, 30, _SLOW_DOWN)  # one join code buys many seats
        self._visits = Allowance(60, 10, _TOO_MANY)
        self._pictures = Allowance(2000, 100, _TOO_MANY)
        self._crowds = Allowance(1000, 50, _TOO_MANY)  # a whole audience has the one watch link

    def key(self, connection: HTTPConnection, shown: str | None, role: Role | None = None) -> Key:
        """A long key cannot be guessed, so a right one always passes: in a tunnel, all share an address."""
        if key := self._known(shown, role):
            connection.scope["key"] = key
            return key
        if shown:
            self._wrong_keys.spend(address(connection))
        if role == "gm" and self._host:
            raise Stranger(_NOT_A_HOSTS_GM)
        raise Stranger(_STRANGER.get(role, "That link or key opens nothing. Ask the GM for the new one."))

    def _known(self, shown: str | None, role: Role | None) -> Key | None:
        """A join code is too short to pass for a key."""
        key = look_up(self._db, shown) if shown and len(shown) >= KEY_LENGTH else None
        return key if key and role in (None, key.role) else None

    def join_code(self, typed: str) -> Key | None:
        key = look_up(self._db, "".join(filter(str.isalnum, typed[:100].upper())))
        return key if key and key.role == "join" else None

    def code(self, connection: HTTPConnection, typed: str) -> Key:
        """A join code that is shown for a new seat."""
        self._wrong_codes.check(address(connection))
        if key := self.join_code(typed):
            self._new_seats.spend(key.id)
            return key
        self._wrong_codes.spend(address(connection))
        raise Stranger(_STRANGER["join"])

    def gm(self, connection: HTTPConnection) -> Key:
        return self.key(connection, cookies.kept(connection, None), "gm")

    def kept_gm(self, connection: HTTPConnection) -> Key | None:
        """The GM's key that this browser has, if it still works. One that does not is no wrong try."""
        return self._known(cookies.kept(connection, None), "gm")

    def seat(self, connection: HTTPConnection, table_id: int) -> Key:
        return opening(self.key(connection, cookies.kept(connection, table_id), "seat"), table_id)

    def seated_at(self, connection: HTTPConnection) -> list[int]:
        """The tables at which this browser has a seat, the latest last."""
        seats = (self._known(each, "seat") for each in cookies.kept_seats(connection)[-SEATS:])
        return [seat.table_id for seat in seats if seat and seat.table_id]

    def bearer(self, connection: HTTPConnection) -> Key:
        """A program's key. The GM's own page uses the API too, with its cookie."""
        scheme, _, shown = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self.key(connection, shown.strip())
        # A browser adds the cookie for a page on another port too, and that page was given no key.
        friend = connection.headers.get("origin") in self._friends
        return self.key(connection, None if friend else cookies.kept(connection, None))

    def pace(self, key: Key, table_id: int | None) -> None:
        if self._host:
            self._host.fairness.check(key)
        (self._gm_moves if key.role == "gm" else self._moves).spend((key.id, table_id))
        if key.role == "seat":
            self._all_seats.spend(key.table_id)

    def pace_visit(self, key: Key, table_id: int, *, whole: bool = True) -> None:
        """A page or a socket that opens is drawn whole, which costs more than a move."""
        if self._host:
            self._host.fairness.check(key)
        if not whole:
            return self._pictures.spend((key.id, table_id))
        if key.role in ("seat", "tv"):
            self._visits.spend(key.id)
        return self._crowds.spend((key.gm, key.role, table_id))


def opening(key: Key, table_id: int) -> Key:
    if key.table_id not in (None, table_id):
        raise Forbidden("That key is for another table.")
    return key


def address(connection: HTTPConnection) -> str:
    """Whom a limit is counted against. One home has a whole network of IPv6 addresses."""
    host = connection.client.host if connection.client else ""
    if tunnel := connection.app.state.server.tunnel:
        host = tunnel.caller(host, connection.headers)
    with suppress(ValueError):
        six = IPv6Address(host)
        return str(six.ipv4_mapped or ip_network((int(six), 64), strict=False))
    return host
