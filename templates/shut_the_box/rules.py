"""The rules, as kernels: small functions over whole numbers, which Numba compiles."""

from typing import Annotated

from tinkertable.jit.decorators import kernel
from tinkertable.jit.random import random_below
from tinkertable.jit.structs import Ints
from tinkertable.spec.hooks import CHANCE, LEGAL, OVER, PLAYER, BaseRules, BaseState

MAX_TILES = 12
# Every event is a number. A move is a set of tiles, as bits; a roll is ROLL plus the dice's sum.
ROLL = 1 << MAX_TILES
# The violations: the rules that an event can break.
ROLL_DUE, MOVE_DUE, NOT_OPEN, WRONG_SUM = range(1, 5)


class State(BaseState):
    roll: Annotated[int, "i8"]
    out: Annotated[int, "i8"]  # the seats that play no more, as bits
    open: Annotated[Ints, "4i8"]  # by seat: a set of tiles, with tile 1 as the lowest bit


class Rules(BaseRules):
    all_tiles: Annotated[int, "i8"]


@kernel
def start(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        state.open[seat] = rules.all_tiles
    state.waiting = CHANCE


@kernel
def total(tiles: int) -> int:
    points = 0
    for tile in range(1, MAX_TILES + 1):
        points += tile * (tiles >> (tile - 1) & 1)
    return points


@kernel
def next_move(state: State, after: int) -> int:
    """Find the next set of open tiles that adds up to the roll, or 0. Start after 0."""
    tiles = after
    while True:
        tiles = (tiles - state.open[state.seat]) & state.open[state.seat]  # the next subset
        if tiles == 0 or total(tiles) == state.roll:
            return tiles


@kernel
def list_moves(state: State, rules: Rules, moves: Ints) -> int:
    count, move = 0, next_move(state, 0)
    while move != 0:
        moves[count] = move
        count, move = count + 1, next_move(state, move)
    return count


@kernel
def sample_chance(state: State, rules: Rules, random_bits: int) -> int:
    first, second = divmod(random_below(random_bits, 36), 6)
    return ROLL + first + second + 2


@kernel
def check_event(state: State, rules: Rules, event: int) -> int:
    if state.waiting == CHANCE:
        return LEGAL if event >= ROLL else ROLL_DUE
    if event >= ROLL:
        return MOVE_DUE
    if event & ~state.open[state.seat]:
        return NOT_OPEN
    return LEGAL if total(event) == state.roll else WRONG_SUM


@kernel
def apply(state: State, rules: Rules, event: int) -> None:
    if event >= ROLL:
        state.roll = event - ROLL
        if next_move(state, 0) != 0:
            state.waiting = PLAYER
            return
    else:
        state.open[state.seat] ^= event
    if event >= ROLL or state.open[state.seat] == 0:
        state.out |= 1 << state.seat
    end_turn(state, rules)


@kernel
def end_turn(state: State, rules: Rules) -> None:
    for step in range(1, rules.players + 1):
        seat = (state.seat + step) % rules.players
        if not state.out >> seat & 1:
            state.seat, state.waiting = seat, CHANCE
            return
    state.waiting = OVER


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    return total(rules.all_tiles ^ state.open[seat])
