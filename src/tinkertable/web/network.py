"""Where the server listens: on loopback, and on the home network once the host allows it."""

import asyncio
import errno
import ipaddress
import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Literal

import ifaddr

from tinkertable.base.errors import OptionError
from tinkertable.base.files import data_root
from tinkertable.web.errors import RequestError
from tinkertable.web.settings import LOOPBACK, Settings, in_url

Stop = Callable[[], Awaitable[None]]
NetworkState = Literal["closed", "open", "fixed"]  # "fixed" by --host or --public-url

# In the order in which home routers are likely to use them.
_HOME_RANGES = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "wg", "bridge")
_EVERYWHERE = ("0.0.0.0", "::")
_BACKLOG = 2048


def home_addresses() -> list[str]:
    """List this machine's addresses on private networks, the likeliest first."""
    if (chosen := os.environ.get("TINKERTABLE_HOME_ADDRESSES")) is not None:
        return chosen.replace(",", " ").split()
    found = [(each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips]
    return rank_addresses([(name, ip) for name, ip in found if isinstance(ip, str)])


def rank_addresses(found: Sequence[tuple[str, str]]) -> list[str]:
    ranked = [
        (any(word in adapter.lower() for word in _VIRTUAL), rank, address)
        for adapter, address in found
        for rank, network in enumerate(_HOME_RANGES)
        if ipaddress.ip_address(address) in network
    ]
    real = [each for each in ranked if not each[0]]
    return [address for *_, address in sorted(real or ranked)]


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise OptionError(
                "port_in_use",
                "Port {port} is in use by another program. Stop that, or choose another port, "
                'as in "tinkertable serve --port {other}".',
                port=port,
                other=port % 65535 + 1,
            ) from error
        raise OptionError(
            "cannot_listen",
            "Cannot listen on {host}, port {port}: {why}.",
            host=host,
            port=port,
            why=str(getattr(error, "strerror", None) or error).partition(" (while")[0],
        ) from error


def bind_main(settings: Settings) -> list[socket.socket]:
    """Listen where the settings say, and always on loopback, which the host's browser uses."""
    first = bind(settings.host, settings.port)
    address, port = first.getsockname()[:2]
    if address in (LOOPBACK, "0.0.0.0"):
        return [first]
    # Through one socket for both, an IPv4 proxy would be ::ffff:127.0.0.1, and so not trusted.
    return [first, bind("0.0.0.0" if address == "::" else LOOPBACK, port)]


class HomeNetwork:
    def __init__(
        self,
        settings: Settings,
        address: str,
        port: int,
        serve: Callable[[list[socket.socket]], Stop],
    ) -> None:
        self._public_url = settings.public_url
        self._address = address
        self._port = port
        self._serve = serve
        self._opened: list[str] = []
        self._stop: Stop | None = None
        self._lock = asyncio.Lock()
        self._saved_addresses = data_root() / f"home-network-{port}"

    @property
    def state(self) -> NetworkState:
        if self._public_url or self._address not in (LOOPBACK, "::1"):
            return "fixed"
        return "open" if self._reachable() else "closed"

    def origins(self) -> list[str]:
        """List where links may point, the best first."""
        if self._public_url:
            return [self._public_url]
        addresses = self._reachable()
        if self.state == "fixed":
            addresses = home_addresses() if self._address in _EVERYWHERE else [self._address]
        return [f"http://{in_url(address)}:{self._port}" for address in addresses]

    async def allow(self, wanted: bool) -> None:
        if self.state == "fixed":
            return
        async with self._lock:
            await self._listen_on(home_addresses() if wanted else [])
            with suppress(OSError):
                self._saved_addresses.write_text(" ".join(self._opened))
        if wanted and not self._opened:
            raise RequestError("no_network", "This computer is on no home network.")

    async def resume(self) -> None:
        """Open again where the host allowed it before. A new address needs a new click."""
        with suppress(OSError, UnicodeError):
            allowed = self._saved_addresses.read_text().split()
            if self.state == "closed":
                await self._listen_on([each for each in home_addresses() if each in allowed])

    async def close(self) -> None:
        await self._listen_on([])

    def _reachable(self) -> list[str]:
        """A laptop may have been given another address since it opened."""
        current = home_addresses() if self._opened else []
        return [address for address in self._opened if address in current]

    async def _listen_on(self, addresses: list[str]) -> None:
        if addresses == self._opened:
            return
        if self._stop is not None:
            await self._stop()
        sockets = []
        for address in addresses:
            with suppress(OptionError):
                sockets.append(bind(address, self._port))
        self._opened = [each.getsockname()[0] for each in sockets]
        self._stop = self._serve(sockets) if sockets else None
