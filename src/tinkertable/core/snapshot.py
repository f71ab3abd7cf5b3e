"""What a game and a view of it have in common: the state as it stands, and how to read it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tinkertable.core.moves import Move, list_legal
from tinkertable.jit.structs import Structs
from tinkertable.spec.hooks import BaseState
from tinkertable.spec.variant import Variant


class Snapshot:
    __slots__ = ("_states", "_to_move", "_variant")

    _variant: Variant
    _states: Structs[BaseState]
    _to_move: int | None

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
        table: Any = np.empty((2, self.players), np.int32)
        self._variant.results(self._states, self._variant.rules, table)
        rows: list[list[int]] = table.tolist()
        return rows

    def _summary(self) -> str:
        turn = "over" if self.is_over else f"seat {self._to_move} to move"
        return f"{self.name}, {turn}, scores {self.scores}"
