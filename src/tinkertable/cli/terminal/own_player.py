"""A user's own bot in a seat at the terminal. If it fails, a built-in one finishes the game."""

from collections.abc import Callable

from tinkertable.bots.builtin import new_bot
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move
from tinkertable.core.snapshot import variant_of
from tinkertable.runs.user_bots.host import BotProcess, ForfeitError
from tinkertable.runs.user_bots.spec import read_user_bot

STAND_IN = "greedy"
MOVE_SECONDS = 60


class OwnPlayer:
    def __init__(self, text: str, seed: int, tell: Callable[[str], None]) -> None:
        self._process = BotProcess(read_user_bot(text), MOVE_SECONDS)
        self._seed, self._tell = seed, tell
        self._choose: Callable[[View], Move] = self._first_move
        self._process.load()

    def choose(self, view: View) -> Move:
        try:
            return self._choose(view)
        except ForfeitError as error:
            self._tell(f"The bot in seat {view.seat} failed, so {STAND_IN} plays on: {error}")
            self._choose = new_bot(STAND_IN, self._seed).choose
            return self._choose(view)

    def close(self) -> None:
        self._process.close()

    def _first_move(self, view: View) -> Move:
        self._process.start_game(variant_of(view), require_turn(view), self._seed)
        self._choose = self._process.choose
        return self._choose(view)
