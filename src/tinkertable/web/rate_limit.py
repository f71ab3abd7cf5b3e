"""How much each client may ask."""

import functools
import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.types import Scope

from tinkertable.web.errors import RequestError
from tinkertable.web.settings import Limits

LOCAL = "local"

_BURST_SECONDS = 3
_HOUR = 3600
_WRONG_CODES, _WRONG_CODE_SECONDS = 10, 60  # at once, and then one in so long
_MAX_CLIENTS = 50_000


def client_of(scope: Scope) -> str:
    client = scope.get("client")
    return _client_at(client[0] if client else "")


@functools.lru_cache(maxsize=4096)
def _client_at(host: str) -> str:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return LOCAL
    # One household has a whole /64 of IPv6.
    return str(address) if address.version == 4 else address.packed[:8].hex()


class TokenBucket:
    """A token bucket for each client, kept as the time at which it will be full again."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._cost = 1 / per_second
        self._depth = max(burst, 1) * self._cost
        self._full_at: dict[str, float] = {}

    def take(self, client: str) -> float:
        """Take one token and give 0, or give the seconds until there is one."""
        now = time.monotonic()
        owed = max(self._full_at.get(client, now) - now, 0) + self._cost
        if owed > self._depth:
            return owed - self._depth
        self._full_at.pop(client, None)
        self._full_at[client] = now + owed
        if len(self._full_at) > _MAX_CLIENTS:
            del self._full_at[next(iter(self._full_at))]
        return 0

    def give_back(self, client: str) -> None:
        if client in self._full_at:
            self._full_at[client] -= self._cost


class RateLimiter:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._remote, self._local = (
            TokenBucket(rate, rate * _BURST_SECONDS)
            for rate in (limits.requests_per_second, limits.local_requests_per_second)
        )
        self._tables = TokenBucket(limits.tables_per_hour / _HOUR, limits.tables_per_hour)
        self._heavy = TokenBucket(limits.tables_per_hour / _HOUR, limits.tables_per_hour)
        self._guesses = TokenBucket(1 / _WRONG_CODE_SECONDS, _WRONG_CODES)
        self._sockets: Counter[str] = Counter()
        self._all_sockets = 0

    def count_request(self, client: str) -> None:
        if wait := (self._local if client == LOCAL else self._remote).take(client):
            raise RequestError("too_fast", "Too many requests. Slow down.", seconds=int(wait) + 1)

    def count_new_table(self, client: str) -> None:
        if client != LOCAL and (wait := self._tables.take(client)):
            raise RequestError(
                "too_many_tables", "Too many new tables. Try again later.", seconds=int(wait) + 1
            )

    def count_heavy_request(self, client: str) -> None:
        """Count a new player, a challenge or an export."""
        if client != LOCAL and (wait := self._heavy.take(client)):
            raise RequestError(
                "too_many_requests", "Too many of those. Try again later.", seconds=int(wait) + 1
            )

    @contextmanager
    def count_guess(self, client: str) -> Iterator[None]:
        """Count a code that proves wrong. Loopback is not exempt: a tunnel's visitors are there."""
        if wait := self._guesses.take(client):
            raise RequestError(
                "too_many_guesses", "Too many wrong codes. Wait a minute.", seconds=int(wait) + 1
            )
        yield
        self._guesses.give_back(client)

    @contextmanager
    def count_socket(self, client: str) -> Iterator[None]:
        crowded = client != LOCAL and self._sockets[client] >= self._limits.sockets_per_address
        if crowded or self._all_sockets >= self._limits.sockets:
            raise RequestError("too_many_sockets", "Too many connections are open.", seconds=10)
        self._all_sockets += 1
        self._sockets[client] += 1
        try:
            yield
        finally:
            self._all_sockets -= 1
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]
