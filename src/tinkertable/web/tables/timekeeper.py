"""The server's time. Clocks run on its uptime, so that nobody is charged while it is down."""

import asyncio
import time
from collections.abc import Callable

from tinkertable.core.registry import GAMES
from tinkertable.web.model.clock import Moment
from tinkertable.web.storage import queries, server
from tinkertable.web.storage.store import Store
from tinkertable.web.workers.warmup import Warmup

# While any clock runs, each process beats once a second. Longer than this with no beat from any
# was downtime, whether they were stopped or asleep, or the database was out of reach.
MAX_GAP_SECONDS = 3
_FRESH_SECONDS = 1.5  # for which a process can be sure, from its own beat, that there was none


class Timekeeper:
    def __init__(self, store: Store, warmup: Warmup, read: Callable[[], float] = time.time) -> None:
        self._store, self._warmup, self._read = store, warmup, read
        self._lock = asyncio.Lock()
        self._started = False
        with store.engine.connect() as connection:
            self._last = server.last_heartbeat(connection)

    @property
    def downtime(self) -> float:
        return self._last.downtime

    def now(self) -> Moment:
        """Give the time to show. With no recent beat, the uptime stands where the last left it."""
        wall = self._read()
        return Moment(
            wall, (wall if self._is_fresh(wall) else self._last.seen) - self._last.downtime
        )

    async def exact_now(self) -> Moment:
        """Give the time to charge a clock by."""
        if not self._is_fresh(self._read()):
            await self.beat(unless_fresh=True)
        return self.now()

    async def beat(self, *, unless_fresh: bool = False) -> None:
        async with self._lock:
            if unless_fresh and self._is_fresh(self._read()):
                return
            if not self._started:  # Until their games are compiled, nobody could move.
                for game in set(await self._store.read(queries.games_with_deadlines)) & {*GAMES}:
                    await self._warmup.wait_for(game)
            # A process that has a database to itself knows that it has just been down.
            gap = MAX_GAP_SECONDS if self._started or self._store.shared else 0
            self._last = await self._store.write(lambda c: server.beat(c, self._read(), gap))
            self._started = True

    def _is_fresh(self, wall: float) -> bool:
        return self._started and abs(wall - self._last.seen) <= _FRESH_SECONDS
