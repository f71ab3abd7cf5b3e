"""Where batches of numbered games are played: here, in processes, or (`cluster.py`) on Ray."""

import queue
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, Self, TypeVar

from tinkertable.base.errors import TinkertableError
from tinkertable.runs.process import ChildEndedError, ChildProcess

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)

MAX_ATTEMPTS = 4  # for a batch whose process ends under it

_WAKE_SECONDS = 0.2  # Windows hears Ctrl-C only between waits.
_GROWTH = 8


class Job(Protocol[Result_co]):
    """Games that depend on their numbers alone, so any process may play any, and again."""

    def play(self, numbers: range, /) -> Result_co: ...


def play_timed(job: Job[Result], numbers: range) -> tuple[Result, float]:
    """Play one batch. Every pool runs this."""
    started = time.perf_counter()
    return job.play(numbers), time.perf_counter() - started


class Pool(ABC):
    batch_seconds: float  # how long a batch should take
    max_in_flight: int  # how many are under way at once

    @abstractmethod
    def submit(self, job: Job[Result], numbers: range) -> Future[tuple[Result, float]]: ...

    @abstractmethod
    def close(self) -> None:
        """Give up whatever is still under way."""

    def play(self, job: Job[Result], spans: Iterable[range]) -> Iterator[tuple[range, Result]]:
        """Have every game played once, and give each batch as it ends."""
        backlog = _Backlog(spans, self.max_in_flight, self.batch_seconds)
        in_flight: dict[Future[tuple[Result, float]], range] = {}
        ended: queue.SimpleQueue[Future[tuple[Result, float]]] = queue.SimpleQueue()
        while backlog.left or in_flight:
            while backlog.left and len(in_flight) < self.max_in_flight:
                numbers = backlog.take()
                in_flight[future := self.submit(job, numbers)] = numbers
                future.add_done_callback(ended.put)
            try:
                future = ended.get(timeout=_WAKE_SECONDS)
            except queue.Empty:
                continue
            numbers, (result, seconds) = in_flight.pop(future), self.collect(future)
            backlog.record_timing(len(numbers), seconds)
            yield numbers, result

    def collect(self, future: Future[Result]) -> Result:
        return future.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Backlog:
    """Games still to hand out, in batches sized by recent ones, and smaller towards the end."""

    def __init__(self, spans: Iterable[range], max_in_flight: int, batch_seconds: float) -> None:
        self._spans = deque(filter(None, spans))
        self._max_in_flight, self._batch_seconds = max_in_flight, batch_seconds
        self._size, self._games, self._seconds = 1, 0.0, 0.0
        self.left = sum(map(len, self._spans))

    def take(self) -> range:
        share = max(self.left // self._max_in_flight, self._size // _GROWTH, 1)
        span, size = self._spans.popleft(), min(self._size, share)
        if span[size:]:
            self._spans.appendleft(span[size:])
        self.left -= len(span[:size])
        return span[:size]

    def record_timing(self, games: int, seconds: float) -> None:
        self._games, self._seconds = self._games / 2 + games, self._seconds / 2 + seconds
        fitting = int(self._batch_seconds * self._games / max(self._seconds, 1e-6))
        self._size = max(min(fitting, max(_GROWTH * games, self._size)), 1)


class InlinePool(Pool):
    batch_seconds = 0.1
    max_in_flight = 1

    def submit(self, job: Job[Result], numbers: range) -> Future[tuple[Result, float]]:
        future: Future[tuple[Result, float]] = Future()
        future.set_result(play_timed(job, numbers))
        return future

    def close(self) -> None:
        return


class ProcessPool(Pool):
    """A process for each core, each started when it is first needed, and again if it ends."""

    batch_seconds = 0.25

    def __init__(self, count: int) -> None:
        self.max_in_flight = 2 * count  # A second batch waits for each, so that none idles.
        self._threads = ThreadPoolExecutor(count)
        self._children: dict[int, ChildProcess] = {}  # by thread
        self._jobs: dict[int, object] = {}  # what each thread's child holds
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, job: Job[Result], numbers: range) -> Future[tuple[Result, float]]:
        return self._threads.submit(self._play, job, numbers)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for child in self._children.values():
            child.close()
        self._threads.shutdown(cancel_futures=True)

    def _play(self, job: Job[Result], numbers: range) -> tuple[Result, float]:
        for _ in range(MAX_ATTEMPTS - 1):
            with suppress(ChildEndedError):
                return self._child_with(job).call(_play_current_job, numbers)
        try:
            return self._child_with(job).call(_play_current_job, numbers)
        except ChildEndedError as error:
            raise TinkertableError(
                "worker_failed",
                "A worker failed {tries} times on the same games. The last time, it {how}.",
                tries=MAX_ATTEMPTS,
                how=error,
            ) from error

    def _child_with(self, job: Job[object]) -> ChildProcess:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise ChildEndedError("was stopped")
            if thread not in self._children or self._children[thread].closed:
                self._children[thread], self._jobs[thread] = ChildProcess(), None
        if self._jobs[thread] is not job:
            self._children[thread].call(_set_job, job)
            self._jobs[thread] = job
        return self._children[thread]


_current_job: list[
    Job[Any]
] = []  # in a child: its job, which may be too large to send with each batch


def _set_job(job: Job[Any]) -> None:
    _current_job[:] = [job]


def _play_current_job(numbers: range) -> tuple[Any, float]:
    return play_timed(_current_job[0], numbers)
