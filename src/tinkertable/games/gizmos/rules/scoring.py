"""Points, bonuses, tie-breaks and the three endings."""

from tinkertable.games.gizmos.rules.state import (
    ALL_PARTS,
    COLOUR_PARTS,
    IDLE_ROUNDS,
    ITSELF,
    LEVEL_GIZMOS,
    NO_CARDS_LEFT,
    NOT_ENDED,
    STALLED,
    TARGET_REACHED,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one, ones, size
from tinkertable.jit.decorators import inlined, kernel


@inlined
def count_things(state: State, rules: Rules, seat: int, things: int) -> int:
    if things == ITSELF:
        return 1
    if things == ALL_PARTS:
        return state.stored[seat]
    if things >= COLOUR_PARTS:
        return int(state.parts[seat, things - COLOUR_PARTS])
    count = 0
    for at in range(WORDS):
        count += ones(state.machines[seat, at] & rules.groups[things, at])
    return count


@inlined
def bonus(state: State, rules: Rules, seat: int, card: int) -> int:
    if rules.bonus_points[card] == 0:
        return 0
    count = count_things(state, rules, seat, int(rules.bonus_counts[card]))
    return int(rules.bonus_points[card]) * (count // int(rules.bonus_per[card]))


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    points = bonus(state, rules, seat, state.inventor[seat])
    for at in range(WORDS):
        gizmos = state.machines[seat, at]
        while gizmos != 0:
            gizmo = at * WORD + first_one(gizmos)
            gizmos &= gizmos - 1
            points += int(rules.level[gizmo]) + bonus(state, rules, seat, gizmo)
    return points


@kernel
def rank_key(state: State, rules: Rules, seat: int) -> int:
    packed = score(state, rules, seat)
    for level in range(2, -1, -1):
        packed = packed << 8 | count_things(state, rules, seat, LEVEL_GIZMOS + level)
    return packed


@inlined
def ending(state: State, rules: Rules, rounds: int) -> int:
    """Say why the game would end, were it to stand as now once so many rounds are complete."""
    built = 0
    for seat in range(rules.players):
        count = size(state.machines[seat])
        if count >= rules.target:
            return TARGET_REACHED
        built += count
    if built == rules.gizmos:  # A deck is never left with an empty row.
        return NO_CARDS_LEFT
    return STALLED if rounds - state.last_busy_round >= IDLE_ROUNDS else NOT_ENDED


@inlined
def gizmos_left(state: State, rules: Rules) -> int:
    """Count the gizmos that the nearest seat still needs to end the game."""
    most = 0
    for seat in range(rules.players):
        most = max(most, size(state.machines[seat]))
    return max(rules.target - most, 0)
