"""Reads what users send without holding up the tables."""

import time
from collections.abc import Callable
from typing import TypeVar

from tinkertable.runs.process import ChildEndedError, ChildProcess
from tinkertable.web.errors import RequestError
from tinkertable.web.workers.queue import FairQueue

T = TypeVar("T")

_MAX_SECONDS = 60
_IDLE_SECONDS = 60

# Python that runs on a thread takes time from the event loop, so there is only one.
PARSING = FairQueue(1)


class FileReaders:
    """Child processes for uploads: a parser can hold the GIL for as long as a large file takes."""

    def __init__(self) -> None:
        self._queue = FairQueue(1)
        self._idle: list[ChildProcess] = []
        self._used = 0.0

    async def read(self, function: Callable[..., T], *arguments: object) -> T:
        return await self._queue.run(self._call, function, arguments)

    async def close_idle(self) -> None:
        if self._idle and time.monotonic() - self._used > _IDLE_SECONDS:
            await self._queue.run(self._close_one)

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        child = self._take() or ChildProcess()
        try:
            return child.call(function, *arguments, seconds=_MAX_SECONDS)
        except (TimeoutError, ChildEndedError) as error:
            raise RequestError(
                "file_too_costly", "This file takes too much time or memory to read."
            ) from error
        finally:
            self._used = time.monotonic()
            if not child.closed:
                self._idle.append(child)

    def _take(self) -> ChildProcess | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _close_one(self) -> None:
        if child := self._take():
            child.close()
