"""Shares numbered games out among threads."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from tinkertable.runs.selfplay import Plan

Progress = Callable[[int], object]
Worker = Callable[[int, int], None]  # plays the games from a first number up to a last

MAX_THREADS = 1024

_CHUNK_SECONDS = 0.01
_REPORT_SECONDS = 0.1


def run_on_threads(
    numbers: range,
    threads: int,
    new_worker: Callable[[], Worker],
    plan: Plan,
    progress: Progress | None,
) -> None:
    """Have every game played once. Whatever interrupts this stops the plan, and so the workers."""
    queue = _Queue(numbers, plan)
    new_worker()(0, 0)  # Compiles here, where Ctrl-C is heard.
    with ThreadPoolExecutor(threads) as pool:
        try:
            pending = {pool.submit(queue.serve, new_worker) for _ in numbers[:threads]}
            while pending:
                finished, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                if progress:
                    progress(queue.done)
        finally:
            plan.stopped = True


class _Queue:
    """Games still to play, from which threads claim a few at a time."""

    def __init__(self, numbers: range, plan: Plan) -> None:
        self.plan = plan
        self.claimed, self.end, self.done = numbers.start, numbers.stop, 0
        self.lock = threading.Lock()

    def serve(self, new_worker: Callable[[], Worker]) -> None:
        """Play until no game is left, in chunks that grow until each takes a moment."""
        play, chunk = new_worker(), 1
        while not self.plan.stopped:
            with self.lock:
                first = self.claimed
                self.claimed = last = min(first + chunk, self.end)
            if first == last:
                return
            started = time.perf_counter()
            play(first, last)
            with self.lock:
                self.done += last - first
            if time.perf_counter() - started < _CHUNK_SECONDS:
                chunk *= 2
