"""The bots on offer, and the threads that they think on."""

import asyncio
from dataclasses import dataclass

from tinkertable.bots.catalogue import new_bot
from tinkertable.core.arguments import one_of
from tinkertable.core.view import View
from tinkertable.web.settings import Limits
from tinkertable.web.warming import in_background


@dataclass(frozen=True)
class Level:
    bot: str  # as `new_bot` reads it
    share: float = 0  # of the limit on thinking time; 0 for a bot that answers at once


# From the weakest. Tables store these names, so none may ever be dropped.
LEVELS = {"random": Level("random"), "greedy": Level("greedy"), "search": Level("search", 1)}
USUAL_LEVEL = "greedy"
HINTS_LEVEL = "search"


def level_name(name: object) -> str:
    return USUAL_LEVEL if name is None else one_of("unknown_bot", "a bot", name, LEVELS)


class Thinkers:
    def __init__(self, limits: Limits) -> None:
        self._seconds = limits.bot_seconds
        # Apart, so that a bot that answers at once never queues behind one that thinks.
        self._slow = asyncio.Semaphore(limits.thinking_bots)
        self._quick = asyncio.Semaphore(2)

    async def choose(self, name: str, view: View) -> str:
        level = LEVELS[name]
        budget = {"seconds": level.share * self._seconds} if level.share else {}
        async with self._slow if level.share else self._quick:
            return await in_background(lambda: str(new_bot(level.bot, None, **budget).choose(view)))
