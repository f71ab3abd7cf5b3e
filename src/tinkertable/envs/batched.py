"""Thousands of games, stepped by one compiled call on NumPy arrays."""

import copy
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.validation import whole_number
from tinkertable.envs import kernels
from tinkertable.envs.encoder import Encoder
from tinkertable.envs.episodes import reset_needed, run_key
from tinkertable.envs.masks import MaskPool
from tinkertable.envs.opponents import Opponents
from tinkertable.jit.random import Stream, derive_key
from tinkertable.jit.structs import dtype_of, new_structs
from tinkertable.spec.encoding import Scratch

MAX_GAMES = 100_000


class Step(NamedTuple):
    """A row for each game. Where one is `done`, the first three are already its successor's."""

    observations: NDArray[np.uint8]  # games x entries, as the seat to move sees it
    masks: NDArray[np.bool_]  # games x actions; read-only
    seats: NDArray[np.int32]  # who is to move
    rewards: NDArray[np.float32]  # games x players; 0 unless done
    scores: NDArray[np.int32]  # games x players; 0 unless it was played to its end
    done: NDArray[np.bool_]
    illegal: NDArray[np.bool_]  # whether an illegal action is what ended it


class BatchedEnv:
    """Make one with `batched_env`. A step's arrays never change, so they can be kept."""

    _opponents: Opponents | None = None

    def __init__(
        self, encoder: Encoder, games: int, *, opponent: object = None, seat: int | None = None
    ) -> None:
        self.encoder = encoder
        self._games = whole_number("games", games, range(1, MAX_GAMES + 1))
        if opponent is not None:
            self._opponents = Opponents(encoder._book.variant, self._games, opponent, seat)
        elif seat is not None:
            raise OptionError("seat_needs_opponent", "seat needs an opponent for the other seats.")
        self._run: int | None = None
        self._states: Any = new_structs(encoder._book.variant.state_struct, self._games)
        self._streams: Any = new_structs(Stream, self._games + 1)  # The last is for random actions.
        self._upcoming = np.arange(self._games, dtype=np.int64)
        self._masks = MaskPool(self._games, len(encoder._book.events))
        self._lock = threading.Lock()  # Kernels change the games in place, without the GIL.

    @property
    def games(self) -> int:
        return self._games

    @property
    def players(self) -> int:
        return self.encoder._book.variant.players

    def reset(self, seed: int | None = None) -> Step:
        """Start every game afresh: the run's next games, or with a seed those of a new run."""
        with self._lock:
            if seed is not None or self._run is None:
                self._run = run_key(seed)
                self._upcoming[:] = range(self._games)
                self._streams[-1] = derive_key(self._run, "random actions"), 0
            return self._advance(np.empty(0, np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """Make one move in every game, let any opponents reply, and replace games that end."""
        with self._lock:
            self._require_games()
            return self._advance(self.encoder._book.events[self._checked(actions)])

    def random_actions(self) -> NDArray[np.int64]:
        """Choose a legal action in every game, as the bot `random` would."""
        book, events = self.encoder._book, np.empty(self._games, np.int64)
        kernel: Any = book.variant.entry(kernels.random_moves)
        with self._lock:
            self._require_games()
            kernel(self._states, book.variant.rules, self._streams[-1:], events)
        return book.actions[events]

    def _require_games(self) -> None:
        if self._run is None:
            raise reset_needed()

    def _checked(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        try:
            array = np.asarray(actions)
        except ValueError:  # Its rows are of unlike lengths.
            array = np.asarray(actions, object)
        if array.shape != (self._games,) or array.dtype.kind not in "iu":
            raise OptionError(
                "bad_actions",
                "Give {games:,} whole numbers, one for each game, not {kind} of shape {shape}.",
                games=self._games,
                kind=array.dtype,
                shape=array.shape,
            )
        count = len(self.encoder._book.events)
        if int(array.min()) < 0 or int(array.max()) >= count:
            game = next(at for at, each in enumerate(array.tolist()) if not 0 <= each < count)
            raise OptionError(
                "no_such_action",
                "Actions go from 0 to {most:,}, and that for game {game} is {value}.",
                most=count - 1,
                game=game,
                value=quoted(array.item(game)),
            )
        return array

    def _advance(self, events: NDArray[np.int64]) -> Step:
        book, games, masks = self.encoder._book, self._games, self._masks.spare()
        step = Step(
            observations=np.empty((games, len(book.highest)), np.uint8),
            masks=masks.lend(),
            seats=np.empty(games, np.int32),
            rewards=np.zeros((games, self.players), np.float32),
            scores=np.zeros((games, self.players), np.int32),
            done=np.zeros(games, np.bool_),
            illegal=np.zeros(games, np.bool_),
        )
        bots = self._opponents
        kernel: Any = book.entry(kernels.step_games, *bots.hooks if bots else ())
        arguments = (
            self._states,
            book.variant.rules,
            book.encoding.layouts,
            self._streams,
            self._upcoming,
            self._run,
            events,
            new_structs(book.variant.state_struct),
            new_structs(Scratch),
            masks.marks,
            (step.observations, masks.cells, *step[2:]),
            bots.seating if bots else 0,
        )
        at_once = bots.games_in_a_slice if bots else games
        run, self._run = self._run, None  # A step that is interrupted leaves it needing a reset.
        for first in range(0, games, at_once):
            kernel(*arguments, first, min(first + at_once, games))
        self._run = run
        return step

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return {
                **vars(self),
                "_lock": None,
                "_masks": copy.copy(self._masks),
                "_opponents": copy.copy(self._opponents),
                "_states": self._states.tobytes(),
                "_streams": self._streams.tobytes(),
                "_upcoming": self._upcoming.copy(),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())
        layout = self.encoder._book.variant.state_struct
        self._states = np.frombuffer(bytearray(state["_states"]), dtype_of(layout))
        self._streams = np.frombuffer(bytearray(state["_streams"]), dtype_of(Stream))

    def __repr__(self) -> str:
        name = self.encoder._book.variant.name
        return f"<BatchedEnv of {self._games:,} games of {name} for {self.players}>"
