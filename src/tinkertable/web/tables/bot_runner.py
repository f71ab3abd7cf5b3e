"""Makes the bots' moves at one table."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from tinkertable.web.errors import RequestError
from tinkertable.web.model.endings import bot_move
from tinkertable.web.model.table import Table
from tinkertable.web.workers.bots import BotPool
from tinkertable.web.workers.queue import Priority

log = logging.getLogger("tinkertable.web")

_RETRY_SECONDS = 1


class ChangingTable(Protocol):
    table: Table

    def priority(self) -> Priority: ...
    async def change(self, step: Callable[[Table], Table]) -> Table: ...


class BotRunner:
    def __init__(self, live: ChangingTable, pool: BotPool) -> None:
        self._live = live
        self._pool = pool
        self._task: asyncio.Task[None] | None = None
        self._thinking_about: Table | None = None
        self._failing: set[int] = set()  # seats whose last move was a substitute's

    @property
    def running(self) -> bool:
        return self._task is not None

    def follow(self, table: Table) -> None:
        """Start if a bot is to move, and drop a move that is no longer needed."""
        if self._thinking_about is not None and not _is_still_due(self._thinking_about, table):
            self.stop()
        if self._task is None and table.summary.bot_to_move is not None:
            self._task = asyncio.create_task(self._run())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = self._thinking_about = None

    async def _run(self) -> None:
        try:
            while (bot := self._live.table.summary.bot_to_move) is not None:
                try:
                    await self._move(bot)
                except RequestError:  # The queue or the database is busy.
                    await asyncio.sleep(_RETRY_SECONDS)
        except Exception:
            log.exception("A bot failed at a table of %s.", self._live.table.summary.game)
        self._task = self._thinking_about = None

    async def _move(self, bot: str) -> None:
        asked = self._thinking_about = self._live.table
        seat = asked.require_playing()
        view, pace, left = (
            asked.logged.game.view(seat),
            asked.seating.pace,
            asked.summary.left_to_mover,
        )
        limit = None if pace is None or left is None else pace.bot_seconds(left)
        chosen = await self._pool.choose(bot, view, self._live.priority, limit)
        self._thinking_about = None

        def step(table: Table) -> Table:
            if not _is_still_due(asked, table):
                return table
            if chosen.by_substitute and seat not in self._failing:
                table = table.with_notice("bot_failed", seat, seat)
            return bot_move(table, chosen.move, chosen.seconds)

        await self._live.change(step)
        self._failing = self._failing - {seat} | ({seat} if chosen.by_substitute else set())


def _is_still_due(asked: Table, table: Table) -> bool:
    """Meanwhile a move may have been taken back, or made by a person or another process's bot."""
    return table.summary.number == asked.summary.number and table.summary.bot_to_move is not None
