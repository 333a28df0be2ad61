"""Which key a request carries, and what it opens. Where a request comes from opens nothing."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from upcard.play import Database, Key, Role, look_up
from upcard.rules.errors import Forbidden, UpcardError
from upcard.web.security.limits import Allowance

_WAIT = "Too many wrong tries. Wait a minute, then try again."
_SLOW_DOWN = "That is too many moves at once. Wait a moment."
_TOO_MANY = "That link is being opened too often. Wait a moment."
_STRANGER: dict[Role | None, str] = {
    "gm": "This is the GM's screen. Open it with the GM link that Upcard printed when it started.",
    "seat": "You have no seat at this table. Scan its QR code to join.",
    "join": "No table has that code. Check it, or ask the GM for the new one.",
}


class Stranger(UpcardError):
    """No key was shown, or one that opens nothing."""


class Access:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._wrong_codes = Allowance(10, 1 / 6, _WAIT)
        self._wrong_keys = Allowance(30, 1, _WAIT)
        self._new_seats = Allowance(60, 1, "Too many are joining at once. Wait a moment.")
        self._gm_moves = Allowance(300, 100, _SLOW_DOWN)
        self._moves = Allowance(40, 10, _SLOW_DOWN)
        self._all_seats = Allowance(200, 30, _SLOW_DOWN)  # one join code buys many seats
        self._visits = Allowance(60, 10, _TOO_MANY)
        self._crowds = Allowance(1000, 50, _TOO_MANY)  # a whole audience has the one watch link

    def key(self, connection: HTTPConnection, shown: str | None, role: Role | None = None) -> Key:
        """A long key cannot be guessed, so a right one always passes: in a tunnel, all share an address."""
        key = look_up(self._db, shown or "")
        if key and key.role != "join" and role in (None, key.role):
            connection.scope["key"] = key
            return key
        if shown:
            self._wrong_keys.spend(_address(connection))
        raise Stranger(_STRANGER.get(role, "That link or key opens nothing. Ask the GM for the new one."))

    def code(self, connection: HTTPConnection, typed: str) -> int:
        """The table that a join code is for."""
        self._wrong_codes.check(_address(connection))
        key = look_up(self._db, "".join(filter(str.isalnum, typed.upper())))
        if key and key.role == "join" and key.table_id:
            self._new_seats.spend(key.id)
            return key.table_id
        self._wrong_codes.spend(_address(connection))
        raise Stranger(_STRANGER["join"])

    def gm(self, connection: HTTPConnection) -> Key:
        return self.key(connection, connection.cookies.get(_cookie(connection, None)), "gm")

    def seat(self, connection: HTTPConnection, table_id: int) -> Key:
        return opening(
            self.key(connection, connection.cookies.get(_cookie(connection, table_id)), "seat"), table_id
        )

    def bearer(self, connection: HTTPConnection) -> Key:
        """A program's key. The GM's own page uses the API too, with its cookie."""
        scheme, _, shown = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self.key(connection, shown.strip())
        # A browser adds the cookie for a page on another port too, and that page was given no key.
        friend = connection.headers.get("origin") in connection.app.state.server.site.friends
        return self.key(connection, None if friend else connection.cookies.get(_cookie(connection, None)))

    def pace(self, key: Key, table_id: int | None) -> None:
        (self._gm_moves if key.role == "gm" else self._moves).spend((key.id, table_id))
        if key.role == "seat":
            self._all_seats.spend(key.table_id)

    def pace_visit(self, key: Key, table_id: int) -> None:
        """A page or a socket that opens is drawn whole, which costs more than a move."""
        if key.role in ("seat", "tv"):
            self._visits.spend(key.id)
        self._crowds.spend((key.role, table_id))


def opening(key: Key, table_id: int) -> Key:
    if key.table_id not in (None, table_id):
        raise Forbidden("That key is for another table.")
    return key


def hand_over(connection: HTTPConnection, response: Response, key: Key) -> Response:
    """Have the browser keep a key, out of reach of scripts and of the address bar."""
    secure = connection.headers.get("x-forwarded-proto") == "https"
    response.set_cookie(
        _cookie(connection, key.table_id), key.key, 400 * 86_400, httponly=True, secure=secure
    )
    return response


def _cookie(connection: HTTPConnection, table_id: int | None) -> str:
    # Browsers share cookies between ports, and two Upcards on one machine must not replace each other's.
    return f"upcard-{connection.app.state.server.site.port}-{table_id or 'gm'}"


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
