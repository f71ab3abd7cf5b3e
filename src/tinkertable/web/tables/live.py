"""A table in memory: it takes changes one at a time, tells its subscribers, and runs its bots."""

import asyncio
import logging
import time
from collections.abc import Callable

from tinkertable.web.errors import DamagedTableError, RequestError, no_table
from tinkertable.web.model.table import Table, apply_history
from tinkertable.web.storage import queries
from tinkertable.web.storage.damage import reporting_damage
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.subscribers import Subscriber
from tinkertable.web.workers.bots import BotPool
from tinkertable.web.workers.coach import Coach, Hints
from tinkertable.web.workers.threads import TABLE_THREADS

log = logging.getLogger("tinkertable.web")

_RETRY_SECONDS = 1
_MAX_ROWS_ON_LOOP = 8  # More are replayed on a thread.


class LiveTable:
    def __init__(self, table: Table, store: Store, bots: BotPool) -> None:
        self.table = table
        self.present: frozenset[int] = frozenset()
        self.gone = False
        self.why_gone: Callable[[], RequestError] = no_table
        self.used = time.monotonic()
        self._store = store
        self._bots = bots
        self._lock = asyncio.Lock()
        self._subscribers: set[Subscriber] = set()
        self._remote_seats: frozenset[int] = frozenset()
        self._bot_task: asyncio.Task[None] | None = None
        self._hint: tuple[int, asyncio.Task[Hints]] | None = None
        self._start_bots()

    @property
    def busy(self) -> bool:
        return bool(self._subscribers) or self._lock.locked() or self._bot_task is not None

    async def change(self, step: Callable[[Table], Table]) -> Table:
        """Take one step, and commit it before anyone hears of it. An error changes nothing."""
        async with self._lock:
            while True:
                if self.gone:
                    raise self.why_gone()
                old = self.table
                try:
                    new = step(old)
                except RequestError:
                    if self._store.shared and await self._reload():
                        continue  # It was judged by a table that another process had moved on.
                    raise
                if new is old:
                    return old
                if await self._store.save(old, new):
                    self._set_table(new)
                    return new
                await self._reload()

    async def refresh(self, version: int = -1) -> None:
        """Read the table again, unless it has reached a version that was heard of."""
        async with self._lock:
            if not 0 <= version <= self.table.summary.version:
                await self._reload()

    async def hints(self, seat: int, coach: Coach) -> Hints:
        """Suggest moves. Asking again for the same position costs no more thinking."""
        table = self.table
        table.require_turn([seat])
        if not table.seating.hints:
            raise RequestError("hints_not_agreed", "Hints need everyone's consent.")
        number, view = table.summary.number, table.logged.game.view(seat)
        if self._hint is None or self._hint[0] != number:
            self._hint = number, asyncio.create_task(coach.hints(view, number))
        return await asyncio.shield(self._hint[1])

    def subscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.add(subscriber)
        if self.gone:
            subscriber.outbox.close(self.why_gone())
        elif not self._update_presence():
            subscriber.send_update(self.table, self.present)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.discard(subscriber)
        self.used = time.monotonic()
        self._update_presence()

    def local_seats(self) -> set[int]:
        return {seat for subscriber in self._subscribers for seat in subscriber.seats(self.table)}

    def set_remote_seats(self, seats: frozenset[int]) -> None:
        if seats != self._remote_seats:
            self._remote_seats = seats
            self._update_presence()

    def end(self, why: Callable[[], RequestError] = no_table) -> None:
        self.gone, self.why_gone = True, why
        for subscriber in list(self._subscribers):
            subscriber.outbox.close(why())

    def stop_bots(self) -> None:
        if self._bot_task is not None:
            self._bot_task.cancel()

    def _update_presence(self) -> bool:
        """Tell everyone if who is present has changed."""
        present = self._remote_seats | self.local_seats()
        changed, self.present = present != self.present, present
        if changed:
            self._publish()
        return changed

    def _publish(self) -> None:
        for subscriber in list(self._subscribers):
            subscriber.send_update(self.table, self.present)

    def _set_table(self, table: Table) -> None:
        seating_changed = table.seating is not self.table.seating
        self.table, self.used = table, time.monotonic()
        if not (seating_changed and self._update_presence()):
            self._publish()
        self._start_bots()

    async def _reload(self) -> bool:
        """Take in what other processes have done, and say whether they had done anything."""
        try:
            return await self._catch_up()
        except DamagedTableError:
            self.end(DamagedTableError)
            return True

    async def _catch_up(self) -> bool:
        old = self.table
        stored = await self._store.read(queries.read_table, old.summary.id, old.summary.number)
        if stored is None or stored.summary.version < old.summary.version:
            self.end()
            return True
        if stored.summary.version == old.summary.version:
            return False
        with reporting_damage():
            if len(stored.history) <= _MAX_ROWS_ON_LOOP:
                logged = apply_history(old.logged, stored.history)
            else:
                logged = await TABLE_THREADS.run(apply_history, old.logged, stored.history)
        self._set_table(Table(stored.summary, logged, old.history + stored.history))
        return True

    def _start_bots(self) -> None:
        if self._bot_task is None and self.table.summary.bot_to_move is not None:
            self._bot_task = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        try:
            while not self.gone and (bot := self.table.summary.bot_to_move) is not None:
                try:
                    await self._bot_move(bot)
                except RequestError:
                    await asyncio.sleep(_RETRY_SECONDS)
        except Exception:
            log.exception("A bot failed at a table of %s.", self.table.summary.game)
        finally:
            self._bot_task = None

    async def _bot_move(self, bot: str) -> None:
        asked = self.table
        move = await self._bots.choose(bot, asked.logged.game.view(asked.summary.to_move))

        def step(table: Table) -> Table:
            """Meanwhile a move may have been taken back, or made by another process's bot."""
            due = table.summary.number == asked.summary.number and table.summary.bot_to_move
            return table.with_move(move) if due else table

        await self.change(step)
