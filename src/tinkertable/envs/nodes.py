"""A game as a tree that is walked one event at a time, the outcomes of chance included."""

import functools
import threading
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tinkertable.base.errors import TinkertableError
from tinkertable.base.validation import whole_number
from tinkertable.core.game import View
from tinkertable.envs import kernels
from tinkertable.envs.encoder import Codebook
from tinkertable.jit.random import new_stream
from tinkertable.jit.structs import Structs, clone, new_structs
from tinkertable.spec.hooks import CHANCE, LEGAL, OVER, PLAYER, BaseState
from tinkertable.spec.past import Past
from tinkertable.spec.referee import EVENT, LOG_COLUMNS, Log, new_log


class Node:
    """Unlike a `Game`, it holds no generator, and waits for chance as it does for a player."""

    __slots__ = ("_lock", "_rows", "_states", "_take_event", "book", "seat", "waiting")

    def __init__(self, book: Codebook, events: Iterable[int] = ()) -> None:
        states, self.waiting, self.seat, self._take_event = _beginning(book)
        self.book = book
        self._lock = threading.RLock()  # Kernels change the state in place, without the GIL.
        self._states = clone(states)
        self._rows: list[tuple[int, int, bool, int]] = []  # as a log has them
        for event in events:
            self._take(event)

    def event(self, action: int, by_chance: bool) -> int:
        events = self.book.encoding.outcomes if by_chance else self.book.encoding.actions
        if not 0 <= action < len(events):
            whole_number("An outcome" if by_chance else "An action", action, range(len(events)))
        return events[action]

    def act(self, action: int) -> None:
        """Take an action or an outcome of chance by its number, or raise and change nothing."""
        with self._lock:
            self._take(self.event(action, self.waiting == CHANCE))

    def legal_actions(self) -> list[int]:
        with self._lock:
            mask = self.book.mask(self._states, self.waiting == PLAYER)
        actions: list[int] = mask.view(np.bool_).nonzero()[0].tolist()
        return actions

    def chances(self) -> list[tuple[int, float]]:
        with self._lock:
            odds = self.book.encoding.odds(self._states[0]) if self.waiting == CHANCE else {}
        total = sum(odds.values())
        return [(outcome, weight / total) for outcome, weight in odds.items()]

    def observation(self, seat: int) -> NDArray[np.uint8]:
        with self._lock:
            return self.book.observation(self._states, seat)

    def returns(self) -> list[float]:
        with self._lock:
            if self.waiting == OVER:
                return self.book.rewards(self._states)
        return [0.0] * self.book.variant.players

    def events(self) -> list[int]:
        return [row[EVENT] for row in self._rows]

    def seen_by(self, seat: int) -> Log:
        return self._look(seat)[1]

    def view(self, seat: int) -> View:
        with self._lock:
            if self.waiting != CHANCE:
                to_move = None if self.waiting == OVER else self.seat
                return View(self.book.variant, *self._look(seat), seat, to_move)
        raise TinkertableError("chance_to_move", "There is no view while chance is to move.")

    def resampled_actions(self, seat: int, seed: int) -> Sequence[int]:
        """Invent a past that would look the same to a seat, from what it saw and nothing else."""
        log = self.seen_by(seat)
        if secrets := self.book.variant.secrets:
            log = secrets.sample(Past(None, log), new_stream(seed, "sample")).log
        outcome = self.book.encoding.outcomes.index
        return [
            outcome(event) if by_chance else self.book.actions.item(event)
            for event, _, by_chance, _ in log.tolist()
        ]

    def _look(self, seat: int) -> tuple[Structs[BaseState], Log]:
        variant = self.book.variant
        with self._lock:
            log = np.array(self._rows, np.int64).reshape(-1, LOG_COLUMNS)
            views, seen = new_structs(variant.state_struct), new_log(len(log))
            variant.make_view(self._states, variant.rules, log, seat, views, seen)
        return views, seen

    def _take(self, event: int) -> None:
        variant = self.book.variant
        violation, public_info, waiting, seat = self._take_event(self._states, variant.rules, event)
        if violation != LEGAL:
            raise variant.error_for(violation, self._states[0], event)
        self._rows.append((event, self.seat, self.waiting == CHANCE, public_info))
        self.waiting, self.seat = waiting, seat

    def __deepcopy__(self, memo: object) -> Self:
        other = object.__new__(type(self))
        other.book, other._take_event = self.book, self._take_event
        other._lock = threading.RLock()
        with self._lock:
            other.waiting, other.seat = self.waiting, self.seat
            other._states, other._rows = clone(self._states), self._rows.copy()
        return other

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.book, list(map(self.book.variant.write, self.events())))


@functools.lru_cache(maxsize=64)
def _beginning(book: Codebook) -> tuple[Structs[BaseState], int, int, Any]:
    variant = book.variant
    states = new_structs(variant.state_struct)
    variant.entry(kernels.set_up)(states, variant.rules)
    return states, int(states[0].waiting), int(states[0].seat), variant.entry(kernels.take_event)


def _unpickle(book: Codebook, texts: Sequence[str]) -> Node:
    return Node(book, map(book.variant.read, texts))
