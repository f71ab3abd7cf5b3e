"""How good a move or a position looks, for the bots. Everything is weighed in points.

The weights were fitted by self-play of `greedy`, with both built-in sets and 2 to 4 players.
"""

import math
from typing import Annotated

from tinkertable.games.gizmos.ai.guesses import PROMISE
from tinkertable.games.gizmos.cards.model import COLOURS
from tinkertable.games.gizmos.rules.apply import apply
from tinkertable.games.gizmos.rules.legality import buildable, can_pay, list_moves, sample_chance
from tinkertable.games.gizmos.rules.payment import price, shortfall
from tinkertable.games.gizmos.rules.scoring import (
    count_things,
    gizmos_left,
    needed_for_most,
    rank_key,
    score,
)
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    ALL_GIZMOS,
    ALL_PARTS,
    BLACK,
    BUILD,
    BUILDING_FREE,
    CHOOSE,
    COLOUR_PARTS,
    DONE,
    FREE_BUILD,
    GAIN,
    GIZMO_COLOURS,
    ITSELF,
    LEVEL_GIZMOS,
    LOSE,
    MAX_CARDS,
    OBJECT_MASK,
    PICKING,
    RESERVE,
    RESERVED_CARDS,
    RESERVING,
    SCORE,
    STEP_SLOTS,
    VERB_AT,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one, has, ones, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Floats, Grid, copy
from tinkertable.spec.hooks import CHANCE, OVER, MoveBuffer

TYPICAL_TARGET = 16

# Parts. A pile's later parts are ever less likely to be spent.
PART = 0.84
BLACK_PART = 0.67
PILE = 3.2  # the size at which a pile is worth half as much for each part
EXCESS = 0.17  # for each part that must be returned
LOOPED_PART = 0.67  # how much a part counts when one take brings a storeful

# Producers with one trigger, with a whole game still to come.
FIRST_PRODUCER = 6.7
SECOND_PRODUCER = 0.43  # which closes a loop
CALM_PRODUCER = 2.7  # any but the first, under chain=once
BLACK_PRODUCER = 0.67  # as a share of those

# Cards in reach.
PRICE = 0.054  # for each part of a cost
BEST_PROSPECT = 0.22
NEXT_PROSPECT = 0.29
DISTANCE = 0.74  # for each turn of taking parts that a card still needs
BLACK_DISTANCE = 0.26  # for each black part that it needs
PICK_DISTANCE = 0.22  # less, for each part still to be chosen

# Cards in hand.
HELD = 0.079  # of a card's worth
HELD_FOR_INVENTOR = 0.46  # of one that the inventor can build
HELD_FOR_GIZMO = 0.22  # of one that a gizmo in reach can build
CROWDING = 0.54  # how quickly more cards add less
RESERVING_NOW = 0.08  # for a card that is reserved, beyond what it is worth in hand
DENIAL = 0.48  # of what a card would bring a rival who can pay for it
SHARED_DENIAL = 0.25  # the same, when other rivals gain by it too
TYPICAL_BUILD = 3.5  # what that rival would get from another card

# Abilities that are still to run in this turn.
PICK = 0.3
GIFT = 1.4
RESERVATION = 1.4
FREE_CARD = 3.2  # times the card's worth

# The rest of the game.
GROWTH = 0.21  # the share of the gizmos to come that a bonus will count
FINAL_STORE = 12.0  # parts
ONE_AHEAD = 0.15  # to the chance of having the most
MIN_RESOURCE_WEIGHT = 0.085  # how much parts and cards count when the game is about to end
RESOURCE_FADE = 5.9
IMPATIENCE = 0.12  # for building, for each round in which nobody has
STALLING = 0.5  # against a position, for each such round past the first few
FEW_ROUNDS = 3
PROGRESS = 0.1  # for building at all


class BotRules(Rules):
    """The rules, and then what only the bots read."""

    promise: Annotated[Floats, f"{MAX_CARDS}f4"]  # the first guess at a card's ability
    engine: Annotated[Floats, f"{MAX_CARDS}f4"]  # and at its further abilities
    shunned: Annotated[Grid, f"(4,{WORDS})i8"]  # by seat: gizmos that its bot will not build
    favoured: Annotated[Grid, f"(4,{WORDS})i8"]  # those that a level builds first, if it can


@kernel
def time_left(state: State, rules: Rules) -> float:
    """Guess how much is still to come, in games of the usual length."""
    return gizmos_left(state, rules) / TYPICAL_TARGET


