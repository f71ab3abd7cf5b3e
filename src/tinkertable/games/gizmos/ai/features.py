"""What the network is told of a position. A seat's items are the cards in its reach.

A card is told by what it would cost and do for that seat, never by its id, so any set will do.
"""

from tinkertable.games.gizmos.ai.evaluation import BotRules, free_level
from tinkertable.games.gizmos.ai.extra_features import (
    cache_usual_turns,
    write_extra_card,
    write_extra_economy,
    write_points_to_come,
)
from tinkertable.games.gizmos.ai.feature_cache import (
    ACTIONS,
    MACHINE,
    NOTHING,
    WHOLE,
    Features,
    cache_bonuses,
    update_cache,
    update_tallies,
)
from tinkertable.games.gizmos.ai.item_layout import (
    CLOSES_LOOP,
    FREE_LEVEL,
    LEVEL,
    MISSING,
    MOST_MISSING,
    PAYABLE,
    PAYABLE_SOON,
    PLACES,
    POINTS,
    PRICE,
    ROW_PLACES,
)
from tinkertable.games.gizmos.cards.model import COLOURS, LEVELS, STORE_LIMIT
from tinkertable.games.gizmos.rules.payment import price, shortfall
from tinkertable.games.gizmos.rules.production import count_of
from tinkertable.games.gizmos.rules.scoring import bonus_for, gizmos_left
from tinkertable.games.gizmos.rules.state import (
    ALL_GIZMOS,
    ALL_PARTS,
    BLACK,
    BUILDING_FREE,
    CHOOSE,
    COLOUR_GIZMOS,
    COLOUR_PARTS,
    DONE,
    FREE_BUILD,
    GAIN,
    GIZMO_COLOURS,
    LEVEL_GIZMOS,
    MAY_RESERVE,
    NO_CARD,
    PICKING,
    RESERVING,
    STEP_SLOTS,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one, has, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints
from tinkertable.spec.features import MAX_ITEMS, PRESENT, set_feature
from tinkertable.spec.hooks import LOWEST

_MAX_GIZMOS_LEFT = 20  # A game with more gizmos than this to go is simply young.
_SCORE_AT = 24  # in a rank key

# What some steps of abilities come to, as five features in a row.
_GAINED, _BLACK_GAINED, _CHOSEN, _FREE, _RESERVED = range(5)
# Where those are among a card's features, and among a seat's.
_CARD_ABILITY, _INVENTOR, _PENDING = FREE_LEVEL - _FREE, 34, 43


@inlined
def add_steps(rules: Rules, features: Features, seat: int, step: int, row: Ints, at: int) -> None:
    """Add up an ability from one step on."""
    while rules.step_kind[step] != DONE:
        kind, amount = rules.step_kind[step], int(rules.step_amount[step])
        if kind == GAIN:
            parts = int(row[at + _GAINED])
            for colour in range(COLOURS):
                parts += count_of(amount, colour) * features.growth[seat, colour]
            row[at + _GAINED] = min(parts, STORE_LIMIT)
            row[at + _BLACK_GAINED] = min(int(row[at + _BLACK_GAINED]) + count_of(amount, BLACK), 8)
        elif kind <= MAY_RESERVE:
            place = at + (_CHOSEN if kind == CHOOSE else _FREE if kind == FREE_BUILD else _RESERVED)
            row[place] = min(int(row[place]) + max(amount, 1), 8)
        step += 1


@inlined
def start_steps(row: Ints, at: int) -> None:
    for each in range(_RESERVED + 1):
        row[at + each] = 0


@inlined
def write_points(
    state: State, rules: Rules, features: Features, seat: int, card: int, row: Ints
) -> None:
    level = int(rules.level[card])
    of_colour, of_level = COLOUR_GIZMOS + int(rules.colour[card]), LEVEL_GIZMOS + level - 1
    steps, rates = features.steps[seat], features.rates[seat]
    new_colour = int(features.counts[seat, of_colour] == 0)
    points = level + steps[ALL_GIZMOS] + steps[of_colour] + steps[of_level]
    points += steps[GIZMO_COLOURS] * new_colour
    growth = from_parts = 0
    for which in range(rules.bonus_count[card]):
        own, things = int(rules.bonus_points[card, which]), int(rules.bonus_things[card, which])
        per, most = int(rules.bonus_per[card, which]), rules.bonus_most[card, which] != 0
        if COLOUR_PARTS <= things <= ALL_PARTS and not most:
            from_parts += WHOLE * own * (4 if things == ALL_PARTS else 1) // per
            continue
        count = features.counts[seat, things] + int(things in (ALL_GIZMOS, of_colour, of_level))
        count += new_colour * (things == GIZMO_COLOURS)
        points += bonus_for(state, rules, seat, card, which, count)
        if things < COLOUR_PARTS and not most:
            growth += (
                WHOLE
                * own
                * (5 if things == ALL_GIZMOS else 2 if things >= LEVEL_GIZMOS else 1)
                // per
            )
    row[LEVEL] = level
    set_feature(row, POINTS, points)
    set_feature(row, 3, rates[ALL_GIZMOS] + rates[of_colour] + rates[of_level])
    set_feature(row, 4, growth)
    set_feature(row, 5, from_parts)


@inlined
def write_price(
    state: State, rules: Rules, features: Features, seat: int, card: int, row: Ints
) -> None:
    total = lacking = lack = wait = colours = effort = 0
    for colour in range(COLOURS):
        cost = price(state, rules, seat, card, colour)
        lack = max(cost - features.parts[seat, colour], 0)
        total += cost
        lacking += lack
        colours += int(lack > 0)
        wait += lack * features.slowness[seat, colour]
        effort += cost * features.slowness[seat, colour]
    missing = lacking
    if state.wilds[seat] != 0:
        missing = shortfall(state, rules, seat, card, state.parts[seat])
        wait = wait * missing // max(lacking, 1)
    soon = missing == 0
    for action in range(ACTIONS):
        if not soon and features.gained[seat, action] >= missing:
            soon = shortfall(state, rules, seat, card, features.after[seat * ACTIONS + action]) == 0
    row[PRICE], row[MISSING] = min(total, 24), min(missing, MOST_MISSING)
    row[8] = min(colours, missing)
    row[9], row[10] = min(wait, 8 * WHOLE), min(effort, 10 * WHOLE)
    row[11] = min(lack, missing, 6)  # The last colour is black.
    row[PAYABLE], row[PAYABLE_SOON] = missing == 0, soon


@inlined
def write_production(
    state: State, rules: Rules, features: Features, seat: int, card: int, row: Ints
) -> None:
    trigger = int(rules.trigger_colour[card])
    producers = features.producers[seat, max(trigger, 0)] if trigger >= 0 else -1
    closes_loop = yields_black = False
    for each in range(rules.yield_count[card]):
        colour = int(rules.yields[card, each])
        yields_black |= colour == BLACK
        closes_loop |= (
            not rules.fire_once
            and features.feeds[seat, colour] >> trigger & 1 == 1
            and (producers > 0 or trigger != colour)
            and features.growth[seat, trigger] < state.limit[seat]
        )
    row[14], row[15], row[CLOSES_LOOP] = producers == 0, producers > 0, closes_loop
    row[17], row[18] = trigger == BLACK, yields_black
    row[19] = min(features.income[seat, max(trigger, 0)], 10) * (trigger >= 0)


@kernel
def write_card(
    state: State, rules: Rules, features: Features, seat: int, card: int, row: Ints
) -> None:
    """Give the features that depend only on the card and the seat's economy."""
    write_points(state, rules, features, seat, card, row)
    write_price(state, rules, features, seat, card, row)
    write_production(state, rules, features, seat, card, row)
    row[20] = features.left[seat]
    start_steps(row, _CARD_ABILITY)
    add_steps(rules, features, seat, card * STEP_SLOTS, row, _CARD_ABILITY)
    if rules.further:
        write_extra_card(state, rules, features, seat, card, row)


@inlined
def place_card(
    state: State, rules: BotRules, features: Features, seat: int, place: int, card: int
) -> None:
    row = features.items[seat * MAX_ITEMS + place]
    row[PRESENT] = card != NO_CARD and not has(rules.shunned[seat], card)
    if row[PRESENT] == 0:
        return
    if features.cards[seat, place] != card + 1:
        features.cards[seat, place] = card + 1
        write_card(state, rules, features, seat, card, row)
    row[26], row[27], row[28] = place >= ROW_PLACES, 0, seat == state.seat


@inlined
def write_rivalry(rules: Rules, features: Features, place: int) -> None:
    """Tell each seat whether a rival could pay for a face-up card, now or after one action."""
    now = soon = 0
    for seat in range(rules.players):
        row = features.items[seat * MAX_ITEMS + place]
        now |= int(row[PRESENT] & row[PAYABLE]) << seat
        soon |= int(row[PRESENT] & row[PAYABLE_SOON]) << seat
    for seat in range(rules.players):
        rivals = ~(1 << seat)
        features.items[seat * MAX_ITEMS + place, 27] = int(now & rivals != 0) + int(
            soon & rivals != 0
        )


@kernel
def write_cards(state: State, rules: BotRules, features: Features, seat: int) -> None:
    for place in range(ROW_PLACES):
        place_card(state, rules, features, seat, place, int(state.rows[place]))
    place, levels_held = ROW_PLACES, 0
    for at in range(WORDS):
        cards = state.hands[seat, at]
        while cards != 0 and place < PLACES:
            card = at * WORD + first_one(cards)
            cards &= cards - 1
            place_card(state, rules, features, seat, place, card)
            levels_held |= 1 << int(rules.level[card])
            place += 1
    for empty in range(place, PLACES):
        features.items[seat * MAX_ITEMS + empty, PRESENT] = 0
    write_free_builds(state, rules, features, seat, levels_held)


@inlined
def write_free_builds(
    state: State, rules: Rules, features: Features, seat: int, levels_held: int
) -> None:
    """Tell which cards could be built for free, and what each free build would find in hand."""
    first = seat * MAX_ITEMS
    now = free_level(rules, state.inventor[seat])
    if seat == state.seat:
        now = max(now, int(features.teams[seat, _PENDING + _FREE]))
    soon = now
    for at in range(first, first + PLACES):
        if features.items[at, PRESENT] != 0 and features.items[at, PAYABLE_SOON] != 0:
            soon = max(soon, int(features.items[at, FREE_LEVEL]))
    for at in range(first, first + PLACES):
        row = features.items[at]
        usable = levels_held & (2 << min(int(row[FREE_LEVEL]), LEVELS)) - 1
        row[29], row[30] = row[LEVEL] <= now, row[LEVEL] <= soon
        row[31] = int(usable >= 2) + int(usable >= 4) + int(usable >= 8)


@inlined
def write_store(features: Features, seat: int, row: Ints) -> None:
    """Black comes first. The other colours are alike, so they come in order of their yield."""
    for colour in range(COLOURS):
        key, place = (
            (features.income[seat, colour] << 8 | features.parts[seat, colour]) << 3 | colour,
            0,
        )
        for other in range(BLACK * (colour != BLACK)):
            theirs = (features.income[seat, other] << 8 | features.parts[seat, other]) << 3 | other
            place += int(theirs >= key)
        row[18 + place] = min(features.parts[seat, colour], STORE_LIMIT)
        row[23 + place] = min(features.income[seat, colour], STORE_LIMIT)
        row[28 + place] = min(features.producers[seat, colour], 3)


@kernel
def write_economy(state: State, rules: Rules, features: Features, seat: int) -> None:
    row, rates = features.teams[seat], features.rates[seat]
    to_go = max(rules.target - features.counts[seat, ALL_GIZMOS], 0)
    row[4], row[5] = min(to_go, _MAX_GIZMOS_LEFT), min(to_go, 3)
    row[16] = min(state.stored[seat], int(state.limit[seat]))
    row[17] = min(state.stored[seat] - int(row[16]), 12)
    write_store(features, seat, row)
    row[33] = min(features.yields_by_action[seat, ACTIONS - 2], STORE_LIMIT)
    start_steps(row, _INVENTOR)
    add_steps(rules, features, seat, state.inventor[seat] * STEP_SLOTS, row, _INVENTOR)
    for_gizmos, for_parts = 5 * rates[ALL_GIZMOS], 4 * rates[ALL_PARTS]
    for things in range(COLOUR_GIZMOS, COLOUR_PARTS):
        for_gizmos += rates[things] * (2 if things >= LEVEL_GIZMOS else 1)
    for things in range(COLOUR_PARTS, ALL_PARTS):
        for_parts += rates[things]
    set_feature(row, 39, for_gizmos)
    set_feature(row, 40, features.nearly[seat])
    set_feature(row, 41, features.from_parts[seat])
    set_feature(row, 42, for_parts)


@kernel
def write_turn(state: State, rules: Rules, features: Features, seat: int) -> None:
    row, rival, left = features.teams[seat], LOWEST, features.left[seat]
    for other in range(rules.players):
        rival = max(rival, features.rank_key[other] if other != seat else LOWEST)
    lead = (features.rank_key[seat] >> _SCORE_AT) - (rival >> _SCORE_AT)
    row[0] = min(size(state.hands[seat]), 8)
    row[1], row[2] = max(min(lead, 60), -60), max(min(lead, 4), -4)
    row[3] = int(features.rank_key[seat] > rival) - int(features.rank_key[seat] < rival)
    row[6], row[7], row[8] = left, min(left, 4), left == 0
    row[9] = seat - state.seat + rules.players * (seat < state.seat)
    row[10], row[11] = seat == state.seat, seat >= state.seat
    row[12] = rules.players - 1 - seat
    row[13] = max(state.rounds - state.last_busy_round - 2, 0)
    row[14], row[15] = rules.players, rules.fire_once
    start_steps(row, _PENDING)
    if seat == state.seat:
        row[_PENDING + _CHOSEN] = min(state.allowance, 8) * (state.phase == PICKING)
        row[_PENDING + _FREE] = state.allowance * (state.phase == BUILDING_FREE)
        row[_PENDING + _RESERVED] = state.phase == RESERVING
        for depth in range(state.depth):
            add_steps(rules, features, seat, int(state.stack[depth]), row, _PENDING)


@inlined
def refresh_seats(state: State, rules: BotRules, features: Features) -> None:
    """Work out again what has changed, and forget the cards whose features that changes."""
    left, stale, contested = min(gizmos_left(state, rules), _MAX_GIZMOS_LEFT), 0, False
    for seat in range(rules.players):
        change = update_cache(state, rules, features, seat)
        stale |= int(change != NOTHING or features.left[seat] != left) << seat
        features.left[seat] = left
        if rules.further:  # Then a bonus may count a hand, or depend on the rivals.
            contested |= update_tallies(state, features, seat) or change != NOTHING
            if change == MACHINE:
                cache_usual_turns(state, rules, features, seat)
    for seat in range(rules.players):
        if stale >> seat & 1 or contested:
            stale |= int(cache_bonuses(state, rules, features, seat)) << seat
            write_economy(state, rules, features, seat)
            if rules.further:
                write_extra_economy(state, rules, features, seat)
            for place in range(PLACES):
                card = max(features.cards[seat, place] - 1, 0)
                if stale >> seat & 1 or rules.bonus_count[card] != 0:
                    features.cards[seat, place] = 0


@kernel
def write_features(state: State, rules: BotRules, viewer: int, features: Features) -> None:
    """Every seat knows the same. The state's trace of the last move is overwritten."""
    features.item_count = PLACES
    refresh_seats(state, rules, features)
    for seat in range(rules.players):
        write_turn(state, rules, features, seat)
        write_cards(state, rules, features, seat)
        if rules.further:
            write_points_to_come(state, rules, features, seat)
    for place in range(ROW_PLACES):
        write_rivalry(rules, features, place)
