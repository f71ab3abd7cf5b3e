"""Runs a search from Python, for so many nodes or seconds."""

import functools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tinkertable.bots.master import race, tree
from tinkertable.bots.master.field import MOST_RUNNERS, Field
from tinkertable.bots.master.judging import NO_MOVE, new_desk, worth
from tinkertable.bots.master.network import LEAD, load_network
from tinkertable.core.layout import new_records
from tinkertable.core.moves import Move, event_of
from tinkertable.core.streams import key_for
from tinkertable.core.variant import Variant
from tinkertable.core.view import View, require_turn

MOST_FORKS = 160_000  # With their branches, about 110 MB.
_NODES_A_FORK = 8  # at the least, on the whole
_USUAL_PACE = 300_000  # nodes a second
_LARGEST_SLICE = 20_000  # nodes; Ctrl-C is heard between slices.
_FIRST_SLICE = 200
_SPARE_SECONDS = 0.0002

TUNE = {"race": [4, 6, 1, 10, 1, 0, 0, 0], "tree": [0.02, 0.3, 2, 0.6, 0.5, 1, 0.02, 0]}


class Search:
    """One search of one view."""

    def __init__(self, view: View, key: int, budget: int, tune: Any = None, kind: Any = None) -> None:
        variant = view._variant
        sight = variant.sight()
        self.desk = new_desk(variant, load_network(sight.weights))
        kind = kind or ("race" if variant.has_secrets else "tree")
        self.field: Field
        if kind == "race":
            races = new_records(race.Race)
            think, self.field, room = variant.entry(race.think, *sight.hooks), races[0], races
        else:
            forks = min(budget // _NODES_A_FORK * 4 + 2, MOST_FORKS)
            branches = new_records(tree.Branch, forks * tree.BRANCHES + MOST_RUNNERS)
            room = tree.Tree(new_records(tree.Trunk), new_records(tree.Fork, forks), branches)
            think, self.field = variant.entry(tree.think, *sight.hooks), room.trunks[0]
        self.field.tune[:] = tune or TUNE[kind]
        self.field.key, self.field.budget, self.field.also = key, budget, NO_MOVE
        self.think = functools.partial(think, self.desk, view._states, room)

    @property
    def spent(self) -> int:
        return int(self.desk.judged[0].nodes)

    def for_nodes(self) -> int:
        field = self.field
        self.think(0)
        while not field.settled and self.spent < field.budget:
            self.think(min(self.spent + _LARGEST_SLICE, int(field.budget)))
        return int(field.move[field.answer])

    def for_seconds(self, seconds: float) -> int:
        field = self.field
        self.think(0)
        started, first, step = time.perf_counter(), self.spent, _FIRST_SLICE
        while step > 0 and not field.settled:
            self.think(self.spent + step)
            spent = max(time.perf_counter() - started, 1e-6)
            left = int((self.spent - first) / spent * (seconds - _SPARE_SECONDS - spent))
            field.budget = self.spent + max(left, 0)
            step = min(left * 2 // 3, 4 * self.spent, _LARGEST_SLICE) if left > 60 else 0
        return int(field.move[field.answer])
