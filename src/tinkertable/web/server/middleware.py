"""What every request passes first: its Host, its Origin, its rate and its size are checked."""

import asyncio
import functools
import ipaddress
import re
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tinkertable.web.errors import RequestError, malformed, too_large
from tinkertable.web.rate_limit import RateLimiter, client_of
from tinkertable.web.routes.responses import error_response
from tinkertable.web.settings import Settings
from tinkertable.web.storage.arrival import note_arrival
from tinkertable.web.workers.queue import current_visitor

_BODY_SECONDS = 60
_UPLOAD = re.compile(
    r"/app/(records|games/[^/]+/(options/[^/]+|workshop/(open|check|cards|options|file|picture)))"
)
_COUNTED = ("/api/", "/app/")
_HOST = re.compile(r"(?P<name>[\w.-]+?)\.?(:\d+)?|\[(?P<address>[0-9a-f:.]+)\](:\d+)?", re.ASCII)
# No stranger can register these, and so none can point one at this server (DNS rebinding).
_HOME_ENDINGS = (".localhost", ".local", ".lan", ".home.arpa", ".internal")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = (
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
)


class RequestChecks:
    def __init__(self, app: ASGIApp, settings: Settings, rate_limiter: RateLimiter) -> None:
        self._app = app
        self._settings = settings
        self._rate_limiter = rate_limiter
        public = urlsplit(settings.public_url or "").hostname or ""
        names = (*settings.allowed_hosts, public, settings.host, socket.gethostname())
        self._names = frozenset(name.lower() for name in names)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        note_arrival()
        counted = scope["path"].startswith(_COUNTED)
        if scope["type"] == "http":
            send = _with_headers(send, b"no-store" if counted else b"no-cache")
        try:
            headers = Headers(scope=scope)
            self._check_site(headers)
            if counted:
                current_visitor.set(client := client_of(scope))
                self._rate_limiter.count_request(client)
            if scope["type"] == "http":
                receive = await _read_body(headers, receive, self._max_body_bytes(scope["path"]))
        except RequestError as error:
            return await error_response(error)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _max_body_bytes(self, path: str) -> int:
        limits = self._settings.limits
        return limits.upload_bytes if _UPLOAD.fullmatch(path) else limits.message_bytes

    def _check_site(self, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not _is_known_host(host, self._names):
            raise RequestError(
                "unknown_host",
                'This server does not answer to "{host}". Start it with --public-url or '
                "--allow-host to use that name.",
                host=host,
            )
        ours = (None, f"http://{host}", f"https://{host}", self._settings.public_url)
        if (origin and origin.lower()) not in ours:
            raise RequestError(
                "other_site",
                "Pages of other sites may not use this server. Behind a proxy, set --public-url.",
            )


@functools.lru_cache(maxsize=64)
def _is_known_host(host: str, names: frozenset[str]) -> bool:
    parts = _HOST.fullmatch(host)
    if parts is None:
        return False
    name = parts["name"] or parts["address"]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in names or "." not in name or name.endswith(_HOME_ENDINGS)
    return True


def _with_headers(send: Send, caching: bytes) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
        await send(message)

    return send_with_headers


async def _read_body(headers: Headers, receive: Receive, limit: int) -> Receive:
    """Read a body of at most so many bytes, and give a `receive` that repeats it."""
    declared = headers.get("content-length", "0")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large(limit)
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise malformed("its body was cut short")
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > limit:
                    raise too_large(limit)
    except TimeoutError as error:
        raise malformed("its body took too long") from error
    unread = [{"type": "http.request", "body": bytes(body)}]

    async def repeat() -> Message:
        return unread.pop() if unread else await receive()

    return repeat
