"""What the network for sets with further abilities is told besides."""

from tinkertable.games.gizmos.ai.feature_cache import WHOLE, Features, sum_steps
from tinkertable.games.gizmos.ai.pace import turns_to_pay, usual_turns
from tinkertable.games.gizmos.cards.model import COLOURS, LEVELS
from tinkertable.games.gizmos.rules.lasting import limit_after, may_reserve
from tinkertable.games.gizmos.rules.state import (
    ALL_GIZMOS,
    BLACK,
    GIZMO_COLOURS,
    GROUPS,
    ON_INVENT,
    ON_RESERVE,
    RESERVED_CARDS,
    STEP_SLOTS,
    TRIGGER_STEPS,
    Rules,
    State,
)
from tinkertable.jit.bits import first_one
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints, constant
from tinkertable.spec.features import ITEM_FEATURES, TEAM_FEATURES, set_feature

# Of the gizmos that are built, the share that is in each group, in twelfths.
_SHARES: Ints = constant([WHOLE, 3, 3, 3, 3, 3, 5, 4, 3])
_ITEM, _TEAM = ITEM_FEATURES, TEAM_FEATURES


@inlined
def usual_discount(rules: Rules, card: int) -> tuple[int, int]:
    """Give the twelfths of a part by which a gizmo is cheaper: in other colours, and in black."""
    others = black = 0
    for group in range(GROUPS):
        black += _SHARES[group] * int(rules.discounts[card * GROUPS + group, BLACK])
        for colour in range(BLACK):
            others += _SHARES[group] * int(rules.discounts[card * GROUPS + group, colour])
    return others, black


@inlined
def wild_income(features: Features, seat: int, wilds: int) -> int:
    """Give the most parts of a wild colour that one action brings, and 2 for there being any."""
    most = 0
    for colour in range(COLOURS):
        most = max(most, (min(features.income[seat, colour], 12) + 2) * (wilds >> colour & 1))
    return most


@kernel
def write_extra_card(
    state: State, rules: Rules, features: Features, seat: int, card: int, row: Ints
) -> None:
    """This also refines two other features: the points that come at once, and the wait."""
    row[9] = turns_to_pay(state, rules, features, seat, card, state.parts[seat])
    for at in range(_ITEM, _ITEM + 8):
        row[at] = 0
    if rules.awaits[card] != 0:
        gained, lost, points = sum_steps(rules, features, seat, TRIGGER_STEPS + card * STEP_SLOTS)
        occasion = first_one(int(rules.awaits[card]))
        at = _ITEM + 2 * max(occasion - GROUPS + 1, 0)
        share = _SHARES[occasion] if occasion < GROUPS else 1
        set_feature(row, at, share * min(gained - lost, 8))
        set_feature(row, at + 1, share * points)
        row[_ITEM + 6] = min(lost, 8)
    _, lost, points = sum_steps(rules, features, seat, card * STEP_SLOTS)
    parts, groups = 0, int(rules.in_groups[card])
    while groups != 0:
        parts += features.trigger_parts[seat, first_one(groups)]
        points += features.trigger_points[seat, first_one(groups)]
        groups &= groups - 1
    set_feature(row, 2, int(row[2]) + points)
    set_feature(row, _ITEM + 7, min(parts - lost, 12))
    others, black = usual_discount(rules, card)
    row[_ITEM + 8], row[_ITEM + 9] = min(others, 6 * WHOLE), min(black, 4 * WHOLE)
    row[_ITEM + 10] = wild_income(features, seat, int(rules.wilds[card]) & ~int(state.wilds[seat]))
    limit = limit_after(int(state.store_change[seat]) + int(rules.store_change[card]))
    row[_ITEM + 11] = limit - int(state.limit[seat])
    row[_ITEM + 12] = rules.no_reserve[card] != 0 and may_reserve(state, seat)
    income = min(features.income[seat, max(int(rules.trigger_colour[card]), 0)], 6)
    row[_ITEM + 13] = max(int(rules.yield_count[card]) - 1, 0) * income
    open_points = per_card_held = 0
    for which in range(rules.bonus_count[card]):
        points, things = int(rules.bonus_points[card, which]), int(rules.bonus_things[card, which])
        per = int(rules.bonus_per[card, which])
        if rules.bonus_most[card, which]:
            open_points += points
        elif things == GIZMO_COLOURS:
            open_points += points * (COLOURS // per - features.counts[seat, things] // per)
        elif things == RESERVED_CARDS:
            per_card_held += WHOLE * points // per
    set_feature(row, _ITEM + 14, open_points)
    set_feature(row, _ITEM + 15, per_card_held)


@inlined
def cache_usual_turns(state: State, rules: Rules, features: Features, seat: int) -> None:
    for level in range(LEVELS):
        features.usual_turns[seat, level] = usual_turns(state, rules, features, seat, level + 1)


@kernel
def write_extra_economy(state: State, rules: Rules, features: Features, seat: int) -> None:
    row, wilds = features.teams[seat], int(state.wilds[seat])
    parts, points = features.trigger_parts[seat], features.trigger_points[seat]
    parts_a_build = points_a_build = wild_parts = 0
    for group in range(GROUPS):
        parts_a_build += _SHARES[group] * min(parts[group], 8)
        points_a_build += _SHARES[group] * points[group]
    for colour in range(COLOURS):
        wild_parts += features.parts[seat, colour] * (wilds >> colour & 1)
    _, lost, own_points = sum_steps(rules, features, seat, state.inventor[seat] * STEP_SLOTS)
    turns = features.usual_turns[seat]
    to_go = max(rules.target - features.counts[seat, ALL_GIZMOS], 0)
    row[_TEAM] = state.limit[seat]
    set_feature(row, _TEAM + 1, parts_a_build)
    set_feature(row, _TEAM + 2, points_a_build)
    set_feature(row, _TEAM + 3, points_a_build * features.left[seat] // WHOLE)
    set_feature(row, _TEAM + 4, min(parts[ON_RESERVE], 12))
    per_card_held = features.rates[seat, RESERVED_CARDS]
    set_feature(row, _TEAM + 5, WHOLE * points[ON_RESERVE] + per_card_held)
    set_feature(row, _TEAM + 6, min(parts[ON_INVENT] - lost, 12))
    set_feature(row, _TEAM + 7, points[ON_INVENT] + own_points)
    set_feature(row, _TEAM + 8, to_go * (turns[0] + turns[1] + turns[2]) // WHOLE)
    row[_TEAM + 9], row[_TEAM + 10] = (turns[0] + turns[1]) // 2, turns[2]
    row[_TEAM + 11] = min(wild_parts, 30)
    row[_TEAM + 12] = not may_reserve(state, seat)
    set_feature(row, _TEAM + 13, features.contested[seat])
    set_feature(row, _TEAM + 14, features.threatened[seat])


@kernel
def write_points_to_come(state: State, rules: Rules, features: Features, seat: int) -> None:
    points = 0
    for depth in range(state.depth * (seat == state.seat)):
        points += sum_steps(rules, features, seat, int(state.stack[depth]))[2]
    set_feature(features.teams[seat], _TEAM + 15, points)
