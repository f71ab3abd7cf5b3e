"""Starts a server, or finds that this user's is running already."""

import http.client
import json
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass

from tinkertable.base.errors import OptionError
from tinkertable.web.network import bind_main
from tinkertable.web.settings import LOOPBACK, Settings
from tinkertable.web.tokens import digest, host_key

_ANSWER_SECONDS = 8  # The other may still be starting.


@dataclass(frozen=True)
class Started:
    url: str
    host_url: str  # whoever opens this is the host
    shared_at: list[str]
    already: bool


def start(settings: Settings, announce: Callable[[Started], None]) -> None:
    key = host_key()
    identity = digest(f"{key} {settings.database}")[:16]

    def started(port: int, shared_at: list[str], already: bool) -> None:
        url = f"http://{LOOPBACK}:{port}/"
        announce(Started(url, f"{url}#host={key}", shared_at, already))

    try:
        sockets = bind_main(settings)
    except OptionError as error:
        if error.code == "port_in_use" and _identity_at(settings.port) == identity:
            return started(settings.port, [], True)
        raise

    from tinkertable.web.server.run import Server  # slow to import, and a second start needs none

    server, port = Server(settings, sockets, key, identity), sockets[0].getsockname()[1]
    return server.run(lambda: started(port, server.network.origins(), False))


def _identity_at(port: int) -> object:
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=_ANSWER_SECONDS)
    errors = (OSError, http.client.HTTPException, ValueError, KeyError, TypeError)
    with closing(connection), suppress(*errors):
        connection.request("GET", "/app/server")
        return json.loads(connection.getresponse().read(10_000))["identity"]
    return None
