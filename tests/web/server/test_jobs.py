"""What the background jobs do with nobody asking."""

import asyncio
from contextlib import asynccontextmanager, closing

import tinkertable as tt
from tests.web.client import eventually
from tests.web.stored_tables import stored_table
from tinkertable.web.server.jobs import BackgroundJobs
from tinkertable.web.server.services import open_services
from tinkertable.web.settings import Settings
from tinkertable.web.storage import queries


@asynccontextmanager
async def running_with(table):
    """Store a table, and run the jobs of a process that has not loaded it."""
    services = open_services(Settings(), None, "", "")
    with closing((registry := services.registry).store) as store:
        await store.write(queries.add_table, table, 1)
        registry.warmup.warm_all = lambda: asyncio.sleep(0)
        async with BackgroundJobs(services).running():
            yield registry


async def first_move_is_seen(registry):
    await asyncio.to_thread(
        eventually, lambda: any(live.table.summary.moves for live in [*registry.live.values()])
    )


def test_a_bot_that_was_left_to_move_is_resumed():
    table = stored_table(tt.new_game("gizmos", seed=1), {0: "a", 1: "b"})

    async def check():
        stalled = table.with_seat(0, bot="random")
        async with running_with(stalled) as registry:
            await first_move_is_seen(registry)

    asyncio.run(check())


def test_a_move_that_was_stored_unannounced_is_found():
    table = stored_table(tt.new_game("gizmos", seed=1), {0: "a", 1: "b"})

    async def check():
        async with running_with(table) as registry:
            await registry.find(table.summary.id)
            assert await registry.store.save(table, table.with_move("take RR"))
            await first_move_is_seen(registry)

    asyncio.run(check())
