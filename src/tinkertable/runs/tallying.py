"""The kernels that count, for any game, what the lab reports of every game."""

from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.structs import Records, clear
from tinkertable.spec.hooks import MOST_PLAYERS, BaseRules, BaseState, standing
from tinkertable.spec.referee import write_results
from tinkertable.spec.tally import (
    MOST_ENDINGS,
    MOST_ROUNDS,
    WIN,
    BaseNotes,
    Totals,
    add,
    follow,
    sum_up,
)

TENTHS = 10
WIDEST_MARGIN = 255  # Wider ones are counted with it.

# The rows. Those from ENDINGS on are counts, to be set against the number of games.
ROUNDS, MOVES, TIES, MARGIN, SPREAD, WINNING_SCORE, SEAT_WINS = range(7)
SEAT_SCORES = SEAT_WINS + MOST_PLAYERS
COMEBACKS = SEAT_SCORES + MOST_PLAYERS  # after each tenth of a game
ENDINGS = COMEBACKS + TENTHS
LENGTHS = ENDINGS + MOST_ENDINGS
MARGINS = LENGTHS + MOST_ROUNDS
ROWS = MARGINS + WIDEST_MARGIN + 1

# The notes, how many sides play, the rows above, and the game's own rows.
Ledger = tuple[Records[BaseNotes], int, Totals, Totals]


@generic
def note_event(state: BaseState, rules: BaseRules, event: int, ledger: Ledger) -> None:
    notes = ledger[0][0]
    finished = notes.rounds
    follow(state, rules, event, notes)
    if finished < notes.rounds <= MOST_ROUNDS:
        notes.leaders[finished] = leaders(state, rules)


@generic
def leaders(state: BaseState, rules: BaseRules) -> int:
    best, seats = -1, 0
    for seat in range(rules.players):
        own = standing(state, rules, seat)
        if own >= best:
            seats = (seats if own == best else 0) | 1 << seat
            best = own
    return seats


@generic
def tally_game(state: BaseState, rules: BaseRules, game: int, moves: int, ledger: Ledger) -> None:
    notes, sides, common = ledger[0][0], ledger[1], ledger[2]
    write_results(state, rules, notes.scores, notes.ranks)
    tally_wins(rules, sides, notes, common)
    tally_scores(sides, notes, common)
    tally_comebacks(rules, notes, common)
    sum_up(state, rules, notes, ledger[3])
    add(common, ROUNDS, notes.rounds, 1)
    add(common, MOVES, moves, 1)
    add(common, ENDINGS + notes.ending, 1, 1)
    add(common, LENGTHS + min(notes.rounds, MOST_ROUNDS - 1), 1, 1)
    clear(notes)


@kernel
def tally_wins(rules: BaseRules, sides: int, notes: BaseNotes, common: Totals) -> None:
    winners = 0
    for seat in range(sides):
        winners += int(notes.ranks[seat] == 1)
    add(common, TIES, int(winners > 1), 1)
    for seat in range(rules.players):
        notes.wins[seat] = WIN // winners if notes.ranks[seat] == 1 else 0
        add(common, SEAT_WINS + seat, notes.wins[seat], WIN)
        add(common, SEAT_SCORES + seat, notes.scores[seat], 1)


@kernel
def tally_scores(sides: int, notes: BaseNotes, common: Totals) -> None:
    best = worst = notes.scores[0]
    second = -1
    for seat in range(1, sides):
        score = notes.scores[seat]
        second = max(second, min(best, score))
        best, worst = max(best, score), min(worst, score)
    add(common, WINNING_SCORE, best, 1)
    if sides > 1:
        add(common, MARGIN, best - second, 1)
        add(common, SPREAD, best - worst, 1)
        add(common, MARGINS + min(best - second, WIDEST_MARGIN), 1, 1)


@kernel
def tally_comebacks(rules: BaseRules, notes: BaseNotes, common: Totals) -> None:
    """Count the wins of those who were behind at each stage. A shared lead is not behind."""
    for tenth in range(1, TENTHS):
        ahead = int(notes.leaders[min(notes.rounds * tenth // TENTHS, MOST_ROUNDS - 1)])
        from_behind = wins = 0
        for seat in range(rules.players):
            wins += notes.wins[seat]
            from_behind += notes.wins[seat] * (1 - (ahead >> seat & 1))
        add(common, COMEBACKS + tenth, from_behind * WIN // wins, WIN)
