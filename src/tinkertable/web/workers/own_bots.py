"""Users' own bots at the table. Only whoever starts the server can name one."""

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence

from tinkertable.base.errors import OptionError, TinkertableError
from tinkertable.core.game import View, require_turn
from tinkertable.core.snapshot import variant_of
from tinkertable.runs.user_bots.host import BotProcess, ForfeitError
from tinkertable.runs.user_bots.spec import read_user_bot, short_name
from tinkertable.web.workers.threads import ThreadPool

log = logging.getLogger("tinkertable.web")

_REST_SECONDS = 60  # after a fault that is slow to come, so that tables do not queue for more


class OwnPlayer:
    """One process for all tables. The bot is made afresh for each move, as built-in ones are."""

    def __init__(self, text: str, seconds: float) -> None:
        self.name = short_name(text)
        self._process = BotProcess(read_user_bot(text), seconds)
        self._queue = asyncio.Lock()
        self._thread = ThreadPool(1)
        self._rests_until = 0.0
        self._last_fault = ""
        self._process.load()

    async def choose(self, view: View) -> str | None:
        """Give the bot's move, or None if it has failed to make one."""
        async with self._queue:
            if time.monotonic() < self._rests_until:
                return None
            try:
                return await self._thread.run(self._move, view)
            except (ForfeitError, TinkertableError, OSError) as error:
                self._note(error)
                return None

    def _move(self, view: View) -> str:
        self._process.start_game(variant_of(view), require_turn(view), secrets.randbits(32))
        return str(self._process.choose(view))

    def _note(self, error: Exception) -> None:
        if not self._process.is_loaded:
            self._rests_until = time.monotonic() + _REST_SECONDS
        if str(error) != self._last_fault:
            log.warning("A built-in bot moves for %s, which failed: %s", self.name, error)
        self._last_fault = str(error)


def load_own_players(texts: Sequence[str], seconds: float) -> dict[str, OwnPlayer]:
    players: dict[str, OwnPlayer] = {}
    for text in texts:
        if short_name(text) in players:
            raise OptionError("same_bot_name", "Two bots are called {name}.", name=short_name(text))
        players[short_name(text)] = OwnPlayer(text, seconds)
    return players
