"""One game after another, each with luck of its own: what PettingZoo and Gymnasium both run."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.base.errors import IllegalMoveError, TinkertableError
from tinkertable.core.game import Game, lock_of, start_game
from tinkertable.core.moves import Move
from tinkertable.core.snapshot import states_of
from tinkertable.envs.encoder import Codebook
from tinkertable.envs.kernels import FORFEIT
from tinkertable.jit.random import derive_key, splitmix


def run_key(seed: int | None) -> int:
    """Give the key from which each game of a run takes its own, by its number."""
    return derive_key(seed, "environment")


def reset_needed() -> TinkertableError:
    return TinkertableError("reset_needed", "No game is in play. Call reset() first.")


class Episodes:
    def __init__(self, book: Codebook) -> None:
        self._book = book
        self._game: Game | None = None
        self._run = self._begun = 0
        self._offender: int | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise reset_needed()
        return self._game

    @property
    def to_move(self) -> int | None:
        return self.game.to_move if self._offender is None else None

    def begin(self, seed: int | None) -> None:
        """Start the run's next game, or with a seed a new run.

        With no seed the key is not drawn before the first game, so that the copies which a
        library makes of a new environment do not all play the same games.
        """
        if seed is not None or self._game is None:
            self._run, self._begun = run_key(seed), 0
        self._game = start_game(self._book.variant, splitmix(self._run, self._begun))
        self._begun += 1
        self._offender = None

    def act(self, action: object) -> None:
        """Make the mover's move. One that breaks a rule forfeits the game."""
        game = self.game
        move = Move(self._book.variant, self._book.event(action))
        try:
            game.play(move)
        except IllegalMoveError:
            self._offender = game.to_move

    def observation(self, seat: int) -> NDArray[np.uint8]:
        with lock_of(game := self.game):
            return self._book.observation(states_of(game), seat)

    def mask(self, seat: int) -> NDArray[np.int8]:
        with lock_of(game := self.game):
            to_move = seat == game.to_move and self._offender is None
            return self._book.mask(states_of(game), to_move)

    def results(self) -> list[tuple[float, dict[str, Any]]]:
        """Give each seat's reward and info, once the game has ended."""
        game = self.game
        if self._offender is not None:
            return [
                (FORFEIT if seat == self._offender else 0.0, {"illegal_action": True})
                for seat in range(game.players)
            ]
        with lock_of(game):
            rows = zip(self._book.rewards(states_of(game)), game.scores, game.ranks, strict=True)
        return [(reward, {"score": score, "rank": rank}) for reward, score, rank in rows]
