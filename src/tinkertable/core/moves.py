"""Moves, and the lazy sequence of those that are legal."""

import threading
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np

from tinkertable.base.errors import TinkertableError
from tinkertable.jit.structs import Structs
from tinkertable.spec.hooks import MAX_MOVES, BaseState
from tinkertable.spec.variant import Variant


class Move:
    """A player's move. `str(move)` is its notation, and moves that read alike are equal."""

    __slots__ = ("_event", "_variant")

    def __init__(self, variant: Variant, event: int) -> None:
        self._variant = variant
        self._event = event

    def __str__(self) -> str:
        return self._variant.write(self._event)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        if self._variant is other._variant:
            return self._event == other._event
        return str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[object, ...]:
        return read_move, (self._variant, str(self))


def event_of(variant: Variant, move: object) -> int:
    """Find the event for a move or its text. Another variant's move goes by its text."""
    if isinstance(move, Move):
        return move._event if move._variant is variant else variant.read(str(move))
    return variant.read(move)


def events_of(moves: Sequence[Move]) -> list[int]:
    return moves._events.tolist() if isinstance(moves, Moves) else [each._event for each in moves]


def event_array(moves: Sequence[Move]) -> Any:
    """Give the events in an array for a kernel. Only read it."""
    return np.asarray(moves._events if isinstance(moves, Moves) else events_of(moves), np.int32)


def read_move(variant: Variant, text: str) -> Move:
    return Move(variant, variant.read(text))


class Moves(Sequence[Move]):
    """A snapshot of the legal moves. There can be thousands, so each is made when asked for."""

    __slots__ = ("_events", "_variant")

    def __init__(self, variant: Variant, events: "array[int]") -> None:
        self._variant = variant
        self._events = events

    def __len__(self) -> int:
        return len(self._events)

    @overload
    def __getitem__(self, at: int) -> Move: ...
    @overload
    def __getitem__(self, at: slice) -> "Moves": ...
    def __getitem__(self, at: int | slice) -> "Move | Moves":
        try:
            return self._variant.move_objects[self._events[at]]  # type: ignore[index, no-any-return]
        except (KeyError, TypeError):
            if isinstance(at, slice):
                return Moves(self._variant, self._events[at])
        event = self._events[at]
        move = self._variant.move_objects[event] = Move(self._variant, event)
        return move

    def __iter__(self) -> Iterator[Move]:
        return (Move(self._variant, event) for event in self._events.tolist())

    def __contains__(self, move: object) -> bool:
        try:
            return event_of(self._variant, move) in np.asarray(self._events)
        except TinkertableError:
            return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves | list | tuple):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        shown = [str(move) for move in self[:5]] + ["..."] * (len(self) > 5)
        return f"<{len(self)} moves: {', '.join(shown)}>" if shown else "<no moves>"


class _Scratch(threading.local):
    """Where each thread lists moves, before it knows how many there are."""

    def __init__(self) -> None:
        # Kernels take NumPy's arrays, but a slice of Python's own is copied far more quickly.
        events = array("i", [0]) * MAX_MOVES
        self.arrays = events, np.frombuffer(events, np.int32)


scratch = _Scratch()


def list_legal(variant: Variant, states: Structs[BaseState], any_at_all: bool) -> Moves:
    events, same_memory = scratch.arrays
    count = variant.legal_moves(states, variant.rules, same_memory) if any_at_all else 0
    return Moves(variant, events[:count])
