"""Which work may wait for which."""

import asyncio
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

import tinkertable as tt
from tests.web.client import TIMEOUT, eventually
from tests.web.stored_tables import stored_table
from tinkertable.bots import builtin
from tinkertable.web.settings import Limits
from tinkertable.web.storage import queries
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.workers.bots import BotPool
from tinkertable.web.workers.parsing import PARSING
from tinkertable.web.workers.queue import Priority
from tinkertable.web.workers.threads import ThreadPool


def for_a_spectator():
    return Priority.SPECTATOR


@pytest.fixture
def stalled_search(monkeypatch):
    """Replaces the bots: each `search` notes its thread, and thinks until it is released."""
    threads, release = [], threading.Event()

    def new_bot(name, *_, **__):
        if name == "search":
            threads.append(threading.current_thread())
            assert release.wait(TIMEOUT)
        return SimpleNamespace(choose=lambda view: "pass")

    monkeypatch.setattr(builtin, "new_bot", new_bot)
    return threads, release


def test_only_so_many_bots_think_at_once(stalled_search):
    threads, release = stalled_search

    async def ask():
        pool = BotPool(Limits(thinking_bots=3))
        searches = asyncio.gather(
            *(pool.choose("search", None, for_a_spectator) for _ in range(10))
        )
        await asyncio.to_thread(eventually, lambda: len(threads) >= 3)
        release.set()
        await searches

    asyncio.run(ask())
    assert (len(threads), len(set(threads))) == (10, 3)


def test_a_thread_that_has_answered_takes_the_next_job():
    may_answer, next_job_given = threading.Event(), threading.Event()

    def work():
        assert may_answer.wait(TIMEOUT)
        return threading.current_thread()

    async def ask():
        pool, loop = ThreadPool(2), asyncio.get_running_loop()
        wake_loop = loop.call_soon_threadsafe

        def wake_loop_and_stall(*arguments):
            wake_loop(*arguments)
            assert next_job_given.wait(TIMEOUT)

        loop.call_soon_threadsafe = wake_loop_and_stall
        first = pool.run(work)
        may_answer.set()
        await first
        second = pool.run(work)
        next_job_given.set()
        assert await second is await first

    asyncio.run(ask())


def test_a_quick_bot_never_queues_behind_one_that_thinks(stalled_search):
    async def ask():
        pool = BotPool(Limits(thinking_bots=1))
        bots = ("search", "search", "greedy")
        *searches, quick = [
            asyncio.create_task(pool.choose(name, None, for_a_spectator)) for name in bots
        ]
        assert (await quick).move == "pass"
        assert not any(each.done() for each in searches)
        stalled_search[1].set()
        await asyncio.gather(*searches)

    asyncio.run(ask())


def test_parsing_never_delays_loading_a_table(tmp_path):
    release, table = threading.Event(), stored_table(tt.new_game("gizmos"), {0: "a", 1: "b"})

    async def load():
        parsing = [asyncio.create_task(PARSING.run(release.wait, TIMEOUT)) for _ in range(50)]
        with closing(Store(open_database(read_url(f"sqlite:///{tmp_path / 'tables'}")))) as store:
            await store.write(queries.add_table, table, 1)
            await TableRegistry(store, Limits()).find(table.summary.id)
        assert not any(each.done() for each in parsing)
        release.set()
        await asyncio.gather(*parsing)

    asyncio.run(load())
