"""The tables that this process has in memory, each loaded when it is asked for."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tinkertable.core.game import Game
from tinkertable.core.registry import find_variant
from tinkertable.spec.variant import Variant
from tinkertable.web.errors import RequestError, no_table
from tinkertable.web.model import payloads
from tinkertable.web.model.logged_game import Match
from tinkertable.web.model.seating import Seating
from tinkertable.web.model.table import Cover, Table, caught_up, new_table, set_up, table_after
from tinkertable.web.settings import Limits
from tinkertable.web.storage import queries
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tokens import TABLE_ID, new_table_id
from tinkertable.web.workers.bots import Thinkers
from tinkertable.web.workers.coach import Coach
from tinkertable.web.workers.warmup import Warming

_FINISHED_SECONDS = 10  # long enough to serve a replay's slider from memory


class Hall:
    def __init__(self, store: Store, limits: Limits, own_bots: Sequence[str] = ()) -> None:
        self.store = store
        self.limits = limits
        self.warming = Warming()
        self.live: dict[str, LiveTable] = {}
        self.elsewhere: dict[str, frozenset[int]] = {}  # seats connected to other processes
        self.thinkers = Thinkers(limits, own_bots)
        self.coach = Coach(self.thinkers, limits)
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}

    async def create(
        self, variant: Variant, seating: Seating, past: Game | None = None
    ) -> LiveTable:
        """Make a table for a new game, or for one that goes on from a `past`."""
        await self.warming.ready(variant.name)
        if past is None:
            table = new_table(new_table_id(), variant, seating)
        else:
            table = await self.thinkers.think(lambda: table_after(new_table_id(), past, seating))
        if not await self.store.write(queries.add_table, table, self.limits.tables):
            raise RequestError(
                "too_many_tables", "This server has all the tables that it can hold.", seconds=600
            )
        return self._admit(table)

    async def find(self, table_id: str) -> LiveTable:
        """Give a table as it is now, whichever process changed it last."""
        live = self.live.get(table_id)
        if live is None:
            live = await self._load_once(table_id)
        elif self.store.shared:
            await live.refresh()
        if live.gone:
            raise no_table()
        live.used = time.monotonic()
        return live

    async def remove(self, live: LiveTable) -> None:
        await self.store.write(queries.remove_table, live.table.cover.id)
        live.end()

    async def rematch(self, live: LiveTable) -> str:
        """Give the one table that follows a finished one, making it if it is not there."""
        live.table.require_over()
        known = live.table.seating.rematch
        if known is not None:
            stored = await self.store.read(queries.read_versions, [known])
            if known in stored:
                return known
        made = await self.create(live.table.match.variant, live.table.seating.turned())

        def link(table: Table) -> Table:
            if table.seating.rematch != known:
                return table
            return table.seated(replace(table.seating, rematch=made.table.cover.id))

        chosen = (await live.change(link)).seating.rematch
        if chosen != made.table.cover.id:
            await self.remove(made)
        return str(chosen)

    def summary(self, stored: Cover) -> dict[str, Any]:
        """Sum a table up, never ahead of `find`: a commit is stored before it is shown."""
        live = self.live.get(stored.id)
        if live is None:
            return payloads.summary(stored, self.elsewhere.get(stored.id, ()))
        return payloads.summary(stored if self.store.shared else live.table.cover, live.present)

    def drop_idle(self) -> None:
        now, idle = time.monotonic(), self.limits.idle_seconds
        for table_id, live in list(self.live.items()):
            stay = min(idle, _FINISHED_SECONDS) if live.table.cover.over else idle
            if live.gone or (now - live.used > stay and not live.busy):
                del self.live[table_id]

    def _admit(self, table: Table) -> LiveTable:
        if table.cover.id not in self.live:
            live = self.live[table.cover.id] = LiveTable(table, self.store, self.thinkers)
            live.seen_elsewhere(self.elsewhere.get(table.cover.id, frozenset()))
        return self.live[table.cover.id]

    async def _load_once(self, table_id: str) -> LiveTable:
        if not TABLE_ID.fullmatch(table_id):
            raise no_table()
        if table_id not in self._loading:
            task = self._loading[table_id] = asyncio.create_task(self._load(table_id))
            task.add_done_callback(lambda _: self._loading.pop(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def _load(self, table_id: str) -> LiveTable:
        stored = await self.store.read(queries.read_table, table_id)
        if stored is None:
            raise no_table()
        await self.warming.ready(stored.cover.game)
        return self._admit(await asyncio.to_thread(_rebuild, stored))


def _rebuild(stored: queries.Stored) -> Table:
    cover, (start, *later) = stored.cover, stored.events
    variant = find_variant(cover.game, len(cover.seating.seats), stored.options)
    return Table(cover, caught_up(Match(set_up(variant, start)), later), stored.events)
