"""How good a move or a position looks, for the bots. Everything is weighed in points."""

import math

from tinkertable.core.bits import WORD, first_one, ones, size
from tinkertable.core.compiling import inlined, kernel
from tinkertable.core.hooks import CHANCE, OVER, Pad
from tinkertable.core.layout import Floats, copy, weights
from tinkertable.games.gizmos.cards import COLOURS, Card
from tinkertable.games.gizmos.legality import buildable, draw, list_moves
from tinkertable.games.gizmos.rules import apply
from tinkertable.games.gizmos.scoring import score, standing
from tinkertable.games.gizmos.state import (
    BLACK,
    BUILDING_FREE,
    PICKING,
    RESERVING,
    STORE_LIMIT,
    WORDS,
    Rules,
    State,
)

PART_WORTH = 0.2
PRODUCER_WORTH = 1.2  # with the whole game still to come
RESERVE_WORTH = 0.1

# A pile of one colour, whose later parts are ever less likely to be spent.
_PILE: Floats = weights([PART_WORTH * 9 * (1 - math.exp(-n / 9)) for n in range(STORE_LIMIT + 1)])
# How much of a card's profit counts while so many parts are missing.
_NEARNESS: Floats = weights([0.6 * 0.72**missing for missing in range(32)])


def first_guess(card: Card) -> float:
    """Guess what building a card brings, before its cost and apart from its production."""
    worth = float(card.level or 0)
    for step in card.when_built:
        worth += {
            "gain": PART_WORTH * len(step.parts),
            "choose": PART_WORTH * step.number * 1.2,
            "free build": 0.3 * step.number,
            "reserve": RESERVE_WORTH,
        }[step.kind]
    if bonus := card.bonus:
        narrowed = bonus.colour or bonus.level
        usual = {None: 1, "gizmos": 4 if narrowed else 13, "parts": 2 if narrowed else 8}
        worth += bonus.points * usual[bonus.things] / bonus.per
    return worth


@kernel
def time_left(state: State, rules: Rules) -> float:
    """Guess the share of the game that is still to come."""
    most = 0
    for seat in range(rules.players):
        most = max(most, size(state.machines[seat]))
    return max(rules.target - most, 0) / rules.target


@inlined
def card_worth(rules: Rules, gizmo: int, left: float) -> float:
    return rules.promise[gizmo] + (PRODUCER_WORTH * left if rules.trigger[gizmo] >= 0 else 0.0)


@kernel
def best_prospect(state: State, rules: Rules, seat: int, left: float) -> float:
    """Weigh the most profitable card in reach, by how near the store is to paying for it."""
    best = 0.0
    for at in range(WORDS):
        gizmos = state.face_up[at] | state.hands[seat, at]
        while gizmos != 0:
            gizmo = at * WORD + first_one(gizmos)
            gizmos &= gizmos - 1
            price = missing = 0
            for colour in range(COLOURS):
                cost = int(rules.cost[gizmo, colour])
                price += cost
                short = max(cost - int(state.parts[seat, colour]), 0)
                missing += 3 * short if colour == BLACK else short
            profit = card_worth(rules, gizmo, left) - 0.7 * PART_WORTH * price
            best = max(best, profit * _NEARNESS[min(missing, 31)])
    return best


@kernel
def choice_worth(state: State, rules: Rules, left: float) -> float:
    """Weigh what the mover is still to choose in this turn."""
    if state.phase == PICKING:
        return 1.2 * PART_WORTH * state.allowance
    best = RESERVE_WORTH if state.phase == RESERVING else 0.0
    for at in range(WORDS * (state.phase == BUILDING_FREE)):
        gizmos = buildable(state, rules, at)
        while gizmos != 0:
            best = max(best, card_worth(rules, at * WORD + first_one(gizmos), left))
            gizmos &= gizmos - 1
    return best


@kernel
def worth(state: State, rules: Rules, seat: int, left: float) -> float:
    """Add to a seat's score what its parts, producers and hand should yet bring."""
    parts, producers = 0.0, 0
    for colour in range(COLOURS):
        pile = _PILE[min(int(state.parts[seat, colour]), STORE_LIMIT)]
        parts += 1.3 * pile if colour == BLACK else pile
        count = 0
        for at in range(WORDS):
            count += ones(state.machines[seat, at] & rules.set_off_by[colour, at])
        producers += min(count, 2)
    parts *= STORE_LIMIT / max(state.stored[seat], STORE_LIMIT)
    hand = RESERVE_WORTH * min(size(state.hands[seat]), 2)
    means = (parts + hand + best_prospect(state, rules, seat, left)) * min(0.3 + 5 * left, 1.0)
    choice = choice_worth(state, rules, left) if seat == state.seat else 0.0
    return score(state, rules, seat) + PRODUCER_WORTH * left * producers + means + choice


@kernel
def rate_moves(state: State, rules: Rules, pad: Pad, spare: State) -> int:
    count = list_moves(state, rules, pad.moves)
    left = time_left(state, rules)
    for each in range(count):
        copy(spare, state)
        event = int(pad.moves[each])
        while True:
            apply(spare, rules, event)
            if spare.waiting != CHANCE:
                break
            event = draw(spare, rules, 0)
        for at in range(WORDS):  # The card that was dealt is only a stand-in: do not count on it.
            spare.face_up[at] &= state.face_up[at]
        pad.ratings[each] = worth(spare, rules, state.seat, left)
    return count


@kernel
def evaluate(state: State, rules: Rules, seat: int) -> float:
    over, left = state.waiting == OVER, time_left(state, rules)
    own, rival, result = 0.0, -math.inf, 1.0
    for each in range(rules.players):
        points = float(score(state, rules, each)) if over else worth(state, rules, each, left)
        if each == seat:
            own = points
        else:
            rival = max(rival, points)
            if over:
                ahead = standing(state, rules, seat) - standing(state, rules, each)
                result = min(result, float(max(ahead, -1)))
    lead = (own - rival) / (abs(own - rival) + 3 + 10 * left)
    return 0.6 * result + 0.4 * lead if over else lead
