"""The generic kernels behind `Game` and `View`: they run any game by its hooks."""

import numpy as np
from numpy.typing import NDArray

from tinkertable.jit.decorators import generic
from tinkertable.jit.random import Stream, next_random
from tinkertable.jit.structs import Grid, Ints, Structs, clear
from tinkertable.spec.hooks import (
    CHANCE,
    LEGAL,
    OVER,
    PLAYER,
    SECRET,
    BaseRules,
    BaseState,
    apply,
    check_event,
    list_moves,
    observe,
    public_info,
    rank_key,
    sample_chance,
    score,
    start,
)

# A log has a row for each event, with these columns.
EVENT, SEAT, BY_CHANCE, PUBLIC_INFO = range(4)
LOG_COLUMNS = 4
HIDDEN = -1  # in a view's log, an event that its seat did not see
GAME_OVER = -1  # the violation of any event after the end
LOG_FULL = -2  # no violation: `advance` needs a longer log to go on
NOBODY = -1
AFRESH = -1  # for `advance`, in place of how many events are done: set the game up first

Log = NDArray[np.int64]


def new_log(rows: int) -> Log:
    return np.zeros((rows, LOG_COLUMNS), np.int64)


@generic
def advance(
    states: Structs[BaseState],
    all_rules: Structs[BaseRules],
    chance: Structs[Stream],
    log: Grid,
    done: int,
    written: int,
) -> tuple[int, int, int]:
    """Check and apply the log's events from `done` to `written`, then let chance play.

    Returns how many events are now done, the violation of the next if it was refused, and the seat
    to move. Each outcome of chance uses one random number, even when it is read from the log, so
    a replayed game goes on as the original did. It stops with LOG_FULL as soon as the log has no
    row for another event.
    """
    state, rules, stream = states[0], all_rules[0], chance[0]
    if done == AFRESH:
        clear(state)
        start(state, rules)
        done = stream.used = 0
    if done == len(log):
        return done, LOG_FULL, NOBODY
    while done < written or state.waiting == CHANCE:
        by_chance = state.waiting == CHANCE
        random_bits = next_random(stream) if by_chance else 0
        if done < written:
            event = log[done, EVENT]
            violation = GAME_OVER if state.waiting == OVER else check_event(state, rules, event)
            if violation != LEGAL:
                return done, violation, state.seat
        else:
            event = sample_chance(state, rules, random_bits)
        log[done, EVENT] = event
        log[done, SEAT] = state.seat
        log[done, BY_CHANCE] = by_chance
        apply(state, rules, event)
        log[done, PUBLIC_INFO] = public_info(state, rules, event)
        done += 1
        if done == len(log):
            return done, LOG_FULL, NOBODY
    return done, LEGAL, state.seat if state.waiting == PLAYER else NOBODY


@generic
def play(
    states: Structs[BaseState],
    all_rules: Structs[BaseRules],
    chance: Structs[Stream],
    log: Grid,
    done: int,
    event: int,
    moves: Ints,
) -> tuple[int, int, int, int]:
    """Advance by one move, and also list and count the next. One call is quicker than two."""
    log[done, EVENT] = event
    done, violation, seat = advance(states, all_rules, chance, log, done, done + 1)
    is_due = violation == LEGAL and seat != NOBODY
    return done, violation, seat, list_moves(states[0], all_rules[0], moves) if is_due else 0


@generic
def legal_moves(states: Structs[BaseState], all_rules: Structs[BaseRules], moves: Ints) -> int:
    return list_moves(states[0], all_rules[0], moves)


@generic
def write_results(state: BaseState, rules: BaseRules, scores: Ints, ranks: Ints) -> None:
    for seat in range(rules.players):
        scores[seat] = score(state, rules, seat)
        own = rank_key(state, rules, seat)
        ranks[seat] = 1
        for other in range(rules.players):
            if other != seat and rank_key(state, rules, other) > own:
                ranks[seat] += 1


@generic
def results(states: Structs[BaseState], all_rules: Structs[BaseRules], table: Grid) -> None:
    write_results(states[0], all_rules[0], table[0], table[1])


@generic
def make_view(
    states: Structs[BaseState],
    all_rules: Structs[BaseRules],
    log: Grid,
    seat: int,
    views: Structs[BaseState],
    seen: Grid,
) -> None:
    """Fill a view, and its log, with what a seat knows."""
    state = states[0]
    observe(state, all_rules[0], seat, views[0])
    for row in range(len(seen)):
        known = (
            log[row, PUBLIC_INFO] & SECRET == 0 or log[row, SEAT] == seat or state.waiting == OVER
        )
        seen[row, EVENT] = log[row, EVENT] if known else HIDDEN
        seen[row, SEAT] = log[row, SEAT]
        seen[row, BY_CHANCE] = log[row, BY_CHANCE]
        seen[row, PUBLIC_INFO] = log[row, PUBLIC_INFO]
