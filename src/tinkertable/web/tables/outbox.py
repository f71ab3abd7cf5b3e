"""Messages on their way to one socket. A slow client never holds up a table."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Annotated, Literal, NotRequired

from orjson import Fragment
from starlette.types import Send
from typing_extensions import TypedDict

from tinkertable.base.errors import TinkertableError
from tinkertable.web.errors import ErrorJson, error_json, status_of
from tinkertable.web.model.json import encode, sent_as
from tinkertable.web.model.payloads import Frame, Status, Summary
from tinkertable.web.model.seating import Message

_MAX_WAITING = 200
_TRY_LATER = 1013
_CLOSE_CODES = {400: 4400, 413: 4400, 401: 4401, 404: 4404, 409: 4409}  # by status


class TableMessage(Status):
    type: Literal["table"]


class Chat(TypedDict):
    messages: list[Message]
    muted: list[int]  # seats


class StateMessage(TypedDict):
    type: Literal["state"]
    table: Annotated[Fragment, sent_as(Summary)]
    held: list[int | None]  # the seat of each token
    frames: list[Frame]  # one for each seat held, or else a spectator's
    # A spectator's, for a screen whose seats keep secrets from each other.
    public: NotRequired[Frame]
    can_abort: bool
    chat: NotRequired[Chat]  # only if it may have changed


class Reply(TypedDict):
    type: Literal["done", "pong"]
    id: NotRequired[int | None]  # of the move that is done
    number: int


class ErrorMessage(ErrorJson):
    type: Literal["refused"]
    id: int | None


ServerMessage = TableMessage | StateMessage | Reply | ErrorMessage


class Outbox:
    def __init__(self) -> None:
        self._waiting: deque[str | int] = deque()  # A number is a close code.
        self._woken: asyncio.Future[None] | None = None
        self.closed = False

    def send(self, message: ServerMessage) -> None:
        if len(self._waiting) >= _MAX_WAITING:
            self._end(_TRY_LATER)  # It will reconnect, and catch up by number.
        elif not self.closed:
            self._put(encode(message).decode())

    def send_error(self, error: TinkertableError, message_id: int | None = None) -> None:
        self.send({"type": "refused", "id": message_id, **error_json(error)})

    def close(self, error: TinkertableError) -> None:
        self.send_error(error)
        self._end(_CLOSE_CODES.get(status_of(error), _TRY_LATER))

    async def deliver(self, send: Send) -> None:
        with suppress(OSError, RuntimeError):  # Either says that the socket has closed.
            while True:
                if not self._waiting:
                    self._woken = asyncio.get_running_loop().create_future()
                    await self._woken
                if isinstance(message := self._waiting.popleft(), int):
                    return await send({"type": "websocket.close", "code": message})
                await send({"type": "websocket.send", "text": message})

    def _put(self, message: str | int) -> None:
        self._waiting.append(message)
        if self._woken is not None and not self._woken.done():
            self._woken.set_result(None)

    def _end(self, code: int) -> None:
        if not self.closed:
            self.closed = True
            self._put(code)
