"""Which addresses an episode can reach."""

import socket
from collections.abc import Collection
from typing import Protocol
from urllib.parse import urlsplit

from cowork_servers._kit import Context, ToolError

_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")


class Site(Protocol):
    """Whatever answers at an episode's `localhost`."""

    def ports(self) -> Collection[int]: ...

    def connect(self, port: int) -> socket.socket:
        """A new connection to one of the ports, for the caller to close."""


class Network:
    """One per episode: get it with `context.once(Network)`."""

    def __init__(self, context: Context) -> None:
        from cowork_servers._web.hosting import StoredSite

        self.site: Site = StoredSite(context)

    def require(self, url: str) -> int:
        """The port of an address that can be reached. Any other is refused."""
        ports = self.site.ports()
        if (port := port_of(url)) is not None and port in ports:
            return port
        sites = ", ".join(f"http://localhost:{each}" for each in sorted(ports))
        remedy = f"Only these sites can: {sites}." if sites else "No site can."
        raise ToolError(f"{url[:200]!r} cannot be reached from here. {remedy}")


def port_of(url: str) -> int | None:
    """None unless the address is plainly `http://localhost:PORT`, to a browser as to Python."""
    try:
        parts = urlsplit(url)
        local = parts.scheme == "http" and parts.hostname in _LOCAL_NAMES
        return parts.port if local and "@" not in parts.netloc else None
    except ValueError:
        return None
