"""What the person who starts a server can choose."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Self
from urllib.parse import urlsplit

from tinkertable.base.cores import all_cores
from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.validation import one_of

DEFAULT_PORT = 8642
LOOPBACK = "127.0.0.1"

_MAX_LIMIT = 10**9


def _limit(default: float, minimum: float) -> Any:
    return field(default=default, metadata={"minimum": minimum})


@dataclass(frozen=True)
class Limits:
    """Each is explained in docs/hosting.md."""

    message_bytes: int = _limit(262_144, 1024)
    upload_bytes: int = _limit(10_000_000, 1024)
    record_events: int = _limit(10_000, 1)
    requests_per_second: float = _limit(100, 0.1)
    local_requests_per_second: float = _limit(5000, 0.1)
    tables: int = _limit(1_000_000, 1)
    tables_per_hour: int = _limit(120, 1)
    sockets: int = _limit(10_000, 1)
    sockets_per_address: int = _limit(200, 1)
    bot_seconds: float = _limit(0.5, 0.001)
    own_bot_seconds: float = _limit(10, 0.001)
    thinking_bots: int = _limit(max(all_cores() - 1, 1), 1)
    absent_seconds: float = _limit(60, 0)
    idle_seconds: float = _limit(120, 0)
    keep_days: float = _limit(0, 0)

    @classmethod
    def read(cls, texts: Iterable[str]) -> Self:
        """Read limits as they are typed: NAME=VALUE."""
        known = {each.name: each for each in fields(cls)}
        values = {}
        for text in texts:
            name, _, value = text.partition("=")
            limit = known[one_of("unknown_limit", "a limit", name.replace("-", "_"), known)]
            values[limit.name] = _amount(limit.name, limit.type, limit.metadata["minimum"], value)
        return cls(**values)


def _amount(name: str, kind: Any, minimum: float, text: str) -> Any:
    try:
        if minimum <= kind(text) <= _MAX_LIMIT:
            return kind(text)
    except ValueError:
        pass
    raise OptionError(
        "bad_limit",
        "{name} must be a {kind} from {least:,} to {most:,}, not {value}.",
        name=name,
        kind="whole number" if kind is int else "number",
        least=minimum,
        most=_MAX_LIMIT,
        value=quoted(text),
    )


@dataclass(frozen=True)
class Settings:
    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    database: str | None = None  # None for SQLite in the user's data folder
    public_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    user_bots: tuple[str, ...] = ()  # as they were typed
    push_hosts: tuple[str, ...] = ()  # origins to post alerts to, beside the known push services


def read_public_url(text: str, flag: str = "--public-url") -> str:
    """Give a URL as browsers write its origin."""
    try:
        url = urlsplit(text.strip())
        name, port = _ascii_name(url.hostname or ""), url.port
        extra = url.path.strip("/") or url.query or url.fragment or url.username
        if url.scheme in ("http", "https") and all(name.removesuffix(".").split(".")) and not extra:
            default = port in (None, 443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{in_url(name)}{'' if default else f':{port}'}"
    except ValueError:
        pass
    raise OptionError(
        "bad_public_url",
        '{flag} must be like "https://games.example.org", with no path, not {value}.',
        flag=flag,
        value=quoted(text),
    )


def read_host_name(flag: str, text: str) -> str:
    try:
        return _ascii_name(text)
    except UnicodeError as error:
        raise OptionError(
            "bad_host_name", "{flag} {value} is not a host's name.", flag=flag, value=quoted(text)
        ) from error


def _ascii_name(host: str) -> str:
    """Write a name as browsers send it. Python's own codec would turn straße into strasse."""
    if host.isascii():
        return host
    import idna  # slow to import

    return idna.encode(host, uts46=True).decode()


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
