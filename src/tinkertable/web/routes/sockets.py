"""The socket that follows a table, and takes moves."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError
from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from tinkertable.base.errors import TinkertableError
from tinkertable.web.errors import RequestError, bad_token, malformed, token_needed, too_large
from tinkertable.web.model import proposals
from tinkertable.web.model.table import Table
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import Body, Services
from tinkertable.web.routes.responses import validation_error
from tinkertable.web.storage.arrival import note_arrival
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tables.outbox import Outbox, Reply
from tinkertable.web.tables.subscribers import FrameSubscriber, StatusSubscriber, Subscriber

MAX_TOKENS = 16

_HELLO_SECONDS = 10


class Hello(Body):
    type: Literal["hello"]
    tokens: list[str] = Field([], max_length=MAX_TOKENS)
    number: int | None = None
    frames: bool = False


class MoveMessage(Body):
    type: Literal["move"]
    id: int | None = Field(None, ge=-(2**53), le=2**53)
    number: int
    move: str


class Ping(Body):
    type: Literal["ping"]


ClientMessage = Annotated[Hello | MoveMessage | Ping, Field(discriminator="type")]
_MESSAGES: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


def socket_route(services: Services) -> WebSocketRoute:
    return WebSocketRoute("/api/tables/{id}/socket", _Endpoint(services))


class _Endpoint:
    """Plain ASGI, outside FastAPI: every message would wake each of its twenty layers twice."""

    def __init__(self, services: Services) -> None:
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()  # that it is connecting
        await send({"type": "websocket.accept"})
        outbox, client = Outbox(), client_of(scope)
        sending = asyncio.create_task(outbox.deliver(send))
        try:
            with self._services.rate_limiter.count_socket(client):
                connection = _Connection(receive, client, self._services, outbox)
                await connection.serve(HTTPConnection(scope))
        except TinkertableError as error:
            outbox.close(error)
            await asyncio.wait([sending], timeout=_HELLO_SECONDS)
        except WebSocketDisconnect:
            pass
        finally:
            sending.cancel()


class _Connection:
    def __init__(self, receive: Receive, client: str, services: Services, outbox: Outbox) -> None:
        self._next_message = receive
        self._client = client
        self._services = services
        self._outbox = outbox

    async def serve(self, connection: HTTPConnection) -> None:
        hello, sessions = await self._hello(), self._services.sessions
        live = await self._services.registry.find(connection.path_params["id"])
        tokens, device = await sessions.read_tokens(connection, hello.tokens)
        kind = FrameSubscriber if hello.frames else StatusSubscriber
        with sessions.following(self._outbox, device):
            await self._follow(live, kind(self._outbox, tokens, hello.number))

    async def _follow(self, live: LiveTable, subscriber: Subscriber) -> None:
        try:
            live.subscribe(subscriber)
            with suppress(RequestError):  # If this cannot be saved, they can still object.
                await live.change(lambda table: proposals.arrive(table, subscriber.seats(table)))
            while True:
                await self._reply(live, subscriber)
        finally:
            live.unsubscribe(subscriber)

    async def _hello(self) -> Hello:
        with suppress(TimeoutError):
            async with asyncio.timeout(_HELLO_SECONDS):
                if isinstance(hello := self._parse(await self._receive()), Hello):
                    return hello
        raise malformed("the first message must be hello")

    async def _receive(self) -> bytes:
        message = await self._next_message()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        note_arrival()
        data: bytes = message.get("bytes") or (message.get("text") or "").encode()
        return data

    def _parse(self, data: bytes) -> ClientMessage:
        if len(data) > (limit := self._services.registry.limits.message_bytes):
            raise too_large(limit)
        try:
            return _MESSAGES.validate_json(data)
        except ValidationError as error:
            raise validation_error(error.errors()) from None

    async def _reply(self, live: LiveTable, subscriber: Subscriber) -> None:
        data, message = await self._receive(), None
        try:
            try:
                message = self._parse(data)  # first, so that "too fast" can name the move's id
            finally:
                self._services.rate_limiter.count_request(self._client)
            self._outbox.send(await _handle(message, live, subscriber))
        except TinkertableError as error:
            self._outbox.send_error(error, getattr(message, "id", None))


async def _handle(message: ClientMessage, live: LiveTable, subscriber: Subscriber) -> Reply:
    if isinstance(message, Ping):
        return {"type": "pong", "number": live.table.summary.number}
    if isinstance(message, Hello):
        raise malformed("hello comes only once")

    def step(table: Table) -> Table:
        if subscriber.outbox.closed or not (seats := subscriber.seats(table)):
            raise bad_token() if subscriber.tokens else token_needed()
        return table.submit_move(seats, message.number, message.move)

    return {"type": "done", "id": message.id, "number": (await live.change(step)).summary.number}