@inlined
def likely_multiple(
    state: State, rules: Rules, seat: int, card: int, which: int, left: float
) -> float:
    """Guess how many times a bonus will pay its points. Until the end, parts are for spending."""
    things, per = int(rules.bonus_things[card, which]), int(rules.bonus_per[card, which])
    count, unsure = count_things(state, rules, seat, things), min(RESOURCE_FADE * left, 1.0)
    if rules.bonus_most[card, which]:
        ahead = count - needed_for_most(state, rules, seat, things)
        chance = max(0.0, min(1 / rules.players + ONE_AHEAD * (ahead + 1), 1.0))
        return unsure * chance + (1 - unsure) * (ahead >= 0)
    if left == 0 or things in (ITSELF, RESERVED_CARDS):
        return count // per
    if things == GIZMO_COLOURS:
        return (count + (COLOURS - count) * min(left, 1.0)) / per
    if things >= COLOUR_PARTS:
        usual = FINAL_STORE if things == ALL_PARTS else FINAL_STORE / COLOURS
        return unsure * usual / per + (1 - unsure) * (count // per)
    share = GROWTH * (4 if things == ALL_GIZMOS else 1.5 if things >= LEVEL_GIZMOS else 1)
    return max((count + share * left * TYPICAL_TARGET - (per - 1) / 2) / per, 0.0)


@kernel
def likely_bonus(state: State, rules: BotRules, seat: int, card: int, left: float) -> float:
    points = 0.0
    for which in range(rules.bonus_count[card]):
        multiple = likely_multiple(state, rules, seat, card, which, left)
        points += int(rules.bonus_points[card, which]) * multiple
    return points


@inlined
def producers_of(state: State, rules: Rules, seat: int, colour: int) -> int:
    count = 0
    for at in range(WORDS):
        count += ones(state.machines[seat, at] & rules.set_off_by[colour, at])
    return count


@inlined
def production_worth(rules: BotRules, colour: int, producers: int) -> float:
    if producers == 0:
        return 0.0
    more = CALM_PRODUCER * (producers - 1) if rules.fire_once else SECOND_PRODUCER * (producers > 1)
    return (FIRST_PRODUCER + more) * (BLACK_PRODUCER if colour == BLACK else 1.0)


@inlined
def card_worth(state: State, rules: BotRules, seat: int, gizmo: int, left: float) -> float:
    """Weigh what building a card would bring, before its cost."""
    worth = int(rules.level[gizmo]) + PROMISE * rules.promise[gizmo] + left * rules.engine[gizmo]
    if rules.bonus_count[gizmo] != 0:
        worth += likely_bonus(state, rules, seat, gizmo, left)
    colour = int(rules.trigger_colour[gizmo])
    if colour >= 0:
        owned = producers_of(state, rules, seat, colour)
        more = production_worth(rules, colour, owned + 1) - production_worth(rules, colour, owned)
        worth += left * more
    return worth


@inlined
def distance_a_part(state: State, rules: BotRules, seat: int, colour: int) -> float:
    producers = producers_of(state, rules, seat, colour)
    return DISTANCE / (10 if producers > 1 and not rules.fire_once else 2 + 2 * producers)


@kernel
def prospects(state: State, rules: BotRules, seat: int, left: float) -> float:
    """Weigh the two most profitable cards in reach, by how near the store is to paying for them."""
    distances = (
        distance_a_part(state, rules, seat, 0),
        distance_a_part(state, rules, seat, 1),
        distance_a_part(state, rules, seat, 2),
        distance_a_part(state, rules, seat, 3),
        BLACK_DISTANCE,
    )
    picks = state.allowance if state.phase == PICKING and seat == state.seat else 0
    best = second = 0.0
    for at in range(WORDS):
        gizmos = (state.face_up[at] | state.hands[seat, at]) & ~rules.shunned[seat, at]
        while gizmos != 0:
            gizmo = at * WORD + first_one(gizmos)
            gizmos &= gizmos - 1
            total, lacking, distance = 0, 0, -PICK_DISTANCE * picks
            for colour in range(COLOURS):
                cost = price(state, rules, seat, gizmo, colour)
                lack = max(cost - int(state.parts[seat, colour]), 0)
                total, lacking = total + cost, lacking + lack
                distance += distances[colour] * lack
            if state.wilds[seat] != 0 and lacking > 0:
                distance *= shortfall(state, rules, seat, gizmo, state.parts[seat]) / lacking
            profit = card_worth(state, rules, seat, gizmo, left) - PRICE * total
            prospect = profit / (1 + max(distance, 0.0)) ** 2
            best, second = max(best, prospect), max(second, min(best, prospect))
    return BEST_PROSPECT * best + NEXT_PROSPECT * second


@inlined
def free_level(rules: Rules, card: int) -> int:
    """Find the highest level that a card's ability builds for free, or 0."""
    level, step = 0, card * STEP_SLOTS
    while rules.step_kind[step] != DONE:
        if rules.step_kind[step] == FREE_BUILD:
            level = max(level, int(rules.step_amount[step]))
        step += 1
    return level


@kernel
def free_level_in_reach(state: State, rules: BotRules, seat: int) -> int:
    level = 0
    for at in range(WORDS):
        gizmos = (state.face_up[at] | state.hands[seat, at]) & ~rules.shunned[seat, at]
        while gizmos != 0:
            level = max(level, free_level(rules, at * WORD + first_one(gizmos)))
            gizmos &= gizmos - 1
    return level


@kernel
def holding(state: State, rules: BotRules, seat: int, gizmo: int, free: int, left: float) -> float:
    """Weigh a card in hand, given the level that a gizmo in reach would build for free."""
    if has(rules.shunned[seat], gizmo):
        return 0.0
    level = int(rules.level[gizmo])
    share = HELD + HELD_FOR_GIZMO * (level <= free and level > free_level(rules, gizmo))
    if level <= free_level(rules, state.inventor[seat]):
        share = HELD + HELD_FOR_INVENTOR
    return share * card_worth(state, rules, seat, gizmo, left)


@kernel
def hand_total(state: State, rules: BotRules, seat: int, free: int, left: float) -> float:
    total = 0.0
    for at in range(WORDS):
        gizmos = state.hands[seat, at]
        while gizmos != 0:
            total += holding(state, rules, seat, at * WORD + first_one(gizmos), free, left)
            gizmos &= gizmos - 1
    return total


@inlined
def crowded(total: float, cards: int) -> float:
    return total / (1 + CROWDING * max(cards - 1, 0))


@kernel
def still_to_run(state: State, rules: BotRules, left: float) -> float:
    """Weigh the choice that is waiting for the mover, and the steps that will follow it."""
    worth = PICK * state.allowance if state.phase == PICKING else 0.0
    worth += RESERVATION * (state.phase == RESERVING)
    for at in range(WORDS * (state.phase == BUILDING_FREE)):
        gizmos = buildable(state, rules, at) & ~rules.shunned[state.seat, at]
        while gizmos != 0:
            gizmo = at * WORD + first_one(gizmos)
            gizmos &= gizmos - 1
            worth = max(worth, FREE_CARD * card_worth(state, rules, state.seat, gizmo, left))
    for depth in range(state.depth):
        step = int(state.stack[depth])
        while rules.step_kind[step] != DONE:
            kind, amount = int(rules.step_kind[step]), int(rules.step_amount[step])
            if kind == CHOOSE:
                worth += PICK * amount
            elif kind == FREE_BUILD:
                worth += FREE_CARD * amount * (state.phase == RESERVING)
            elif kind == SCORE:
                worth += amount
            elif kind == LOSE:
                worth -= PICK
            else:
                worth += GIFT if kind == GAIN else RESERVATION
            step += 1
    return worth


@kernel
def machine_worth(state: State, rules: BotRules, seat: int, left: float) -> float:
    """Guess what a seat's gizmos and inventor will score, and produce until then."""
    worth = state.scored[seat] + likely_bonus(state, rules, seat, state.inventor[seat], left)
    for at in range(WORDS):
        gizmos = state.machines[seat, at]
        while gizmos != 0:
            gizmo = at * WORD + first_one(gizmos)
            gizmos &= gizmos - 1
            worth += int(rules.level[gizmo]) + left * rules.engine[gizmo]
            if rules.bonus_count[gizmo] != 0:
                worth += likely_bonus(state, rules, seat, gizmo, left)
    for colour in range(COLOURS):
        worth += left * production_worth(rules, colour, producers_of(state, rules, seat, colour))
    return worth


@inlined
def store_worth(state: State, rules: BotRules, seat: int) -> float:
    worth = -EXCESS * max(state.stored[seat] - int(state.limit[seat]), 0)
    for colour in range(COLOURS):
        parts = int(state.parts[seat, colour])
        each = BLACK_PART if colour == BLACK else PART
        if not rules.fire_once and producers_of(state, rules, seat, colour) > 1:
            each *= LOOPED_PART
        worth += each * parts * PILE / (PILE + parts)
    return worth


@inlined
def resource_weight(left: float) -> float:
    """Say how much parts and cards still count: they score nothing by themselves."""
    return min(MIN_RESOURCE_WEIGHT + RESOURCE_FADE * left, 1.0)


@kernel
def worth(state: State, rules: BotRules, seat: int, left: float) -> float:
    """Guess a seat's final score, short of what every seat can expect to add."""
    resources = store_worth(state, rules, seat) + prospects(state, rules, seat, left)
    cards = size(state.hands[seat])
    if cards > 0:
        free = free_level_in_reach(state, rules, seat)
        resources += crowded(hand_total(state, rules, seat, free, left), cards)
    pending = still_to_run(state, rules, left) if seat == state.seat and state.depth > 0 else 0.0
    return machine_worth(state, rules, seat, left) + resource_weight(left) * resources + pending


@kernel
def worth_after(state: State, rules: BotRules, move: int, spare: State, left: float) -> float:
    copy(spare, state)
    event = move
    while True:
        apply(spare, rules, event)
        if spare.waiting != CHANCE:
            break
        event = sample_chance(spare, rules, 0)
    for at in range(WORDS):  # The card that was dealt is only a stand-in: do not count on it.
        spare.face_up[at] &= state.face_up[at]
    return worth(spare, rules, state.seat, left)


@kernel
def denial(state: State, rules: BotRules, gizmo: int, left: float) -> float:
    """Weigh keeping a card from the rivals who can pay for it."""
    loss = 0.0
    for rival in range(rules.players):
        if rival != state.seat and can_pay(state, rules, rival, gizmo):
            loss = max(loss, card_worth(state, rules, rival, gizmo, left) - TYPICAL_BUILD)
    return (DENIAL if rules.players == 2 else SHARED_DENIAL) * loss


@kernel
def rate_moves(state: State, rules: BotRules, buffer: MoveBuffer, spare: State) -> int:
    """Rate the legal moves, but leave out those that take a card which the mover shuns."""
    seat, left, count = state.seat, time_left(state, rules), 0
    # Half of all moves reserve a card. If only the hand can change by that, they share the rest.
    shared = state.phase == ACTING and not rules.further
    cards, free, held, rest = size(state.hands[seat]), 0, 0.0, 0.0
    if shared:
        free = free_level_in_reach(state, rules, seat)
        held = hand_total(state, rules, seat, free, left)
        rest = worth(state, rules, seat, left) - resource_weight(left) * crowded(held, cards)
    for each in range(list_moves(state, rules, buffer.moves)):
        move = int(buffer.moves[each])
        verb, thing = move >> VERB_AT, move & OBJECT_MASK
        takes_card = verb in (BUILD, RESERVE)
        if takes_card and has(rules.shunned[seat], thing):
            continue
        if verb == RESERVE and shared:
            hand = crowded(held + holding(state, rules, seat, thing, free, left), cards + 1)
            rating = rest + resource_weight(left) * (hand + RESERVING_NOW)
        else:
            rating = worth_after(state, rules, move, spare, left)
        if takes_card and has(state.face_up, thing):
            rating += denial(state, rules, thing, left)
        if verb == BUILD:
            rating += PROGRESS + IMPATIENCE * max(state.rounds - state.last_busy_round, 0)
        buffer.moves[count], buffer.ratings[count] = move, rating
        count += 1
    return count


@kernel
def evaluate(state: State, rules: BotRules, seat: int) -> float:
    over, left = state.waiting == OVER, time_left(state, rules)
    own, rival, result = 0.0, -math.inf, 1.0
    for each in range(rules.players):
        points = float(score(state, rules, each)) if over else worth(state, rules, each, left)
        if each == seat:
            own = points
        else:
            rival = max(rival, points)
            if over:
                ahead = rank_key(state, rules, seat) - rank_key(state, rules, each)
                result = min(result, float(max(ahead, -1)))
    if not over:  # A build can always wait until past the horizon, and so would wait for ever.
        own -= STALLING * max(state.rounds - state.last_busy_round - FEW_ROUNDS, 0)
    lead = (own - rival) / (abs(own - rival) + 3 + 10 * left)
    return 0.6 * result + 0.4 * lead if over else lead
