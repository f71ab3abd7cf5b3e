"""Points, bonuses, tie-breaks and the three endings."""

from tinkertable.games.gizmos.cards.model import COLOURS
from tinkertable.games.gizmos.rules.state import (
    ALL_PARTS,
    COLOUR_GIZMOS,
    COLOUR_PARTS,
    GIZMO_COLOURS,
    GROUPS,
    IDLE_ROUNDS,
    ITSELF,
    LEVEL_GIZMOS,
    NO_CARDS_LEFT,
    NOT_ENDED,
    RESERVED_CARDS,
    STALLED,
    TARGET_REACHED,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one, ones, size
from tinkertable.jit.decorators import inlined, kernel


@inlined
def count_gizmos(state: State, rules: Rules, seat: int, group: int) -> int:
    count = 0
    for at in range(WORDS):
        count += ones(state.machines[seat, at] & rules.groups[group, at])
    return count


@kernel
def count_things(state: State, rules: Rules, seat: int, things: int) -> int:
    if things < GROUPS:
        return count_gizmos(state, rules, seat, things)
    if things < ALL_PARTS:
        return int(state.parts[seat, things - COLOUR_PARTS])
    if things == ALL_PARTS:
        return state.stored[seat]
    if things == RESERVED_CARDS:
        return size(state.hands[seat])
    count = int(things == ITSELF)
    for colour in range(COLOURS * (things == GIZMO_COLOURS)):
        count += int(count_gizmos(state, rules, seat, COLOUR_GIZMOS + colour) > 0)
    return count


@kernel
def needed_for_most(state: State, rules: Rules, seat: int, things: int) -> int:
    """Count the things that a seat needs so as to have the most."""
    needed = 1
    for rival in range(rules.players):
        if rival != seat:
            needed = max(needed, count_things(state, rules, rival, things))
    return needed


@inlined
def bonus_for(state: State, rules: Rules, seat: int, card: int, which: int, count: int) -> int:
    """Give what one of a card's bonuses is worth to a seat with so many of its things."""
    points = int(rules.bonus_points[card, which])
    if rules.bonus_most[card, which]:
        things = int(rules.bonus_things[card, which])
        return points * (count >= needed_for_most(state, rules, seat, things))
    return points * (count // int(rules.bonus_per[card, which]))


@inlined
def bonus(state: State, rules: Rules, seat: int, card: int) -> int:
    points = 0
    for which in range(rules.bonus_count[card]):
        count = count_things(state, rules, seat, int(rules.bonus_things[card, which]))
        points += bonus_for(state, rules, seat, card, which, count)
    return points


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    points = state.scored[seat] + bonus(state, rules, seat, state.inventor[seat])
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
        packed = packed << 8 | count_gizmos(state, rules, seat, LEVEL_GIZMOS + level)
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
