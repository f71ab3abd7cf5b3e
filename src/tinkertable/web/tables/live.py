"""A table in memory: it takes changes one at a time, tells its watchers, and runs its bots."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, Protocol

from tinkertable.web.errors import RequestError, no_table
from tinkertable.web.model.table import Table, caught_up
from tinkertable.web.storage import queries
from tinkertable.web.storage.store import Store
from tinkertable.web.workers.bots import Thinkers
from tinkertable.web.workers.coach import Coach

log = logging.getLogger("tinkertable.web")

_RETRY_SECONDS = 1
_QUICK_REPLAY = 8  # events; more are replayed on a thread


class Watcher(Protocol):
    def seats(self, table: Table) -> list[int]: ...
    def show(self, table: Table, present: frozenset[int]) -> None: ...
    def dismiss(self, error: RequestError) -> None: ...


class LiveTable:
    def __init__(self, table: Table, store: Store, thinkers: Thinkers) -> None:
        self.table = table
        self.present: frozenset[int] = frozenset()
        self.gone = False
        self.used = time.monotonic()
        self._store = store
        self._thinkers = thinkers
        self._lock = asyncio.Lock()
        self._watchers: set[Watcher] = set()
        self._elsewhere: frozenset[int] = frozenset()
        self._bots: asyncio.Task[None] | None = None
        self._hint: tuple[int, asyncio.Task[list[dict[str, Any]]]] | None = None
        self._wake_bots()

    @property
    def busy(self) -> bool:
        return bool(self._watchers) or self._lock.locked() or self._bots is not None

    async def change(self, step: Callable[[Table], Table]) -> Table:
        """Take one step, and commit it before anyone hears of it. A refusal changes nothing."""
        async with self._lock:
            while True:
                if self.gone:
                    raise no_table()
                old = self.table
                try:
                    new = step(old)
                except RequestError:
                    if self._store.shared and await self._catch_up():
                        continue  # It was judged by a table that another process had moved on.
                    raise
                if new is old:
                    return old
                if await self._store.save(old, new):
                    self._become(new)
                    return new
                await self._catch_up()

    async def refresh(self, version: int = -1) -> None:
        """Read the table again, unless it has reached a version that was heard of."""
        async with self._lock:
            if not 0 <= version <= self.table.cover.version:
                await self._catch_up()

    async def hints(self, seat: int, coach: Coach) -> tuple[int, list[dict[str, Any]]]:
        """Suggest moves. Asking again for the same position costs no more thinking."""
        table = self.table
        table.require_turn([seat])
        if not table.seating.hints:
            raise RequestError("hints_not_agreed", "Hints need everyone's consent.")
        if self._hint is None or self._hint[0] != table.cover.number:
            thought = coach.hints(table.match.game.view(seat))
            self._hint = table.cover.number, asyncio.create_task(thought)
        number, hints = self._hint
        return number, await asyncio.shield(hints)

    def watch(self, watcher: Watcher) -> None:
        self._watchers.add(watcher)
        if self.gone:
            watcher.dismiss(no_table())
        elif not self._recount():
            watcher.show(self.table, self.present)

    def unwatch(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)
        self.used = time.monotonic()
        self._recount()

    def seats_here(self) -> set[int]:
        return {seat for watcher in self._watchers for seat in watcher.seats(self.table)}

    def seen_elsewhere(self, seats: frozenset[int]) -> None:
        if seats != self._elsewhere:
            self._elsewhere = seats
            self._recount()

    def end(self) -> None:
        self.gone = True
        for watcher in list(self._watchers):
            watcher.dismiss(no_table())

    def stop_bots(self) -> None:
        if self._bots is not None:
            self._bots.cancel()

    def _recount(self) -> bool:
        """Tell everyone if who is present has changed."""
        present = self._elsewhere | self.seats_here()
        changed, self.present = present != self.present, present
        if changed:
            self._publish()
        return changed

    def _publish(self) -> None:
        for watcher in list(self._watchers):
            watcher.show(self.table, self.present)

    def _become(self, table: Table) -> None:
        reseated = table.seating is not self.table.seating
        self.table, self.used = table, time.monotonic()
        if not (reseated and self._recount()):
            self._publish()
        self._wake_bots()

    async def _catch_up(self) -> bool:
        """Take in what other processes have done, and say whether they had done anything."""
        old = self.table
        stored = await self._store.read(queries.read_table, old.cover.id, old.cover.number)
        if stored is None or stored.cover.version < old.cover.version:
            self.end()
            return True
        if stored.cover.version == old.cover.version:
            return False
        if len(stored.events) <= _QUICK_REPLAY:
            match = caught_up(old.match, stored.events)
        else:
            match = await asyncio.to_thread(caught_up, old.match, stored.events)
        self._become(Table(stored.cover, match, old.events + stored.events))
        return True

    def _wake_bots(self) -> None:
        if self._bots is None and self.table.cover.bot_to_move is not None:
            self._bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        try:
            while not self.gone and (level := self.table.cover.bot_to_move) is not None:
                try:
                    await self._bot_move(level)
                except RequestError:
                    await asyncio.sleep(_RETRY_SECONDS)
        except Exception:
            log.exception("A bot failed at a table of %s.", self.table.cover.game)
        finally:
            self._bots = None

    async def _bot_move(self, level: str) -> None:
        asked = self.table
        move = await self._thinkers.choose(level, asked.match.game.view(asked.cover.to_move))

        def step(table: Table) -> Table:
            """Meanwhile a move may have been taken back, or made by another process's bot."""
            due = table.cover.number == asked.cover.number and table.cover.bot_to_move
            return table.played(move) if due else table

        await self.change(step)
