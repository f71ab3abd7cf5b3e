"""A bounded queue for slow work, in which visitors take turns."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import count
from typing import Any, TypeVar, TypeVarTuple

from tinkertable.web.errors import RequestError
from tinkertable.web.workers.threads import ThreadPool

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_WAITING = 512  # of each priority, so that unwatched tables never keep a person out
MAX_WAITING_FOR_ONE = 64

_MAX_VISITORS = 4096  # whose last turns are remembered

# Whose request is being served. A task inherits it, so a bot thinks for whoever set it going.
current_visitor = ContextVar("current_visitor", default="")


class Priority(IntEnum):
    PLAYER = 0  # someone asked for it, or cannot play on without it
    SPECTATOR = 1
    NOBODY = 2


@dataclass(eq=False, slots=True)
class _Job:
    visitor: str
    priority: Callable[[], Priority]  # It changes as people come and go.
    work: Callable[[], Any]
    result: asyncio.Future[Any]


class FairQueue:
    """Runs `size` jobs at once, and drops a waiting one when its caller is cancelled.

    Jobs that nobody waits for come last. Otherwise the visitor whose last turn is longest ago is
    next. A job cannot be interrupted, so a player's single request does not wait for the end of
    one that no player needs, or whose visitor has several: it starts beside it, on a spare thread.
    """

    def __init__(self, size: int, spare: int | None = None) -> None:
        self._size = size
        self._max_running = size + (size if spare is None else spare)
        self._threads = ThreadPool(self._max_running)
        self._waiting: list[_Job] = []
        self._running: set[_Job] = set()
        self._turns = count(1)
        self._last_turn: dict[str, int] = {}

    async def run(
        self,
        work: Callable[[*Arguments], T],
        *arguments: *Arguments,
        priority: Callable[[], Priority] = lambda: Priority.PLAYER,
    ) -> T:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _Job(current_visitor.get(), priority, lambda: work(*arguments), result)
        self._require_room(job)
        self._waiting.append(job)
        self._start_jobs()
        try:
            return await result
        finally:
            if job in self._waiting:
                self._waiting.remove(job)

    def _require_room(self, job: _Job) -> None:
        if len(self._waiting) >= MAX_WAITING_FOR_ONE:
            priority = job.priority()
            ahead = [each.visitor for each in self._waiting if each.priority() == priority]
            if len(ahead) >= MAX_WAITING or ahead.count(job.visitor) >= MAX_WAITING_FOR_ONE:
                raise RequestError("busy", "The server is busy. Try again shortly.", seconds=2)

    def _start_jobs(self) -> None:
        while job := self._next_job():
            self._waiting.remove(job)
            self._running.add(job)
            self._note_turn(job.visitor)
            self._threads.run(job.work).add_done_callback(partial(self._finish, job))

    def _next_job(self) -> _Job | None:
        if not self._waiting or len(self._running) >= self._max_running:
            return None
        waiting = [job for job in self._waiting if not job.result.done()]
        priorities = {job: job.priority() for job in (*self._running, *waiting)}
        for_players = [job for job, priority in priorities.items() if priority == Priority.PLAYER]
        if len(self._running) >= self._size:
            counts = Counter(job.visitor for job in for_players)
            single = {job for job in for_players if counts[job.visitor] == 1}
            if len(single & self._running) >= self._size:
                return None
            waiting = [job for job in waiting if job in single]

        def place(job: _Job) -> tuple[bool, int, Priority]:
            last_turn = self._last_turn.get(job.visitor, 0)
            return priorities[job] == Priority.NOBODY, last_turn, priorities[job]

        return min(waiting, key=place, default=None)

    def _note_turn(self, visitor: str) -> None:
        self._last_turn.pop(visitor, None)
        self._last_turn[visitor] = next(self._turns)
        if len(self._last_turn) > _MAX_VISITORS:
            del self._last_turn[next(iter(self._last_turn))]

    def _finish(self, job: _Job, done: asyncio.Future[Any]) -> None:
        self._running.remove(job)
        error = done.exception()
        if job.result.done():
            pass  # Its caller has gone.
        elif error is None:
            job.result.set_result(done.result())
        else:
            job.result.set_exception(error)
        self._start_jobs()
