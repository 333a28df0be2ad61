"""A browser keeps its keys in cookies, out of reach of scripts and of the address bar."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from upcard.play import Key
from upcard.web.addresses import Site

_SECONDS = 400 * 86_400  # the longest that browsers allow


def kept(connection: HTTPConnection, table_id: int | None) -> str | None:
    """The key of this browser's seat at a table or, with no table, its GM's key."""
    return connection.cookies.get(_name(connection, table_id))


def kept_seats(connection: HTTPConnection) -> list[str]:
    """The keys of all its seats, oldest first."""
    gm = _name(connection, None)
    ours = gm.removesuffix("gm")
    return [key for name, key in connection.cookies.items() if name.startswith(ours) and name != gm]


def hand_over(connection: HTTPConnection, response: Response, key: Key) -> Response:
    secure = connection.headers.get("x-forwarded-proto") == "https"
    response.set_cookie(_name(connection, key.table_id), key.key, _SECONDS, httponly=True, secure=secure)
    return response


def forget_gm(connection: HTTPConnection, response: Response) -> Response:
    response.delete_cookie(_name(connection, None), httponly=True)
    return response


def _name(connection: HTTPConnection, table_id: int | None) -> str:
    # Browsers share cookies between ports, and two Upcards on one machine must not replace each other's.
    # A host's processes have a port each, and are one Upcard.
    site: Site = connection.app.state.server.site
    return f"upcard-{'host' if site.hosted else site.port}-{table_id or 'gm'}"
