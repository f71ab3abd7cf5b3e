"""Batches that keep totals, and not a row for each game, so that any number fit in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.jit.structs import new_structs
from tinkertable.runs import selfplay, tallying
from tinkertable.runs.batch import bots_of, new_plan, new_scratch
from tinkertable.runs.threads import Progress, Worker, run_on_threads
from tinkertable.spec.tally import COLUMNS
from tinkertable.spec.variant import Variant


@dataclass(frozen=True, eq=False)
class Tally:
    """The totals of some games. Those of two batches add up to the totals of both."""

    common: NDArray[np.float64]  # the rows of `runs.tallying`
    own: NDArray[np.float64]  # the game's rows

    @property
    def games(self) -> int:
        return int(self.common[tallying.ROUNDS, -1])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.common + other.common, self.own + other.own)


@dataclass(frozen=True)
class Match:
    """All that decides a batch's games, apart from their numbers. It can be pickled."""

    variant: Variant
    bots: Sequence[str]
    seed: int
    habit: tuple[str, int] | None = None  # one of the game's, and the seat that keeps to it

    def play(self, numbers: range, threads: int = 1, progress: Progress | None = None) -> Tally:
        statistics = self.variant.statistics()
        rules = statistics.rules_with(*self.habit) if self.habit else self.variant.rules
        plans = new_plan(self.variant, self.bots, self.seed)
        kernel: Any = self.variant.entry(
            selfplay.play_games,
            *bots_of(self.variant, plans[0]),
            (selfplay.on_event, tallying.note_event),
            (selfplay.on_game_end, tallying.tally_game),
            *statistics.hooks.items(),
        )
        parts: list[Tally] = []

        def new_worker() -> Worker:
            part = Tally(np.zeros((tallying.ROWS, COLUMNS)), np.zeros((statistics.rows, COLUMNS)))
            parts.append(part)
            results = (
                new_structs(statistics.counters_struct),
                self.variant.teams,
                part.common,
                part.own,
            )
            scratch = new_scratch(self.variant, rules, plans[0])
            return lambda first, last: kernel(rules, plans, *scratch, first, last, results)

        run_on_threads(numbers, threads, new_worker, plans[0], progress)
        return sum(parts[1:], parts[0])
