"""A seat's economy: what its actions would bring in, what it could pay for, how its bonuses grow.

It is worked out by trying each action in the engine, and again only when the seat has changed.
"""

from typing import Annotated

from tinkertable.games.gizmos.ai.evaluation import producers_of
from tinkertable.games.gizmos.cards.model import COLOURS, LEVELS
from tinkertable.games.gizmos.rules.apply import TAKEN
from tinkertable.games.gizmos.rules.lasting import owns, responds
from tinkertable.games.gizmos.rules.production import count_of, lose, receive
from tinkertable.games.gizmos.rules.scoring import (
    bonus_for,
    count_things,
    needed_for_most,
    rank_key,
)
from tinkertable.games.gizmos.rules.state import (
    ALL_PARTS,
    BLACK,
    CHOOSE,
    COLOUR_PARTS,
    DONE,
    GAIN,
    GIZMO_COLOURS,
    GROUPS,
    ITSELF,
    LOSE,
    OCCASIONS,
    ON_INVENT,
    PART_BITS,
    SCORE,
    STEP_SLOTS,
    TRIGGER_STEPS,
    WAYS_TO_TAKE,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Grid, Ints
from tinkertable.jit.vectors import PLANE
from tinkertable.spec.features import MAX_ITEMS, BaseFeatures

ACTIONS = WAYS_TO_TAKE + 1  # The last is the inventor's.
WHOLE = 12  # Fractions of a point, or of a turn, are counted in twelfths.
NOTHING, STORE, MACHINE = range(3)  # what has changed


class Features(BaseFeatures):
    """Fields are by seat."""

    # What the rest was worked out from.
    inventor: Annotated[Ints, "4i8"]  # plus one
    machines: Annotated[Grid, f"(4,{WORDS})i8"]
    parts: Annotated[Grid, f"(4,{COLOURS})i8"]
    cards_held: Annotated[Ints, "4i8"]
    scored: Annotated[Ints, "4i8"]
    left: Annotated[Ints, "4i8"]
    cards: Annotated[Grid, f"(4,{MAX_ITEMS})i8"]  # that the rows of items tell of, plus one
    # From an empty store.
    producers: Annotated[Grid, f"(4,{COLOURS})i8"]
    income: Annotated[Grid, f"(4,{COLOURS})i8"]  # the most of a colour that one action brings
    slowness: Annotated[Grid, f"(4,{COLOURS})i8"]  # the turns that one part takes
    yields_by_action: Annotated[Grid, f"(4,{ACTIONS})i8"]  # all the parts that each action brings
    brought: Annotated[Grid, f"(4,{ACTIONS})i8"]  # the same by colour, a byte to each
    usual_turns: Annotated[Grid, f"(4,{LEVELS})i8"]  # that a gizmo of each level needs
    feeds: Annotated[Grid, f"(4,{COLOURS})i8"]  # the colours that one part leads to, as bits
    growth: Annotated[Grid, f"(4,{COLOURS})i8"]  # the parts that one part becomes
    # What the seat's triggers bring on each occasion.
    trigger_parts: Annotated[Grid, f"(4,{OCCASIONS})i8"]
    trigger_points: Annotated[Grid, f"(4,{OCCASIONS})i8"]
    # By what a bonus counts.
    counts: Annotated[Grid, f"(4,{ITSELF + 1})i8"]
    rates: Annotated[Grid, f"(4,{ITSELF + 1})i8"]  # what each further one brings, on average
    steps: Annotated[Grid, f"(4,{ITSELF + 1})i8"]  # what the very next one brings
    old_steps: Annotated[Ints, f"{ITSELF + 1}i8"]  # of the seat that was last worked out
    nearly: Annotated[Ints, "4i8"]  # points that bonuses for gizmos are on their way to
    from_parts: Annotated[Ints, "4i8"]  # points that would be lost with the store
    rank_key: Annotated[Ints, "4i8"]
    contested: Annotated[Ints, "4i8"]  # points for having the most that one or two would bring
    threatened: Annotated[Ints, "4i8"]  # and those that a rival's one or two would take away
    after: Annotated[Grid, f"({4 * ACTIONS},{COLOURS})i8"]  # the store after each action
    gained: Annotated[Grid, f"(4,{ACTIONS})i8"]  # the parts that it has more, in any colours
    # Not by seat.
    costs: Annotated[Grid, f"({COLOURS},{PLANE})i1"]  # by colour, with gizmos as in `mask_of`
    priced: Annotated[int, "i8"]  # how many gizmos that has
    trial: Annotated[Grid, f"(1,{COLOURS})i8"]  # a store


@kernel
def try_steps(state: State, rules: Rules, step: int) -> None:
    """Move the parts that some steps would. Where there is a choice, it is black."""
    while rules.step_kind[step] != DONE:
        amount = int(rules.step_amount[step])
        if rules.step_kind[step] == GAIN:
            receive(state, rules, amount)
        elif rules.step_kind[step] == CHOOSE:
            receive(state, rules, amount << PART_BITS * BLACK)
        elif rules.step_kind[step] == LOSE:
            lose(state, amount)
        step += 1


@kernel
def act(state: State, rules: Rules, action: int) -> None:
    if action < WAYS_TO_TAKE:
        receive(state, rules, TAKEN[action])
        return
    for at in range(rules.trigger_count):
        card = int(rules.triggers[at])
        if responds(state, rules, state.seat, card, 1 << ON_INVENT):
            try_steps(state, rules, TRIGGER_STEPS + card * STEP_SLOTS)
    try_steps(state, rules, state.inventor[state.seat] * STEP_SLOTS)


@inlined
def set_store(state: State, features: Features, as_cached: bool) -> None:
    seat = state.seat
    state.stored[seat] = 0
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
        features.brought[seat, action] = 0
        for colour in range(COLOURS):
            parts = int(state.parts[seat, colour])
            features.income[seat, colour] = max(features.income[seat, colour], parts)
            features.brought[seat, action] |= min(parts, 20) << 8 * colour
    for colour in range(COLOURS):
        income = features.income[seat, colour]
        features.slowness[seat, colour] = max(WHOLE // income, 1) if income else 2 * WHOLE
    for wild in range(COLOURS):
        for colour in range(COLOURS * (state.wilds[seat] >> wild & 1)):
            own = features.slowness[seat, colour]
            features.slowness[seat, colour] = min(own, features.slowness[seat, wild])


@kernel
def sum_steps(rules: Rules, features: Features, seat: int, step: int) -> tuple[int, int, int]:
    """Give the parts that some steps would bring a seat, those that they take, and the points."""
    gained = lost = points = 0
    while rules.step_kind[step] != DONE:
        kind, amount = rules.step_kind[step], int(rules.step_amount[step])
        for colour in range(COLOURS):
            gained += (kind == GAIN) * count_of(amount, colour) * features.growth[seat, colour]
            lost += (kind == LOSE) * count_of(amount, colour)
        gained += (kind == CHOOSE) * amount
        points += (kind == SCORE) * amount
        step += 1
    return gained, lost, points


@kernel
def cache_triggers(state: State, rules: Rules, features: Features, seat: int) -> None:
    for occasion in range(OCCASIONS):
        features.trigger_parts[seat, occasion] = features.trigger_points[seat, occasion] = 0
    for at in range(rules.trigger_count):
        card = int(rules.triggers[at])
        if owns(state, rules, seat, card):
            step = TRIGGER_STEPS + card * STEP_SLOTS
            gained, lost, points = sum_steps(rules, features, seat, step)
            occasion = first_one(int(rules.awaits[card]))
            features.trigger_parts[seat, occasion] += gained - lost
            features.trigger_points[seat, occasion] += points


@kernel
def cache_bonus(state: State, rules: Rules, features: Features, seat: int, card: int) -> None:
    for which in range(rules.bonus_count[card]):
        points, things = int(rules.bonus_points[card, which]), int(rules.bonus_things[card, which])
        if things == ITSELF:
            continue
        per, count = int(rules.bonus_per[card, which]), features.counts[seat, things]
        now = bonus_for(state, rules, seat, card, which, count)
        features.steps[seat, things] += bonus_for(state, rules, seat, card, which, count + 1) - now
        features.from_parts[seat] += now * (COLOUR_PARTS <= things <= ALL_PARTS)
        if rules.bonus_most[card, which]:
            ahead = count - needed_for_most(state, rules, seat, things)
            features.contested[seat] += points * (-2 <= ahead < 0)
            features.threatened[seat] += points * (0 <= ahead < 2)
        else:
            features.rates[seat, things] += WHOLE * points // per
            features.nearly[seat] += WHOLE * points * (count % per) // per * (things < COLOUR_PARTS)


@kernel
def cache_bonuses(state: State, rules: Rules, features: Features, seat: int) -> bool:
    """Say whether that changes what the next gizmo brings, as a rival's move can."""
    features.nearly[seat] = features.from_parts[seat] = 0
    features.contested[seat] = features.threatened[seat] = 0
    for things in range(ITSELF + 1):
        features.counts[seat, things] = count_things(state, rules, seat, things)
        features.old_steps[things] = features.steps[seat, things]
        features.rates[seat, things] = features.steps[seat, things] = 0
    cache_bonus(state, rules, features, seat, state.inventor[seat])
    for at in range(WORDS):
        gizmos = state.machines[seat, at]
        while gizmos != 0:
            cache_bonus(state, rules, features, seat, at * WORD + first_one(gizmos))
            gizmos &= gizmos - 1
    features.rank_key[seat] = rank_key(state, rules, seat)
    changed = features.old_steps[GIZMO_COLOURS] != features.steps[seat, GIZMO_COLOURS]
    for group in range(GROUPS):
        changed |= features.old_steps[group] != features.steps[seat, group]
    return changed


@inlined
def update_tallies(state: State, features: Features, seat: int) -> bool:
    """Note a seat's cards in hand and points taken, and say whether they had changed."""
    held = size(state.hands[seat])
    changed = held != features.cards_held[seat] or state.scored[seat] != features.scored[seat]
    features.cards_held[seat], features.scored[seat] = held, state.scored[seat]
    return changed


@kernel
def update_cache(state: State, rules: Rules, features: Features, seat: int) -> int:
    """Bring all but a seat's bonuses up to date, and say how much had changed."""
    built, spent = features.inventor[seat] != state.inventor[seat] + 1, False
    for at in range(WORDS):
        built |= features.machines[seat, at] != state.machines[seat, at]
        features.machines[seat, at] = state.machines[seat, at]
    for colour in range(COLOURS):
        spent |= features.parts[seat, colour] != state.parts[seat, colour]
        features.parts[seat, colour] = state.parts[seat, colour]
    if not (built or spent):
        return NOTHING
    features.inventor[seat] = state.inventor[seat] + 1
    mover, state.seat = state.seat, seat
    if built:
        cache_production(state, rules, features)
        cache_triggers(state, rules, features, seat)
    for action in range(ACTIONS):
        set_store(state, features, True)
        act(state, rules, action)
        features.gained[seat, action] = 0
        for colour in range(COLOURS):
            parts = features.after[seat * ACTIONS + action, colour] = int(state.parts[seat, colour])
            features.gained[seat, action] += max(parts - features.parts[seat, colour], 0)
    set_store(state, features, True)
    state.seat = mover
    return MACHINE if built else STORE
