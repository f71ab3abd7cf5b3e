"""A user's bot, seen from outside its process: whatever it does there costs one game at most."""

from collections.abc import Callable
from typing import Any, TypeVar

from tinkertable.base.errors import TinkertableError, quoted
from tinkertable.base.text import printable
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, read_move
from tinkertable.core.position_text import write_start
from tinkertable.core.snapshot import past_of, states_of, variant_of
from tinkertable.runs.process import ChildEndedError, ChildProcess
from tinkertable.runs.user_bots import worker
from tinkertable.runs.user_bots.spec import UserBotSpec, cannot_load
from tinkertable.runs.user_bots.worker import Failure
from tinkertable.spec.variant import Variant

Answer = TypeVar("Answer")

DEFAULT_MOVE_SECONDS = 10.0
LOADING_SECONDS = 120


class ForfeitError(Exception):
    """`kind` is "raised", "timeout", "exited" or "illegal"; the message is the reason."""

    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(printable(reason, 300))
        self.kind = kind


class BotProcess:
    """One process for one bot, started again whenever the bot has ended it or hung."""

    def __init__(self, bot: UserBotSpec, move_seconds: float = DEFAULT_MOVE_SECONDS) -> None:
        self._bot, self._move_seconds = bot, move_seconds
        self._child: ChildProcess | None = None
        self._variant: Variant | None = None
        self.digest = ""  # of the bot's file, once it is loaded

    @property
    def is_loaded(self) -> bool:
        return self._child is not None and not self._child.closed

    def load(self) -> None:
        """Have the bot imported, or refuse with the cause."""
        if not self.is_loaded:
            # Sets of text must keep their order from run to run.
            self._child, self._variant = ChildProcess({"PYTHONHASHSEED": "0"}), None
            self.digest = self._call_setup(worker.load, self._bot)

    def start_game(self, variant: Variant, seat: int, seed: int) -> None:
        self.load()
        if self._variant is not variant:
            self._call_setup(worker.prepare, variant)
            self._variant = variant
        self._call_bot(worker.start_game, seat, seed % 2**32)

    def choose(self, view: View) -> Move:
        """Give a legal move, or raise ForfeitError."""
        states: Any = states_of(view)
        start, log, _ = past_of(view)
        position = start and write_start(variant_of(view), start)
        text = self._call_bot(worker.choose, require_turn(view), states.tobytes(), log, position)
        try:
            move = read_move(variant_of(view), text)
            if move not in view.legal_moves():
                view.sample(0).play(move)  # to be told which rule it breaks
        except TinkertableError as error:
            raise ForfeitError("illegal", f"played {quoted(text)}: {error}") from None
        return move

    def close(self) -> None:
        if self._child:
            self._child.close()

    def _call_setup(self, function: Callable[..., Answer], argument: object) -> Answer:
        assert self._child
        try:
            return self._child.call(function, argument, seconds=LOADING_SECONDS)
        except TimeoutError:
            raise cannot_load(self._bot.name, f"it took over {LOADING_SECONDS} seconds.") from None
        except ChildEndedError as error:
            raise cannot_load(self._bot.name, f"its process {error}.") from None
        except TinkertableError:
            self.close()
            raise

    def _call_bot(self, function: Callable[..., Answer | Failure], *arguments: object) -> Answer:
        assert self._child
        try:
            answer = self._child.call(function, *arguments, seconds=self._move_seconds)
        except TimeoutError:
            raise ForfeitError("timeout", f"took over {self._move_seconds:g} s") from None
        except ChildEndedError as error:
            raise ForfeitError("exited", f"its process {error}") from None
        except RuntimeError as error:  # Even describing the bot's error failed.
            raise ForfeitError("raised", str(error).splitlines()[-1]) from None
        if isinstance(answer, Failure):
            raise ForfeitError(answer.kind, answer.reason)
        return answer
