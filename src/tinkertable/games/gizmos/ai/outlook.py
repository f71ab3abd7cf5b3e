"""What `master`'s network is told besides, in a set with no further abilities.

That is how the cards in a seat's reach go together, and how well the decks suit its economy.
"""

from tinkertable.games.gizmos.ai.feature_cache import Features
from tinkertable.games.gizmos.ai.item_layout import (
    CLOSES_LOOP,
    FREE_LEVEL,
    LEVEL,
    PAYABLE,
    PAYABLE_SOON,
    PLACES,
    POINTS,
    PRICE,
    ROW_PLACES,
)
from tinkertable.games.gizmos.cards.model import COLOURS, LEVELS
from tinkertable.games.gizmos.rules.state import ALL_GIZMOS, WORDS, Rules, State
from tinkertable.jit.bits import WORD, ones, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints
from tinkertable.jit.vectors import count, equal, larger, load, mask_of, smaller, total
from tinkertable.spec.features import (
    EXTRA_FEATURES,
    ITEM_FEATURES,
    MAX_ITEMS,
    PRESENT,
    TEAM_FEATURES,
    set_feature,
)

_ITEM, _TEAM = ITEM_FEATURES, TEAM_FEATURES
_MOST_LACKING = 6  # of one colour, so that the wait for all five fits a byte


@inlined
def in_both(one: Ints, other: Ints) -> int:
    shared = 0
    for at in range(WORDS):
        shared += ones(one[at] & other[at])
    return shared


@inlined
def in_decks(state: State, gizmos: Ints) -> int:
    found = 0
    for level in range(LEVELS):
        found += in_both(state.decks[level], gizmos)
    return found


