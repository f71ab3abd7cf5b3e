"""Nothing is thought about for someone who has gone, and a table knows who waits for it."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest
from fastapi import APIRouter, FastAPI

import tinkertable as tt
from tests.web.stored_tables import stored_table
from tinkertable.web.model import seat_actions
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.storage import queries
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tables.outbox import Outbox
from tinkertable.web.tables.subscribers import FrameSubscriber
from tinkertable.web.tables.timekeeper import Timekeeper
from tinkertable.web.workers.queue import Priority


class Endless:
    """Work that goes on until it is cancelled."""

    def __init__(self):
        self.begun, self.dropped = asyncio.Event(), asyncio.Event()

    async def __call__(self, *_):
        self.begun.set()
        try:
            await asyncio.Future()
        finally:
            self.dropped.set()


def run(check):
    async def with_store():
        with closing(Store(open_database(read_url(None)))) as store:
            table = stored_table(tt.new_game("gizmos", seed=1), {0: "a", 1: "b"})
            await store.write(queries.add_table, table, 1)
            work = Endless()
            async with asyncio.timeout(60):
                bots, time = SimpleNamespace(choose=work), Timekeeper(store, None)
                await check(LiveTable(table, store, bots, time), work)

    asyncio.run(with_store())


def test_a_request_is_dropped_when_its_client_hangs_up():
    async def check(_, work):
        router, app = APIRouter(route_class=JsonRoute), FastAPI()

        @router.post("/slow")
        @droppable
        async def slow() -> None:
            await work()

        app.include_router(router)
        messages = [{"type": "http.request", "body": b""}]

        async def receive():
            if messages:
                return messages.pop()
            await work.begun.wait()
            return {"type": "http.disconnect"}

        scope = {"type": "http", "method": "POST", "path": "/slow", "query_string": b""}
        await app(scope | {"headers": []}, receive, lambda _: asyncio.sleep(0))
        await work.dropped.wait()

    run(check)


@pytest.mark.parametrize("why", ["its person returns", "the table is deleted"])
def test_a_bots_move_is_dropped_when(why):
    async def check(live, work):
        await live.change(lambda table: seat_actions.leave(table, 0, "search"))
        await work.begun.wait()
        if why == "its person returns":
            await live.change(lambda table: seat_actions.return_to_seat(table, 0))
        else:
            live.end()
        await work.dropped.wait()
        assert not live.bots.running

    run(check)


def test_a_hint_that_was_dropped_can_be_asked_for_again():
    async def check(live, work):
        await live.change(lambda table: seat_actions.leave(table, 1, "search"))
        live.table = live.table.with_seat(1, person=False)
        first = asyncio.create_task(live.hints(0, SimpleNamespace(hints=work)))
        await work.begun.wait()
        first.cancel()
        answer = {"number": 0}
        coach = SimpleNamespace(hints=lambda *_: asyncio.sleep(0, answer))
        assert await live.hints(0, coach) is answer
        assert await live.hints(0, None) is answer  # with no more thinking

    run(check)


def test_a_tables_priority_follows_who_is_there():
    async def check(live, _):
        assert live.priority() == Priority.NOBODY
        spectator = FrameSubscriber(Outbox(), [], None)
        player = FrameSubscriber(Outbox(), [live.table.seating.seats[0].token], None)
        live.subscribe(spectator)
        assert live.priority() == Priority.SPECTATOR
        live.subscribe(player)
        assert live.priority() == Priority.PLAYER

    run(check)
