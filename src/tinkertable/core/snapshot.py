"""What a game and a view of it have in common: the state as it stands, and how to read it.

The functions at the end are how the rest of the package gets at what users may not.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from tinkertable.base.json import as_json
from tinkertable.core.moves import Move, list_legal
from tinkertable.jit.structs import Structs
from tinkertable.spec.hooks import PLAYER, BaseState
from tinkertable.spec.past import Note, Past, Start
from tinkertable.spec.referee import BY_CHANCE, EVENT, Log
from tinkertable.spec.variant import Variant


class Ending(NamedTuple):
    ranks: tuple[int, ...]
    written: dict[str, Any]  # the keys that a record needs for it


class Snapshot:
    __slots__ = (
        "_ending",
        "_length",
        "_log",
        "_notes",
        "_start",
        "_states",
        "_to_move",
        "_variant",
    )

    _variant: Variant
    _states: Structs[BaseState]
    _log: Log
    _length: int  # the rows of the log that are in use
    _to_move: int | None
    _start: Start | None
    _notes: tuple[Note, ...] | None  # None, unless this comes of a record with unknowns
    _ending: Ending | None  # None, unless the result is not the rules' alone

    @property
    def name(self) -> str:
        """Which game this is, such as "ingenious"."""
        return self._variant.name

    @property
    def players(self) -> int:
        return self._variant.players

    @property
    def options(self) -> dict[str, Any]:
        """Every option, as a record holds it."""
        return self._variant.written_options()

    @property
    def to_move(self) -> int | None:
        """The seat that must move, or None when the game is over."""
        return self._to_move

    @property
    def is_over(self) -> bool:
        return self._to_move is None

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score, were the game to end now."""
        return tuple(self._results()[0])

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's rank, were the game to end now. Two firsts are followed by a third."""
        return tuple(self._results()[1])

    def legal_moves(self) -> Sequence[Move]:
        return list_legal(self._variant, self._states, self._to_move is not None)

    def _results(self) -> list[list[int]]:
        scores, ranks = results_of(self._variant, self._states)
        return [scores, [*self._ending.ranks] if self._ending else ranks]

    def _end_with(self, ending: Ending | None) -> Self:
        if ending:
            self._ending, self._to_move = ending, None
        return self

    def _with_ending(self, record: dict[str, Any]) -> dict[str, Any]:
        return record | as_json(self._ending.written) if self._ending else record

    def _summary(self) -> str:
        turn = "over" if self.is_over else f"seat {self._to_move} to move"
        return f"{self.name}, {turn}, scores {self.scores}"


def variant_of(snapshot: Snapshot) -> Variant:
    return snapshot._variant


def states_of(snapshot: Snapshot) -> Structs[BaseState]:
    """Give the state, or a view's, in an array of one. Only read it."""
    return snapshot._states


def log_of(snapshot: Snapshot) -> Log:
    return snapshot._log[: snapshot._length]


def move_rows(snapshot: Snapshot) -> Log:
    """List where in the log each move is. Moves are the players' own: chance is not counted."""
    return np.flatnonzero(log_of(snapshot)[:, BY_CHANCE] == 0)


def count_moves(snapshot: Snapshot) -> int:
    return len(move_rows(snapshot))


def is_played_out(snapshot: Snapshot) -> bool:
    """Say whether the rules have ended a game, which shows secrets that a resignation does not."""
    return snapshot.is_over and snapshot._states[0].waiting != PLAYER


def past_of(snapshot: Snapshot) -> Past:
    return Past(snapshot._start, log_of(snapshot), snapshot._notes or ())


def as_start(snapshot: Snapshot) -> Start:
    """Give how things stand, as a position to begin from."""
    earlier = snapshot._start.events if snapshot._start else ()
    return Start(snapshot._states, (*earlier, *log_of(snapshot)[:, EVENT].tolist()))


def results_of(variant: Variant, states: Structs[BaseState]) -> list[list[int]]:
    """Give the scores and the ranks."""
    table: Any = np.empty((2, variant.players), np.int32)
    variant.results(states, variant.rules, table)
    rows: list[list[int]] = table.tolist()
    return rows
