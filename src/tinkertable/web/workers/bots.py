"""The bots on offer, and the queues in which they and the coach think."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tinkertable.base.validation import one_of
from tinkertable.bots import builtin
from tinkertable.core.game import View
from tinkertable.runs.user_bots.player import load_user_players
from tinkertable.web.model.seating import DEFAULT_SUBSTITUTE
from tinkertable.web.settings import Limits
from tinkertable.web.workers.queue import FairQueue, Priority

log = logging.getLogger("tinkertable.web")

# In the order in which people see them. Tables store these names, so none may ever be dropped.
BUILTIN_BOTS = (*builtin.LEVELS, "random", "greedy", "search")
SLOW_BOTS = ("master", "search")  # The others answer at once.
DEFAULT_BOT = "beginner"

_MASTER_SECONDS = 0.75  # that its usual budget of nodes takes, or twice as long on a slow machine
_MIN_SECONDS = 0.001


def _warn(name: str, seat: int, error: Exception) -> None:
    log.warning("A built-in bot moves for %s, which failed: %s", name, error)


class BotMove(NamedTuple):
    move: str
    by_substitute: bool  # for a user's bot that failed, or is no longer offered
    seconds: float  # for which it thought, not counting the queue


class BotPool:
    def __init__(
        self,
        limits: Limits,
        user_bots: Sequence[str] = (),
        compiled: Callable[[], bool] = lambda: True,
    ) -> None:
        self._compiled = compiled
        # Only whoever starts the server can name a user's bot. Each has one process for all tables.
        self._user_players = load_user_players(
            user_bots, limits.own_bot_seconds, DEFAULT_SUBSTITUTE, _warn
        )
        self._own_queues = {name: FairQueue(1, spare=0) for name in self._user_players}
        self.names = (*BUILTIN_BOTS, *self._user_players)
        self._seconds = limits.bot_seconds
        # Apart, so that a bot that answers at once never queues behind one that thinks.
        self.thinking = FairQueue(limits.thinking_bots)
        self._quick = FairQueue(2)

    def find(self, name: object, what: str = "a bot", *others: str) -> str:
        """Match a name from a request with those on offer. It is never taken for a file."""
        if isinstance(name, str) and name in self._user_players:
            return name
        return one_of("unknown_bot", what, name, [*others, *self.names])

    def substitute(self, name: object) -> str:
        """Give the bot that is to play a person's seat."""
        return DEFAULT_SUBSTITUTE if name is None else self.find(name)

    async def choose(
        self, name: str, view: View, priority: Callable[[], Priority], limit: float | None = None
    ) -> BotMove:
        """A built-in bot keeps within the `limit` in seconds that its clock sets."""
        if name in self._user_players:
            player = self._user_players[name]
            move, seconds = await self._own_queues[name].run(
                lambda: (player.own_move(view), player.seconds), priority=priority
            )
            if move:
                return BotMove(str(move), False, seconds)
        by_substitute = name not in BUILTIN_BOTS
        name, most = (
            DEFAULT_SUBSTITUTE if by_substitute else name,
            math.inf if limit is None else limit,
        )
        queue = self.thinking if name in SLOW_BOTS else self._quick

        def think() -> BotMove:
            # The thread's own time leaves out its waits for a core, and the machine's sleep.
            compiled, started = self._compiled(), time.thread_time()
            move = builtin.new_bot(name, None, **self._budget(name, most)).choose(view)
            seconds = min(time.thread_time() - started, most) if compiled else 0
            return BotMove(str(move), by_substitute, seconds)

        return await queue.run(think, priority=priority)

    def _budget(self, name: str, most: float) -> dict[str, float]:
        """A level has its own budget, and only that of `master` can be more than a clock allows."""
        if name == "search":
            return {"seconds": max(min(self._seconds, most), _MIN_SECONDS)}
        if name == "master" and most < 2 * _MASTER_SECONDS:
            return {"seconds": max(min(_MASTER_SECONDS, most), _MIN_SECONDS)}
        return {}
