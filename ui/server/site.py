"""Where the server is reached, which decides whether it has a login."""

import ipaddress
import socket
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from ...runtime.models.connection import is_loopback

_USUAL_PORTS = {"http": 80, "https": 443}
_EVERYWHERE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True, slots=True)
class Site:
    # What it listens on.
    host: str = "127.0.0.1"
    # Where a reverse proxy offers it, spelt as a browser spells an origin. Empty with no proxy.
    public_url: str = ""

    @classmethod
    def checked(cls, host: str, public_url: str | None) -> Self:
        """Raises `ValueError`, with the reason."""
        return cls(host, "" if public_url is None else _origin(public_url))

    @property
    def has_login(self) -> bool:
        return bool(self.public_url) or not is_loopback(_url(self.host, 0))

    @property
    def is_secure(self) -> bool:
        return self.public_url.startswith("https:")

    @property
    def public_host(self) -> str:
        """With its port, if that is not the usual one."""
        return urlsplit(self.public_url).netloc

    def local_url(self, port: int) -> str:
        return _url(_EVERYWHERE.get(self.host, self.host), port)

    def url(self, port: int) -> str:
        """What others are given: the base of every link."""
        if self.public_url:
            return self.public_url
        lan = self.host in _EVERYWHERE and _lan_address(six=":" in self.host)
        return _url(lan, port) if lan else self.local_url(port)


def _url(host: str, port: int) -> str:
    return f"http://{_bracketed(host)}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _origin(typed: str) -> str:
    wanted = "it must be like https://stories.example.com, with no path"
    try:
        parts = urlsplit(typed.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise ValueError(wanted) from None
    more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in _USUAL_PORTS or not name or " " in name or more:
        raise ValueError(wanted)
    ending = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{_bracketed(name)}{ending}"


def _lan_address(*, six: bool) -> str | None:
    """From the system's own list of interfaces, so nothing is sent or looked up."""
    import psutil

    try:
        states, interfaces = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return None
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in interfaces.items()
        for each in addresses
        if each.family == (socket.AF_INET6 if six else socket.AF_INET)
        if name in states and states[name].isup
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home networks come first, and the bridges of containers last.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return next(iter(usable), None)
