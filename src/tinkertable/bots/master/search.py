"""Runs a search from Python, for so many nodes or seconds."""

import functools
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from tinkertable.bots.master import determinized, mcts
from tinkertable.bots.master.evaluate import Desk, new_desk
from tinkertable.bots.master.network import load_network
from tinkertable.bots.master.root import Field, ask
from tinkertable.core.view import View
from tinkertable.jit.structs import Records
from tinkertable.spec.hooks import BaseState
from tinkertable.spec.variant import Variant

_USUAL_PACE = 350_000  # nodes a second, until it has been measured
_LARGEST_SLICE = 20_000  # nodes; Ctrl-C is heard between slices.
_FIRST_SLICE = 200
_SMALLEST_SLICE = 50


class Method(NamedTuple):
    ponder: Callable[..., None]
    new_room: Callable[[int], Any]  # for a budget; it has `fields`, whose one record is a `Field`


RACE, TREE = (
    Method(determinized.run_race, determinized.new_room),
    Method(mcts.grow_tree, mcts.new_room),
)


def ponder(desk: Desk, views: Records[BaseState], room: Any, nodes: int) -> None:
    """The hook for a method: begin a search, or go on until so many nodes are spent in all."""
    raise NotImplementedError


def method_for(variant: Variant) -> Method:
    """A tree cannot serve with secrets: it would let later moves depend on them."""
    return RACE if variant.has_secrets else TREE


def desk_for(variant: Variant) -> Desk:
    return new_desk(variant, load_network(variant.sight().weights))


class Search:
    """One search of one view. Its answer depends on its nodes, and not on how they are sliced."""

    _loaded: set[type[Variant]] = set()  # noqa: RUF012 (shared on purpose)

    def __init__(
        self, view: View, key: int, nodes: int, blur: float = 0.0, method: Method | None = None
    ) -> None:
        variant = view._variant
        method = method or method_for(variant)
        self._desk, room = desk_for(variant), method.new_room(nodes)
        self.field: Field = room.fields[0]
        ask(self.field, key, nodes, blur)
        entry = variant.entry(method.ponder, *variant.sight().hooks)
        self._ponder = functools.partial(entry, self._desk, view._states, room)

    @property
    def spent(self) -> int:
        return int(self._desk.judged[0].nodes)

    @property
    def answer(self) -> int:
        return int(self.field.move[self.field.answer])

    def finish(self) -> int:
        budget = int(self.field.budget)
        self._ponder(min(budget, _LARGEST_SLICE))
        while not self.field.settled and self.spent < budget:
            self._ponder(min(self.spent + _LARGEST_SLICE, budget))
        return self.answer

    @classmethod
    def for_seconds(cls, view: View, key: int, seconds: float) -> int:
        if type(view._variant) not in cls._loaded:  # The clock waits for kernels to load, once.
            cls(view, key, 1).finish()
            cls._loaded.add(type(view._variant))
        deadline = time.perf_counter() + seconds
        search = cls(view, key, max(int(seconds * _USUAL_PACE), 1))
        started, step = time.perf_counter(), _FIRST_SLICE
        while step >= _SMALLEST_SLICE:
            search._ponder(search.spent + step)
            now = time.perf_counter()
            left = int(search.spent / max(now - started, 1e-6) * (deadline - now))
            search.field.budget = search.spent + max(left, 0)
            step = 0 if search.field.settled else min(left // 2, 4 * search.spent, _LARGEST_SLICE)
        return search.answer
