"""Who thinks next."""

import asyncio
import threading

import pytest

from tests.web.client import TIMEOUT
from tinkertable.web.errors import RequestError, headers_for, status_of
from tinkertable.web.workers.queue import (
    MAX_WAITING,
    MAX_WAITING_FOR_ONE,
    FairQueue,
    Priority,
    current_visitor,
)

PLAYER, SPECTATOR, NOBODY = Priority


class Jobs:
    """Jobs that note when they start, and then run until they are released."""

    def __init__(self, size=1, spare=None):
        self.queue = FairQueue(size, spare)
        self.started, self.tasks, self.priorities = [], {}, {}
        self.release = threading.Event()

    async def add(self, name, priority=PLAYER):
        """A name's first letter is its visitor."""
        current_visitor.set(name[0])
        self.priorities[name] = priority
        running = self.queue.run(self._work, name, priority=lambda: self.priorities[name])
        self.tasks[name] = asyncio.create_task(running)
        await asyncio.sleep(0)
        return self.tasks[name]

    async def finish(self):
        self.release.set()
        await asyncio.gather(*self.tasks.values(), return_exceptions=True)
        return self.started

    def running(self):
        return len(self.queue._running)

    def _work(self, name):
        self.started.append(name)
        assert self.release.wait(TIMEOUT)
        return name


def order_of(*jobs, then=lambda jobs: None):
    async def run():
        queue = Jobs(spare=0)
        for job in jobs:
            await queue.add(*job if isinstance(job, tuple) else [job])
        then(queue)
        return await queue.finish()

    return asyncio.run(run())


def test_visitors_take_turns():
    assert order_of("a1", "a2", "a3", "b1", "b2", "c1") == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_tables_that_nobody_watches_come_last():
    jobs = [("a1", NOBODY), ("b1", NOBODY), ("a2", SPECTATOR), "a3", "a4"]
    assert order_of(*jobs) == ["a1", "a3", "a4", "a2", "b1"]


def test_a_table_moves_up_when_someone_comes_to_watch():
    jobs = [(name, NOBODY) for name in ("a1", "a2", "a3")]
    order = order_of(*jobs, then=lambda jobs: jobs.priorities.update(a3=SPECTATOR))
    assert order == ["a1", "a3", "a2"]


def test_work_whose_asker_has_gone_is_dropped():
    assert order_of("a1", "b1", "c1", then=lambda jobs: jobs.tasks["b1"].cancel()) == ["a1", "c1"]


@pytest.mark.parametrize(
    ("before", "newcomer", "starts"),
    [
        ([("a1", NOBODY), ("a2", NOBODY)], ("b1", PLAYER), True),
        ([("a1", SPECTATOR), ("a2", SPECTATOR)], ("a3", PLAYER), True),
        ([("a1", PLAYER), ("a2", PLAYER)], ("b1", PLAYER), True),
        ([("a1", PLAYER)], ("b1", PLAYER), False),
        ([("a1", PLAYER), ("a2", PLAYER)], ("a3", PLAYER), False),
        ([("a1", NOBODY)], ("b1", SPECTATOR), False),
        ([("a1", NOBODY), ("b1", PLAYER)], ("c1", PLAYER), False),
    ],
)
def test_only_a_players_single_request_starts_beside_bulk_work(before, newcomer, starts):
    async def run():
        jobs = Jobs()
        for job in before:
            await jobs.add(*job)
        running = jobs.running()
        await jobs.add(*newcomer)
        assert jobs.running() == running + starts
        await jobs.finish()

    asyncio.run(run())


def test_a_cancelled_job_keeps_its_thread_until_it_ends():
    async def run():
        jobs = Jobs(spare=0)
        (await jobs.add("a1")).cancel()
        await jobs.add("b1")
        assert jobs.running() == 1
        assert await jobs.finish() == ["a1", "b1"]

    asyncio.run(run())


def test_a_full_queue_refuses_only_those_who_filled_it():
    async def run():
        jobs = Jobs(spare=0)
        for at in range(1 + MAX_WAITING_FOR_ONE):
            await jobs.add(f"a{at}", NOBODY)
        with pytest.raises(RequestError) as refused:
            await (await jobs.add("a more", NOBODY))
        assert (status_of(refused.value), headers_for(refused.value)) == (429, {"Retry-After": "2"})
        for at in range(MAX_WAITING - MAX_WAITING_FOR_ONE):
            await jobs.add(chr(0x4E00 + at), NOBODY)
        assert (await jobs.add("b1", NOBODY)).done()
        assert not (await jobs.add("a hint")).done()
        for task in jobs.tasks.values():
            task.cancel()
        await jobs.finish()

    asyncio.run(run())


def test_a_jobs_error_reaches_its_caller_and_frees_its_thread():
    async def run():
        queue = FairQueue(1, spare=0)
        with pytest.raises(ZeroDivisionError):
            await queue.run(divmod, 1, 0)
        assert await queue.run(divmod, 7, 2) == (3, 1)

    asyncio.run(run())
