"""The addresses at which people reach this server."""

import re
import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from upcard.play import Role
from upcard.rules.errors import Unreadable

EVERYWHERE = "0.0.0.0"
_PATHS = {"gm": "enter", "join": "join", "tv": "tv", "watch": "watch"}
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "tun",
    "tap",
    "wg",
    "tailscale",
    "bridge",
)


@dataclass(frozen=True)
class Site:
    host: str = EVERYWHERE
    port: int = 0
    public: str | None = None
    """The address of a proxy or tunnel that leads here."""
    friends: tuple[str, ...] = ()
    """Other origins whose pages may use the API."""
    hosted: bool = False
    """Whether anyone may start a table here, as a GM of their own."""

    @property
    def here(self) -> str:
        """For a browser on this machine."""
        return self._at({EVERYWHERE: "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    @property
    def address(self) -> str:
        """For everyone else."""
        if self.public or self.host != EVERYWHERE:
            return self.public or self.here
        return self._at(_on_the_network(int(time.monotonic() // 30)))

    def link(self, role: Role, key: str, *, here: bool = False) -> str:
        return f"{self.here if here else self.address}/{_PATHS[role]}/{key}"

    def _at(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def origin(typed: str) -> str:
    """An address as a browser sends it: scheme, host and any unusual port."""
    try:
        parts = urlsplit(typed.strip().lower())
        usual = parts.port == {"http": 80, "https": 443}.get(parts.scheme)
        host = parts.netloc.removesuffix(f":{parts.port}") if usual else parts.netloc
        extras = parts.path.strip("/") or parts.query or parts.fragment or re.search(r"[\s@]", host)
        if parts.scheme in ("http", "https") and parts.hostname and not extras:
            return f"{parts.scheme}://{host}"
    except ValueError:
        pass
    raise Unreadable(f"“{typed[:100]}” is not an address. Write it like https://table.example, with no path.")


@lru_cache(maxsize=1)  # looked up again every half minute, as a laptop may change networks
def _on_the_network(_when: int) -> str:
    """This machine's likeliest address on the local network."""
    found = [
        (any(mark in adapter.nice_name.lower() for mark in _VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return min(found)[2] if found else "127.0.0.1"
