"""Batches that keep totals, and not a row for each game, so that any number fit in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.structs import Structs, clear, new_structs
from tinkertable.runs import selfplay
from tinkertable.runs.batch import bot_hooks, new_plan, new_scratch
from tinkertable.runs.threads import Progress, Worker, run_on_threads
from tinkertable.spec.hooks import LOWEST, MAX_PLAYERS, BaseRules, BaseState, rank_key
from tinkertable.spec.referee import write_results
from tinkertable.spec.tally import (
    COLUMNS,
    MAX_ENDINGS,
    MAX_ROUNDS,
    WIN,
    BaseCounters,
    Totals,
    add,
    count_event,
    count_game,
)
from tinkertable.spec.variant import Variant

TENTHS = 10
MAX_MARGIN = 255  # Wider ones are counted with it.

# The rows. Those from ENDINGS on are counts, to be set against the number of games.
ROUNDS, MOVES, TIES, MARGIN, SPREAD, WINNING_SCORE, SEAT_WINS = range(7)
SEAT_SCORES = SEAT_WINS + MAX_PLAYERS
COMEBACKS = SEAT_SCORES + MAX_PLAYERS  # after each tenth of a game
ENDINGS = COMEBACKS + TENTHS
LENGTHS = ENDINGS + MAX_ENDINGS
MARGINS = LENGTHS + MAX_ROUNDS
ROWS = MARGINS + MAX_MARGIN + 1

# The counters, how many teams play, the rows above, and the game's own rows.
Results = tuple[Structs[BaseCounters], int, Totals, Totals]


@dataclass(frozen=True, eq=False)
class Tally:
    """The totals of some games. Those of two batches add up to the totals of both."""

    common: NDArray[np.float64]  # the rows above
    specific: NDArray[np.float64]  # the game's rows

    @property
    def games(self) -> int:
        return int(self.common[ROUNDS, -1])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.common + other.common, self.specific + other.specific)


@dataclass(frozen=True)
class TallyJob:
    """All that decides a batch's games, apart from their numbers. It can be pickled."""

    variant: Variant
    bots: Sequence[str]
    seed: int
    strategy: tuple[str, int] | None = None  # one of the game's, and the seat that keeps to it

    def play(self, numbers: range, threads: int = 1, progress: Progress | None = None) -> Tally:
        statistics = self.variant.statistics()
        rules = statistics.rules_with(*self.strategy) if self.strategy else self.variant.rules
        plans = new_plan(self.variant, self.bots, self.seed)
        kernel: Any = self.variant.entry(
            selfplay.play_games,
            *bot_hooks(self.variant, plans[0]),
            (selfplay.on_event, tally_event),
            (selfplay.on_game_end, tally_game),
            *statistics.hooks.items(),
        )
        parts: list[Tally] = []

        def new_worker() -> Worker:
            part = Tally(np.zeros((ROWS, COLUMNS)), np.zeros((statistics.rows, COLUMNS)))
            parts.append(part)
            results = (
                new_structs(statistics.counters_struct),
                self.variant.teams,
                part.common,
                part.specific,
            )
            scratch = new_scratch(self.variant, rules, plans[0])
            return lambda first, last: kernel(rules, plans, scratch, first, last, results)

        run_on_threads(numbers, threads, new_worker, plans[0], progress)
        return sum(parts[1:], parts[0])


@generic
def tally_event(state: BaseState, rules: BaseRules, event: int, results: Results) -> None:
    counters = results[0][0]
    finished = counters.rounds
    count_event(state, rules, event, counters)
    if finished < counters.rounds <= MAX_ROUNDS:
        counters.leaders[finished] = leaders(state, rules)


@generic
def leaders(state: BaseState, rules: BaseRules) -> int:
    best, seats = LOWEST, 0
    for seat in range(rules.players):
        own = rank_key(state, rules, seat)
        if own >= best:
            seats = (seats if own == best else 0) | 1 << seat
            best = own
    return seats


@generic
def tally_game(state: BaseState, rules: BaseRules, game: int, moves: int, results: Results) -> None:
    counters, teams, common = results[0][0], results[1], results[2]
    write_results(state, rules, counters.scores, counters.ranks)
    tally_wins(rules, teams, counters, common)
    tally_scores(teams, counters, common)
    tally_comebacks(rules, counters, common)
    count_game(state, rules, counters, results[3])
    add(common, ROUNDS, counters.rounds, 1)
    add(common, MOVES, moves, 1)
    add(common, ENDINGS + counters.ending, 1, 1)
    add(common, LENGTHS + min(counters.rounds, MAX_ROUNDS - 1), 1, 1)
    clear(counters)


@kernel
def tally_wins(rules: BaseRules, teams: int, counters: BaseCounters, common: Totals) -> None:
    winners = 0
    for seat in range(teams):
        winners += int(counters.ranks[seat] == 1)
    add(common, TIES, int(winners > 1), 1)
    for seat in range(rules.players):
        counters.wins[seat] = WIN // winners if counters.ranks[seat] == 1 else 0
        add(common, SEAT_WINS + seat, counters.wins[seat], WIN)
        add(common, SEAT_SCORES + seat, counters.scores[seat], 1)


@kernel
def tally_scores(teams: int, counters: BaseCounters, common: Totals) -> None:
    best = worst = counters.scores[0]
    second = LOWEST
    for seat in range(1, teams):
        score = counters.scores[seat]
        second = max(second, min(best, score))
        best, worst = max(best, score), min(worst, score)
    add(common, WINNING_SCORE, best, 1)
    if teams > 1:
        add(common, MARGIN, best - second, 1)
        add(common, SPREAD, best - worst, 1)
        add(common, MARGINS + min(best - second, MAX_MARGIN), 1, 1)


@kernel
def tally_comebacks(rules: BaseRules, counters: BaseCounters, common: Totals) -> None:
    """Count the wins of those who were behind at each stage. A shared lead is not behind."""
    for tenth in range(1, TENTHS):
        ahead = int(counters.leaders[min(counters.rounds * tenth // TENTHS, MAX_ROUNDS - 1)])
        from_behind = wins = 0
        for seat in range(rules.players):
            wins += counters.wins[seat]
            from_behind += counters.wins[seat] * (1 - (ahead >> seat & 1))
        add(common, COMEBACKS + tenth, from_behind * WIN // wins, WIN)
