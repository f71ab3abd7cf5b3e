"""The kernels that count, for any game, what the lab reports of every game."""

from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.structs import Structs, clear
from tinkertable.spec.hooks import MAX_PLAYERS, BaseRules, BaseState, rank_key
from tinkertable.spec.referee import write_results
from tinkertable.spec.tally import (
    MAX_ENDINGS,
    MAX_ROUNDS,
    WIN,
    BaseCounters,
    Totals,
    add,
    count_event,
    count_game,
)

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

# The notes, how many sides play, the rows above, and the game's own rows.
Results = tuple[Structs[BaseCounters], int, Totals, Totals]


@generic
def note_event(state: BaseState, rules: BaseRules, event: int, results: Results) -> None:
    counters = results[0][0]
    finished = counters.rounds
    count_event(state, rules, event, counters)
    if finished < counters.rounds <= MAX_ROUNDS:
        counters.leaders[finished] = leaders(state, rules)


@generic
def leaders(state: BaseState, rules: BaseRules) -> int:
    best, seats = -1, 0
    for seat in range(rules.players):
        own = rank_key(state, rules, seat)
        if own >= best:
            seats = (seats if own == best else 0) | 1 << seat
            best = own
    return seats


@generic
def tally_game(state: BaseState, rules: BaseRules, game: int, moves: int, results: Results) -> None:
    counters, sides, common = results[0][0], results[1], results[2]
    write_results(state, rules, counters.scores, counters.ranks)
    tally_wins(rules, sides, counters, common)
    tally_scores(sides, counters, common)
    tally_comebacks(rules, counters, common)
    count_game(state, rules, counters, results[3])
    add(common, ROUNDS, counters.rounds, 1)
    add(common, MOVES, moves, 1)
    add(common, ENDINGS + counters.ending, 1, 1)
    add(common, LENGTHS + min(counters.rounds, MAX_ROUNDS - 1), 1, 1)
    clear(counters)


@kernel
def tally_wins(rules: BaseRules, sides: int, counters: BaseCounters, common: Totals) -> None:
    winners = 0
    for seat in range(sides):
        winners += int(counters.ranks[seat] == 1)
    add(common, TIES, int(winners > 1), 1)
    for seat in range(rules.players):
        counters.wins[seat] = WIN // winners if counters.ranks[seat] == 1 else 0
        add(common, SEAT_WINS + seat, counters.wins[seat], WIN)
        add(common, SEAT_SCORES + seat, counters.scores[seat], 1)


@kernel
def tally_scores(sides: int, counters: BaseCounters, common: Totals) -> None:
    best = worst = counters.scores[0]
    second = -1
    for seat in range(1, sides):
        score = counters.scores[seat]
        second = max(second, min(best, score))
        best, worst = max(best, score), min(worst, score)
    add(common, WINNING_SCORE, best, 1)
    if sides > 1:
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