@kernel
def write_decks(state: State, rules: Rules, features: Features, seat: int) -> None:
    """Tell how much of each deck a seat could pay for, and how long it would wait for the rest."""
    row, loops = features.teams[seat], 0
    wait = effort = load(features.costs[0], 0) & 0
    for colour in range(COLOURS):
        cost, slowness = load(features.costs[colour], 0), (features.slowness[seat, colour] + 5) // 6
        lack = larger(cost - min(features.parts[seat, colour], 99), 0)
        wait = wait + smaller(lack, _MOST_LACKING) * slowness
        effort = effort + smaller(cost, _MOST_LACKING) * slowness
        if features.producers[seat, colour] == 1:
            loops += in_decks(state, rules.set_off_by[colour])
    for level in range(LEVELS):
        deck, cards = mask_of(state.decks[level]), max(size(state.decks[level]), 1)
        row[_TEAM + level] = 24 * count(equal(wait, 0) & deck) // cards
        set_feature(row, _TEAM + 3 + level, 4 * total(wait & deck) // cards)
        set_feature(row, _TEAM + 6 + level, 4 * total(effort & deck) // cards)
    row[_TEAM + 9] = min(loops, 24)


@inlined
def write_producer(
    state: State, rules: Rules, features: Features, seat: int, place: int, card: int
) -> None:
    """Tell where the gizmos are that would feed this one, and who wants what it yields."""
    row, first = features.items[seat * MAX_ITEMS + place], seat * MAX_ITEMS
    twins, yielded = rules.set_off_by[rules.trigger_colour[card]], rules.yields[card, 0]
    following, in_hand, in_rows = (seat + 1) % rules.players, 0, 0
    for other in range(PLACES):
        if features.items[first + other, PRESENT] != 0:
            cost = int(rules.cost[features.cards[seat, other] - 1, yielded])
            in_hand += cost * (other >= ROW_PLACES)
            in_rows += cost * (other < ROW_PLACES)
    row[_ITEM] = min(in_both(twins, state.hands[seat]) - (place >= ROW_PLACES), 3)
    row[_ITEM + 1] = min(in_both(twins, state.face_up) - (place < ROW_PLACES), 3)
    row[_ITEM + 2] = min(in_decks(state, twins), 8)
    row[_ITEM + 3] = min(in_both(twins, state.hands[following]), 2)
    row[_ITEM + 4], row[_ITEM + 5] = min(in_hand, 12), min(in_rows, 24) >> 1


@inlined
def write_sequel(rules: Rules, features: Features, seat: int, place: int, card: int) -> int:
    """Tell what else a seat could still pay for after this card, and give the best one's points."""
    row, first = features.items[seat * MAX_ITEMS + place], seat * MAX_ITEMS
    others = best = 0
    for other in range(PLACES):
        theirs = features.items[first + other]
        if theirs[PRESENT] & theirs[PAYABLE] != 0 and other != place:
            second, fits = features.cards[seat, other] - 1, True
            for colour in range(COLOURS):
                both = int(rules.cost[card, colour]) + int(rules.cost[second, colour])
                fits &= both <= features.parts[seat, colour]
            others += int(fits)
            best = max(best, int(theirs[POINTS]) * fits)
    row[_ITEM + 7], row[_ITEM + 8] = others, best
    return best


@inlined
def best_in_hand(features: Features, seat: int, place: int, level: int) -> int:
    best = 0
    for other in range(ROW_PLACES, PLACES):
        row = features.items[seat * MAX_ITEMS + other]
        if row[PRESENT] != 0 and row[LEVEL] <= level and other != place:
            best = max(best, int(row[POINTS]))
    return best


@kernel
def write_reach(state: State, rules: Rules, features: Features, seat: int) -> None:
    following, engine = (seat + 1) % rules.players, 0
    for colour in range(COLOURS):
        engine = colour if features.income[seat, colour] > features.income[seat, engine] else engine
    income, to_go = features.income[seat, engine], rules.target - features.counts[seat, ALL_GIZMOS]
    payable = payable_in_hand = best = best_two = best_soon = in_hand = 0
    for place in range(PLACES):
        row, card = features.items[seat * MAX_ITEMS + place], features.cards[seat, place] - 1
        if row[PRESENT] == 0:
            continue
        for at in range(_ITEM, _ITEM + EXTRA_FEATURES):
            row[at] = 0
        points, is_held = int(row[POINTS]), place >= ROW_PLACES
        if rules.trigger_colour[card] >= 0:
            write_producer(state, rules, features, seat, place, card)
        if row[PAYABLE]:
            row[_ITEM + 6] = min(state.stored[seat] - int(row[PRICE]), 20) >> 1
            best_two = max(best_two, points + write_sequel(rules, features, seat, place, card))
            payable, payable_in_hand, best = (
                payable + 1,
                payable_in_hand + is_held,
                max(best, points),
            )
        if row[FREE_LEVEL] > 0:
            row[_ITEM + 9] = best_in_hand(features, seat, place, int(row[FREE_LEVEL]))
        if not is_held:
            theirs = features.items[following * MAX_ITEMS + place]
            row[_ITEM + 10] = theirs[POINTS] * theirs[PRESENT]
            row[_ITEM + 11] = theirs[CLOSES_LOOP] * theirs[PRESENT]
        row[_ITEM + 12], row[_ITEM + 13] = max(min(to_go, 8), 0), min(size(state.hands[seat]), 4)
        row[_ITEM + 14] = min(int(rules.cost[card, engine]), 12) * (income > 2)
        row[_ITEM + 15] = min(income, 20) >> 1
        best_soon, in_hand = max(best_soon, points * row[PAYABLE_SOON]), in_hand + points * is_held
    row = features.teams[seat]
    row[_TEAM + 10], row[_TEAM + 11], row[_TEAM + 12] = payable, payable_in_hand, best
    set_feature(row, _TEAM + 13, best_two)
    set_feature(row, _TEAM + 14, in_hand)
    row[_TEAM + 15] = best_soon


@kernel
def write_outlook(state: State, rules: Rules, viewer: int, features: Features) -> None:
    if rules.further:  # Those sets have extra features of their own.
        return
    for card in range(features.priced, rules.gizmos):
        for colour in range(COLOURS):
            features.costs[colour, card + card // WORD] = rules.cost[card, colour]
    features.priced = rules.gizmos
    for seat in range(rules.players):
        write_decks(state, rules, features, seat)
        write_reach(state, rules, features, seat)
