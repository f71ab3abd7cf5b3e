"""A table in memory: it takes changes one at a time, tells its subscribers, and runs its bots."""

import asyncio
import math
import time
from collections.abc import Callable

from tinkertable.web.errors import DamagedTableError, RequestError, no_table
from tinkertable.web.model.endings import pass_deadline
from tinkertable.web.model.table import Table, apply_history
from tinkertable.web.storage import queries
from tinkertable.web.storage.damage import reporting_damage
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.bot_runner import BotRunner
from tinkertable.web.tables.subscribers import Subscriber, Update
from tinkertable.web.tables.timekeeper import Timekeeper
from tinkertable.web.workers.bots import BotPool
from tinkertable.web.workers.coach import Coach, Hints
from tinkertable.web.workers.queue import Priority
from tinkertable.web.workers.threads import TABLE_THREADS

_ATTENTION_SECONDS = 30
_MAX_ROWS_ON_LOOP = 8  # More are replayed on a thread.


class LiveTable:
    def __init__(self, table: Table, store: Store, bots: BotPool, timekeeper: Timekeeper) -> None:
        self.table = table
        self.present: frozenset[int] = frozenset()
        self.gone = False
        self.why_gone: Callable[[], RequestError] = no_table
        self.used = time.monotonic()
        self.asked = -math.inf  # when a request last came, as from a program that has no socket
        self._store = store
        self._time = timekeeper
        self.bots = BotRunner(self, bots)
        self._lock = asyncio.Lock()
        self._subscribers: set[Subscriber] = set()
        self._remote_seats: frozenset[int] = frozenset()
        self._hints: Hints | None = None
        self._hint_lock = asyncio.Lock()
        self.bots.follow(table)

    @property
    def busy(self) -> bool:
        return bool(self._subscribers) or self._lock.locked() or self.bots.running

    def priority(self) -> Priority:
        """Say who is waiting for this table's bots."""
        asked = time.monotonic() - self.asked < _ATTENTION_SECONDS
        if self.present or (asked and any(seat.can_answer for seat in self.table.seating.seats)):
            return Priority.PLAYER
        return Priority.SPECTATOR if asked or self._subscribers else Priority.NOBODY

    async def change(self, step: Callable[[Table], Table]) -> Table:
        """Take one step, and commit it before anyone hears of it. An error changes nothing.

        A deadline that has passed comes first, so the step is judged by what that leaves.
        """
        async with self._lock:
            while True:
                timed = self.table.summary.clock and not self.table.summary.over
                now = await self._time.exact_now() if timed else self._time.now()
                if self.gone:
                    raise self.why_gone()
                old = self.table.at(now)
                overdue = (new := pass_deadline(old)) is not old
                try:
                    new = new if overdue else step(old)
                except RequestError:
                    if self._store.shared and await self._reload():
                        continue  # It was judged by a table that another process had moved on.
                    raise
                if new is old:
                    return old
                if not await self._store.save(old, new):
                    await self._reload()
                    continue
                self._set_table(new)
                if not overdue:
                    return new

    def current(self) -> Table:
        """Give the table with the time now, to show its clocks by."""
        return self.table.at(self._time.now())

    async def refresh(self, version: int = -1) -> None:
        """Read the table again, unless it has reached a version that was heard of."""
        async with self._lock:
            if not 0 <= version <= self.table.summary.version:
                await self._reload()

    async def hints(self, seat: int, coach: Coach) -> Hints:
        """Suggest moves. Asking again for the same position costs no more thinking."""
        async with self._hint_lock:
            table = self.table
            table.require_turn([seat])
            table.seating.require_unrated()
            if not table.seating.hints:
                raise RequestError("hints_not_agreed", "Hints need everyone's consent.")
            if self._hints is None or self._hints["number"] != table.summary.number:
                self._hints = await coach.hints(table.logged.game.view(seat), table.summary.number)
            return self._hints

    def subscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.add(subscriber)
        if self.gone:
            subscriber.outbox.close(self.why_gone())
        elif not self._update_presence():
            subscriber.send_update(Update(self.current(), self.present))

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
        self.bots.stop()
        for subscriber in list(self._subscribers):
            subscriber.outbox.close(why())

    def _update_presence(self) -> bool:
        """Tell everyone if who is present has changed."""
        present = self._remote_seats | self.local_seats()
        changed, self.present = present != self.present, present
        if changed:
            self.publish()
        return changed

    def publish(self) -> None:
        update = Update(self.current(), self.present)
        for subscriber in list(self._subscribers):
            subscriber.send_update(update)

    def _set_table(self, table: Table) -> None:
        seating_changed = table.seating is not self.table.seating
        self.table, self.used = table, time.monotonic()
        if not (seating_changed and self._update_presence()):
            self.publish()
        if not self.gone:
            self.bots.follow(table)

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
        self._set_table(Table(stored.summary, logged, old.history + stored.history, old.now))
        return True
