"""The one way off the event loop. Work that must not wait for other work has its own pool."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class ThreadPool:
    """Unlike `ThreadPoolExecutor`, it never delays the exit: compiled code cannot be stopped."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads: list[Thread] = []
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._idle = Semaphore(0)

    def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
        result: Future[T] = Future()

        def work_then_idle() -> T:
            try:
                return work(*arguments)
            finally:
                self._idle.release()  # before the answer, which may bring the next job at once

        def job() -> None:
            if not result.set_running_or_notify_cancel():
                self._idle.release()
                return
            try:
                result.set_result(work_then_idle())
            except Exception as error:
                result.set_exception(error)

        self._jobs.put(job)
        if len(self._threads) < self._size and not self._idle.acquire(blocking=False):
            self._threads.append(Thread(target=self._work, daemon=True))
            self._threads[-1].start()
        return asyncio.wrap_future(result)

    def join(self) -> None:
        """Finish the work under way, and end the threads."""
        self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
        self._jobs.put(None)  # for the next thread


TABLE_THREADS = ThreadPool(8)  # for making and loading tables
