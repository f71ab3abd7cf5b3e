"""The terms by which `master`'s policy rates a move: the card that it takes, or those that it
brings nearer to being paid for."""

from tinkertable.games.gizmos.ai.evaluation import BotRules
from tinkertable.games.gizmos.ai.feature_cache import ACTIONS, Features
from tinkertable.games.gizmos.ai.item_layout import MISSING, MOST_MISSING, PLACES
from tinkertable.games.gizmos.cards.model import COLOURS
from tinkertable.games.gizmos.rules.payment import shortfall
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    BLACK,
    BUILD,
    DISCARD,
    INVENT,
    OBJECT_MASK,
    PICK,
    RESERVE,
    TAKE,
    VERB_AT,
    WAYS_TO_TAKE,
    State,
)
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints
from tinkertable.spec.features import MAX_ITEMS, PRESENT, TEAM_TERMS, TERMS

# An item's terms. The first four are for building or reserving it, as an action or otherwise.
_AFTER_ACTION, _AFTER_PICK, _AFTER_DISCARD = 4, 8, 12
# The team's. The first seven are for the verbs.
_ONE_OF_EACH, _GAINED, _SPILLED, _BLACK_GAINED, _HELD, _INCOME, _GROWTH = range(7, 14)


@kernel
def write_store_terms(
    state: State, rules: BotRules, features: Features, store: Ints, first: int
) -> None:
    seat, terms, parts = state.seat, features.terms, 0
    for colour in range(COLOURS):
        parts += store[colour]
    black = max(min(store[BLACK] - features.parts[seat, BLACK], 3), -3)
    terms[TEAM_TERMS + _BLACK_GAINED] = black
    if first == _AFTER_ACTION:
        kept = min(parts, int(state.limit[seat]))
        terms[TEAM_TERMS + _GAINED] = max(min(kept - state.stored[seat], 20), -20) >> 1
        terms[TEAM_TERMS + _SPILLED] = min(parts - kept, 4)
    for place in range(PLACES):
        row = features.items[seat * MAX_ITEMS + place]
        if row[PRESENT] != 0:
            at, old, card = (
                place * TERMS + first,
                int(row[MISSING]),
                features.cards[seat, place] - 1,
            )
            new = min(shortfall(state, rules, seat, card, store), MOST_MISSING)
            terms[at], terms[at + 1] = old - new, min(old, 1) - min(new, 1)
            terms[at + 2], terms[at + 3] = min(old, 3) - min(new, 3), black * (old != new)


@inlined
def write_part_terms(
    state: State, rules: BotRules, features: Features, colour: int, is_pick: bool
) -> None:
    seat, store, sign = state.seat, features.trial[0], 1 if is_pick else -1
    for each in range(COLOURS):
        store[each] = features.parts[seat, each]
    store[colour] += max(features.growth[seat, colour], 1) if is_pick else -1
    write_store_terms(state, rules, features, store, _AFTER_PICK if is_pick else _AFTER_DISCARD)
    features.terms[TEAM_TERMS + _HELD] = sign * min(features.parts[seat, colour], 8)
    features.terms[TEAM_TERMS + _INCOME] = sign * min(features.income[seat, colour], 8)
    features.terms[TEAM_TERMS + _GROWTH] = is_pick * min(features.growth[seat, colour], 8)


@kernel
def write_terms(state: State, rules: BotRules, features: Features, move: int) -> None:
    seat, verb, thing = state.seat, move >> VERB_AT, move & OBJECT_MASK
    features.terms[TEAM_TERMS + verb] = 1
    if verb in (BUILD, RESERVE):
        for place in range(PLACES):
            is_here = features.items[seat * MAX_ITEMS + place, PRESENT] != 0
            if is_here and features.cards[seat, place] == thing + 1:
                features.terms[place * TERMS + 2 * (verb == RESERVE) + (state.phase != ACTING)] = 1
    elif verb in (TAKE, INVENT):
        action = thing if verb == TAKE else WAYS_TO_TAKE
        store = features.after[seat * ACTIONS + action]
        write_store_terms(state, rules, features, store, _AFTER_ACTION)
        features.terms[TEAM_TERMS + _ONE_OF_EACH] = action == WAYS_TO_TAKE - 1
    elif verb in (PICK, DISCARD):
        write_part_terms(state, rules, features, thing, verb == PICK)
