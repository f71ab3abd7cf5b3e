"""The tables that this process has in memory, each loaded when it is asked for."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from tinkertable.core.game import Game, replay_events
from tinkertable.core.registry import find_variant
from tinkertable.spec.variant import Variant
from tinkertable.web.errors import DamagedTableError, RequestError, no_table, too_many_tables
from tinkertable.web.model import payloads
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.logged_game import board_of
from tinkertable.web.model.seating import Seating
from tinkertable.web.model.table import Table, TableSummary, new_table, table_from_history
from tinkertable.web.settings import Limits
from tinkertable.web.storage import queries
from tinkertable.web.storage.damage import check_replay, reporting_damage
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tables.timekeeper import Timekeeper
from tinkertable.web.tokens import TABLE_ID, new_table_id
from tinkertable.web.workers.bots import BotPool
from tinkertable.web.workers.coach import Coach
from tinkertable.web.workers.lab import Lab
from tinkertable.web.workers.parsing import PARSING, FileReaders
from tinkertable.web.workers.threads import TABLE_THREADS
from tinkertable.web.workers.warmup import Warmup

log = logging.getLogger("tinkertable.web")

_FINISHED_SECONDS = 10  # long enough to serve a replay's slider from memory


class TableRegistry:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        user_bots: Sequence[str] = (),
        read_time: Callable[[], float] = time.time,
    ) -> None:
        self.store = store
        self.limits = limits
        self.warmup = Warmup()
        self.time = Timekeeper(store, self.warmup, read_time)
        self.live: dict[str, LiveTable] = {}
        self.damaged: set[str] = set()  # the tables that could not be loaded when last tried
        self.remote_seats: dict[str, frozenset[int]] = {}  # seats connected to other processes
        self.bots = BotPool(limits, user_bots, lambda: self.warmup.bots_ready)
        self.coach = Coach(self.bots.thinking, limits)
        self.lab = Lab(self.bots.thinking)
        self.file_readers = FileReaders()
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._downtime_shown = self.time.downtime
        self.passing: dict[str, asyncio.Task[None]] = {}  # deadlines, by table

    async def create(
        self, variant: Variant, seating: Seating, past: Game | None = None, table_id: str = ""
    ) -> LiveTable:
        """Make a table for a new game, or for one that goes on from a `past`.

        If a table has that `table_id` already, it is given instead.
        """
        table_id = table_id or new_table_id()
        board_of(variant)
        await self.warmup.wait_for(variant.name)
        if past is None:
            table = new_table(table_id, replay_events(variant, (), None), seating, self.time.now())
        else:
            table = await PARSING.run(new_table, table_id, past, seating, self.time.now())
        try:
            added = await self.store.write(queries.add_table, table, self.limits.tables)
        except queries.VersionConflictError:
            return await self.find(table_id)
        if not added:
            raise too_many_tables()
        return self._add(table)

    async def find(self, table_id: str) -> LiveTable:
        """Give a table as it is now, whichever process changed it last."""
        live = self.live.get(table_id)
        if live is None:
            live = await self._load_once(table_id)
        elif self.store.shared:
            await live.refresh()
        if live.gone:
            raise live.why_gone()
        live.used = time.monotonic()
        return live

    async def find_if_any(self, table_id: str | None) -> LiveTable | None:
        try:
            return None if table_id is None else await self.find(table_id)
        except RequestError as error:
            if error.code != "no_table":
                raise
            return None

    async def remove(self, live: LiveTable) -> None:
        await self.store.write(queries.remove_table, live.table.summary.id)
        live.end()

    async def remove_damaged(self, table_id: str) -> None:
        await self.store.write(queries.remove_table, table_id)
        self.damaged.discard(table_id)
        self.live.pop(table_id, None)

    def summary_json(self, stored: TableSummary) -> payloads.Summary:
        """Give a summary, never ahead of `find`: a commit is stored before it is shown."""
        live, now = self.live.get(stored.id), self.time.now()
        if stored.damaged or stored.id in self.damaged:
            return payloads.summary_json(stored, (), now) | {"damaged": True}
        summary = stored if live is None or self.store.shared else live.table.summary
        return payloads.summary_json(summary, self.present_at(stored.id), now)

    def present_at(self, table_id: str) -> frozenset[int]:
        live = self.live.get(table_id)
        return live.present if live else self.remote_seats.get(table_id, frozenset())

    async def pass_deadlines(self) -> None:
        """Keep the server's time while any clock runs, and act on those that have run out."""
        if not await self.store.read(queries.any_deadline):
            return
        await self.time.beat()
        if self.time.downtime != self._downtime_shown:  # Browsers have been counting meanwhile.
            self._downtime_shown = self.time.downtime
            for live in [live for live in self.live.values() if live.table.summary.deadline]:
                live.publish()
        due = await self.store.read(queries.overdue, self.time.now().uptime)
        for table_id in set(due) - self.damaged - self.passing.keys():
            # Apart, so that many at once, or one that is slow to load, delay no heartbeat.
            self.passing[table_id] = asyncio.create_task(self._pass_deadline(table_id))

    async def _pass_deadline(self, table_id: str) -> None:
        try:
            with suppress(RequestError):  # It is still overdue next time.
                await (await self.find(table_id)).change(lambda table: table)
        finally:
            del self.passing[table_id]

    async def drop_idle(self) -> None:
        now, idle = time.monotonic(), self.limits.idle_seconds
        for table_id, live in list(self.live.items()):
            max_idle = min(idle, _FINISHED_SECONDS) if live.table.summary.over else idle
            if live.gone or (now - live.used > max_idle and not live.busy):
                del self.live[table_id]

    def _add(self, table: Table) -> LiveTable:
        if table.summary.id not in self.live or self.live[table.summary.id].gone:
            live = self.live[table.summary.id] = LiveTable(table, self.store, self.bots, self.time)
            live.set_remote_seats(self.remote_seats.get(table.summary.id, frozenset()))
        return self.live[table.summary.id]

    async def _load_once(self, table_id: str) -> LiveTable:
        if not TABLE_ID.fullmatch(table_id):
            raise no_table()
        if table_id not in self._loading:
            task = self._loading[table_id] = asyncio.create_task(self._load(table_id))
            task.add_done_callback(lambda _: self._loading.pop(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def _load(self, table_id: str) -> LiveTable:
        try:
            stored = await self.store.read(queries.read_table, table_id)
            if stored is None:
                raise no_table()
            await self.warmup.wait_for(stored.summary.game)
            table = await TABLE_THREADS.run(_rebuild, stored, self.time.now())
        except DamagedTableError:
            if table_id not in self.damaged:
                self.damaged.add(table_id)
                log.error("Table %s is damaged in the database.", table_id)
            raise
        self.damaged.discard(table_id)
        return self._add(table)


def _rebuild(stored: queries.StoredTable, now: Moment) -> Table:
    summary = stored.summary
    with reporting_damage():
        variant = find_variant(summary.game, len(summary.seating.seats), stored.options)
        table = table_from_history(variant, summary, stored.history, now)
        check_replay(table)
    return table
