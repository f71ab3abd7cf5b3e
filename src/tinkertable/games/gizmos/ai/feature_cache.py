"""A seat's economy: what its actions would bring in, what it could pay for, how its bonuses grow.

It is worked out by trying each action in the engine, and again only when the seat has changed.
"""

from typing import Annotated

from tinkertable.games.gizmos.ai.evaluation import producers_of
from tinkertable.games.gizmos.cards.model import COLOURS
from tinkertable.games.gizmos.rules.apply import TAKEN
from tinkertable.games.gizmos.rules.legality import affordable
from tinkertable.games.gizmos.rules.production import receive
from tinkertable.games.gizmos.rules.scoring import count_things, rank_key
from tinkertable.games.gizmos.rules.state import (
    BLACK,
    CHOOSE,
    COLOUR_PARTS,
    DONE,
    GAIN,
    ITSELF,
    PART_BITS,
    STEP_SLOTS,
    WAYS_TO_TAKE,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Grid, Ints
from tinkertable.spec.features import MAX_ITEMS, BaseFeatures

ACTIONS = WAYS_TO_TAKE + 1  # The last is the inventor's.
WHOLE = 12  # Fractions of a point, or of a turn, are counted in twelfths.


class Features(BaseFeatures):
    """Every field is by seat."""

    # What the rest was worked out from.
    inventor: Annotated[Ints, "4i8"]  # plus one
    machines: Annotated[Grid, f"(4,{WORDS})i8"]
    parts: Annotated[Grid, f"(4,{COLOURS})i8"]
    left: Annotated[Ints, "4i8"]
    cards: Annotated[Grid, f"(4,{MAX_ITEMS})i8"]  # that the rows of items tell of, plus one
    # From an empty store.
    producers: Annotated[Grid, f"(4,{COLOURS})i8"]
    income: Annotated[Grid, f"(4,{COLOURS})i8"]  # the most of a colour that one action brings
    slowness: Annotated[Grid, f"(4,{COLOURS})i8"]  # the turns that one part takes
    yields_by_action: Annotated[Grid, f"(4,{ACTIONS})i8"]  # all the parts that each action brings
    feeds: Annotated[Grid, f"(4,{COLOURS})i8"]  # the colours that one part leads to, as bits
    growth: Annotated[Grid, f"(4,{COLOURS})i8"]  # the parts that one part becomes
    # By what a bonus counts.
    counts: Annotated[Grid, f"(4,{ITSELF + 1})i8"]
    rates: Annotated[Grid, f"(4,{ITSELF + 1})i8"]  # what each further one brings, on average
    steps: Annotated[Grid, f"(4,{ITSELF + 1})i8"]  # what the very next one brings
    nearly: Annotated[Ints, "4i8"]  # points that bonuses for gizmos are on their way to
    from_parts: Annotated[Ints, "4i8"]  # points that would be lost with the store
    rank_key: Annotated[Ints, "4i8"]
    payable: Annotated[Grid, f"(4,{WORDS})i8"]
    payable_soon: Annotated[Grid, f"(4,{WORDS})i8"]  # after one action


@kernel
def act(state: State, rules: Rules, action: int) -> None:
    """Bring in an action's parts. Where the inventor has a choice, it is black."""
    state.fired = state.kept = 0
    if action < WAYS_TO_TAKE:
        receive(state, rules, TAKEN[action])
        return
    step = state.inventor[state.seat] * STEP_SLOTS
    while rules.step_kind[step] != DONE:
        amount = int(rules.step_amount[step])
        if rules.step_kind[step] == GAIN:
            receive(state, rules, amount)
        elif rules.step_kind[step] == CHOOSE:
            receive(state, rules, amount << PART_BITS * BLACK)
        step += 1


@inlined
def set_store(state: State, features: Features, as_cached: bool) -> None:
    seat = state.seat
    state.stored[seat] = state.fired = state.kept = 0
    for colour in range(COLOURS):
        state.parts[seat, colour] = features.parts[seat, colour] * as_cached
        state.stored[seat] += features.parts[seat, colour] * as_cached


@kernel
def cache_production(state: State, rules: Rules, features: Features) -> None:
    seat = state.seat
    for colour in range(COLOURS):
        set_store(state, features, False)
        receive(state, rules, 1 << PART_BITS * colour)
        features.growth[seat, colour] = state.stored[seat]
        features.producers[seat, colour] = producers_of(state, rules, seat, colour)
        features.income[seat, colour] = features.feeds[seat, colour] = 0
        for other in range(COLOURS):
            features.feeds[seat, colour] |= int(state.parts[seat, other] > 0) << other
    for action in range(ACTIONS):
        set_store(state, features, False)
        act(state, rules, action)
        features.yields_by_action[seat, action] = state.stored[seat]
        for colour in range(COLOURS):
            parts = int(state.parts[seat, colour])
            features.income[seat, colour] = max(features.income[seat, colour], parts)
    for colour in range(COLOURS):
        income = features.income[seat, colour]
        features.slowness[seat, colour] = max(WHOLE // income, 1) if income else 2 * WHOLE


@inlined
def cache_bonus(rules: Rules, features: Features, seat: int, card: int) -> None:
    points, things = int(rules.bonus_points[card]), int(rules.bonus_counts[card])
    if points == 0 or things == ITSELF:
        return
    per, count = int(rules.bonus_per[card]), features.counts[seat, things]
    features.rates[seat, things] += WHOLE * points // per
    features.steps[seat, things] += points * ((count + 1) % per == 0)
    if things < COLOUR_PARTS:
        features.nearly[seat] += WHOLE * points * (count % per) // per
    else:
        features.from_parts[seat] += points * (count // per)


@kernel
def cache_bonuses(state: State, rules: Rules, features: Features, seat: int) -> None:
    features.nearly[seat] = features.from_parts[seat] = 0
    for things in range(ITSELF + 1):
        features.counts[seat, things] = count_things(state, rules, seat, things)
        features.rates[seat, things] = features.steps[seat, things] = 0
    cache_bonus(rules, features, seat, state.inventor[seat])
    for at in range(WORDS):
        gizmos = state.machines[seat, at]
        while gizmos != 0:
            cache_bonus(rules, features, seat, at * WORD + first_one(gizmos))
            gizmos &= gizmos - 1
    features.rank_key[seat] = rank_key(state, rules, seat)


@kernel
def update_cache(state: State, rules: Rules, features: Features, seat: int) -> bool:
    """Bring a seat's economy up to date, and say whether it had changed."""
    built, spent = features.inventor[seat] != state.inventor[seat] + 1, False
    for at in range(WORDS):
        built |= features.machines[seat, at] != state.machines[seat, at]
        features.machines[seat, at] = state.machines[seat, at]
    for colour in range(COLOURS):
        spent |= features.parts[seat, colour] != state.parts[seat, colour]
        features.parts[seat, colour] = state.parts[seat, colour]
    if not (built or spent):
        return False
    features.inventor[seat] = state.inventor[seat] + 1
    cache_bonuses(state, rules, features, seat)
    mover, state.seat = state.seat, seat
    if built:
        cache_production(state, rules, features)
    set_store(state, features, True)
    for at in range(WORDS):
        features.payable[seat, at] = affordable(state, rules, seat, at, rules.groups[0, at])
        features.payable_soon[seat, at] = 0
    for action in range(ACTIONS):
        act(state, rules, action)
        for at in range(WORDS):
            features.payable_soon[seat, at] |= affordable(
                state, rules, seat, at, rules.groups[0, at]
            )
        set_store(state, features, True)
    state.seat = mover
    return True
