"""The bots on offer, and the queues in which they and the coach think."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tinkertable.base.validation import one_of
from tinkertable.bots import builtin
from tinkertable.core.game import View
from tinkertable.runs.user_bots.player import load_user_players
from tinkertable.web.settings import Limits
from tinkertable.web.workers.queue import FairQueue, Priority

log = logging.getLogger("tinkertable.web")

# In the order in which people see them. Tables store these names, so none may ever be dropped.
BUILTIN_BOTS = (*builtin.LEVELS, "random", "greedy", "search")
SLOW_BOTS = ("master", "search")  # The others answer at once.
DEFAULT_BOT = "beginner"
DEFAULT_SUBSTITUTE = "club"


def _warn(name: str, seat: int, error: Exception) -> None:
    log.warning("A built-in bot moves for %s, which failed: %s", name, error)


class BotMove(NamedTuple):
    move: str
    by_substitute: bool  # for a user's bot that failed, or is no longer offered


class BotPool:
    def __init__(self, limits: Limits, user_bots: Sequence[str] = ()) -> None:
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

    async def choose(self, name: str, view: View, priority: Callable[[], Priority]) -> BotMove:
        if name in self._user_players:
            own_move = self._user_players[name].own_move
            if move := await self._own_queues[name].run(own_move, view, priority=priority):
                return BotMove(str(move), False)
        by_substitute = name not in BUILTIN_BOTS
        name = DEFAULT_SUBSTITUTE if by_substitute else name
        budget = {"seconds": self._seconds} if name == "search" else {}  # A level has its own.
        queue = self.thinking if name in SLOW_BOTS else self._quick
        move = await queue.run(
            lambda: builtin.new_bot(name, None, **budget).choose(view), priority=priority
        )
        return BotMove(str(move), by_substitute)
