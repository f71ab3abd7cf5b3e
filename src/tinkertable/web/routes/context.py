"""What a route can ask for: the server's parts, and who is at which table."""

import time
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import HTTPConnection

from tinkertable.web.errors import RequestError, bad_token, no_player, not_owner, token_needed
from tinkertable.web.model.table import Table
from tinkertable.web.network import HomeNetwork
from tinkertable.web.players.sessions import Sessions
from tinkertable.web.push.sender import PushSender
from tinkertable.web.rate_limit import RateLimiter
from tinkertable.web.storage.players import Device
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.tokens import MIN_SECRET_LENGTH

# A proxy that asks for a password uses Authorization itself. If this is sent, even empty, it wins.
TOKEN_HEADER = "x-tinkertable-token"

# It travels as a bearer token, so it has only the characters of one.
ClientSecret = Annotated[
    str, Field(min_length=MIN_SECRET_LENGTH, max_length=200, pattern=r"^[A-Za-z0-9_-]+$")
]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


@dataclass(frozen=True)
class Services:
    registry: TableRegistry
    rate_limiter: RateLimiter
    network: HomeNetwork
    sessions: Sessions
    push: PushSender
    host_key: str  # its digest
    identity: str  # by which a second start knows this server


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.scope["services"]
    return services


@dataclass(frozen=True, slots=True)
class Caller:
    services: Services
    secret: str | None  # what `secret_of` makes of a seat's token, an `owner` or the host key

    @property
    def is_host(self) -> bool:
        return self.secret == self.services.host_key

    def require_host(self) -> None:
        if not self.is_host:
            raise RequestError(
                "not_host", "Only the host can do that, from the link printed in the terminal."
            )


@dataclass(frozen=True, slots=True)
class TableContext(Caller):
    live: LiveTable

    def viewer(self, table: Table) -> int | None:
        return None if self.secret is None else self.seat(table)

    def seat(self, table: Table) -> int:
        """Find the caller's seat. Ask within a change, since a token can end at any time."""
        if self.secret is None:
            raise token_needed()
        seat = table.seating.seat_of(self.secret)
        if seat is None:
            raise bad_token()
        return seat

    @property
    def is_owner(self) -> bool:
        return self.is_host or self.live.table.seating.is_owner(self.secret)

    def require_owner(self) -> None:
        if not self.is_owner:
            raise not_owner()


TableId = Annotated[str, Path(alias="id")]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _caller(connection: HTTPConnection, bearer: Bearer) -> Caller:
    services = services_of(connection)
    if not (token := connection.headers.get(TOKEN_HEADER, bearer.credentials if bearer else "")):
        return Caller(services, None)
    (secret,), _ = await services.sessions.read_tokens(connection, [token])
    return Caller(services, secret)


async def _device(connection: HTTPConnection) -> Device:
    if (device := await services_of(connection).sessions.device_of(connection)) is None:
        raise no_player()
    return device


async def _table_context(
    connection: HTTPConnection, bearer: Bearer, table_id: TableId
) -> TableContext:
    caller = await _caller(connection, bearer)
    live = await caller.services.registry.find(table_id)
    live.asked = time.monotonic()
    return TableContext(caller.services, caller.secret, live)


CurrentCaller = Annotated[Caller, Depends(_caller)]
CurrentDevice = Annotated[Device, Depends(_device)]
CurrentTable = Annotated[TableContext, Depends(_table_context)]
