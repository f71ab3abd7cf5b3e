"""A user's bot in a game with people. If it fails, a built-in bot moves in its place."""

import math
import secrets
import time
from collections.abc import Callable, Sequence

from tinkertable.base.errors import OptionError, TinkertableError
from tinkertable.bots.builtin import new_bot
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move
from tinkertable.core.snapshot import variant_of
from tinkertable.runs.user_bots.host import BotProcess, ForfeitError
from tinkertable.runs.user_bots.spec import read_user_bot, short_name

OnError = Callable[[str, int, Exception], object]  # It gets the bot's name and its seat.

_PAUSE_SECONDS = 60  # after a hang or a crash, which is slow, so that games do not queue for more


class UserPlayer:
    """With a seed, it plays one seat of one game, which the substitute finishes after an error.

    With none, it serves any number of games, a move at a time, and is made afresh for each move.
    """

    def __init__(
        self, text: str, seconds: float, substitute: str, on_error: OnError, seed: int | None = None
    ) -> None:
        self.name, self._seed, self._on_error = short_name(text), seed, on_error
        self._substitute = new_bot(substitute, seed)
        self._process = BotProcess(read_user_bot(text), seconds)
        self._started, self._paused_until, self._last_error = False, 0.0, ""
        self.seconds = 0.0  # that its last move took, without loading the bot or the game
        self._process.load()

    def choose(self, view: View) -> Move:
        return self.own_move(view) or self._substitute.choose(view)

    def own_move(self, view: View) -> Move | None:
        """Give the user's bot's move, or None if it has failed."""
        seat = require_turn(view)
        if time.monotonic() >= self._paused_until:
            try:
                return self._choose(view, seat)
            except (ForfeitError, TinkertableError, OSError) as error:
                self._handle(error, seat)
        return None

    def close(self) -> None:
        self._process.close()

    def _choose(self, view: View, seat: int) -> Move:
        if not self._started:
            seed = secrets.randbits(32) if self._seed is None else self._seed
            self._process.start_game(variant_of(view), seat, seed)
            self._started = self._seed is not None
        started = time.perf_counter()
        move = self._process.choose(view)
        self.seconds = time.perf_counter() - started
        return move

    def _handle(self, error: Exception, seat: int) -> None:
        if self._seed is not None:
            self._paused_until = math.inf
        elif not self._process.is_loaded:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        if str(error) != self._last_error:
            self._on_error(self.name, seat, error)
        self._last_error = str(error)


def load_user_players(
    texts: Sequence[str], seconds: float, substitute: str, on_error: OnError
) -> dict[str, UserPlayer]:
    players: dict[str, UserPlayer] = {}
    for text in texts:
        if (name := short_name(text)) in players:
            raise OptionError("same_bot_name", "Two bots are called {name}.", name=name)
        players[name] = UserPlayer(text, seconds, substitute, on_error)
    return players
