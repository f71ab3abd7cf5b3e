"""Which events the rules allow."""

from tinkertable.games.gizmos.cards.model import COLOURS, MAX_NUMBER
from tinkertable.games.gizmos.rules.lasting import may_reserve
from tinkertable.games.gizmos.rules.payment import pays_as_printed, shortfall
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    BUILD,
    BUILDING_FREE,
    DEAL,
    DISCARD,
    DISCARDING,
    INVENT,
    INVENTOR,
    OBJECT_MASK,
    PICK,
    PICKING,
    RESERVE,
    RESERVING,
    ROW_LENGTH,
    SEATING,
    SKIP,
    TAKE,
    VERB_AT,
    WAYS_TO_TAKE,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one, has, nth, nth_one, ones, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.random import Stream, next_random, random_below
from tinkertable.jit.structs import Ints, constant
from tinkertable.spec.hooks import LEGAL

OUT_OF_PHASE, NOT_BUILDABLE, NOT_FACE_UP, NONE_TO_RETURN, NOT_IN_DECK, INVENTOR_TAKEN = range(1, 7)
RESERVING_BARRED = 7

_VERBS_BY_PHASE = (
    (TAKE, INVENT, BUILD, RESERVE),
    (PICK,),
    (BUILD, SKIP),
    (RESERVE, SKIP),
    (DISCARD,),
    (DEAL,),
    (INVENTOR,),
    (DEAL,),
)
_VERBS: Ints = constant([sum(1 << verb for verb in verbs) for verbs in _VERBS_BY_PHASE])


@inlined
def allows(state: State, verb: int) -> bool:
    return _VERBS[state.phase] >> verb & 1 == 1


@kernel
def affordable_one_by_one(state: State, rules: Rules, seat: int, at: int, gizmos: int) -> int:
    found = 0
    while gizmos != 0:
        if shortfall(state, rules, seat, at * WORD + first_one(gizmos), state.parts[seat]) == 0:
            found |= gizmos & -gizmos
        gizmos &= gizmos - 1
    return found


@inlined
def affordable(state: State, rules: Rules, seat: int, at: int, gizmos: int) -> int:
    """Narrow one word of a set of gizmos to those that a seat can pay for."""
    if not pays_as_printed(state, seat):
        return affordable_one_by_one(state, rules, seat, at, gizmos)
    for colour in range(COLOURS):
        amount = min(int(state.parts[seat, colour]), MAX_NUMBER)
        gizmos &= rules.within[colour * (MAX_NUMBER + 1) + amount, at]
    return gizmos


@inlined
def can_pay(state: State, rules: Rules, seat: int, gizmo: int) -> bool:
    return affordable(state, rules, seat, gizmo // WORD, 1 << gizmo % WORD) != 0


@inlined
def buildable(state: State, rules: Rules, at: int) -> int:
    """Give one word of the set of gizmos that the mover may build now."""
    hand = state.hands[state.seat, at]
    if state.phase == BUILDING_FREE:
        return hand & rules.up_to_level[state.allowance, at]
    return affordable(state, rules, state.seat, at, hand | state.face_up[at])


@inlined
def count_by_word(state: State, rules: Rules) -> int:
    count = 0
    for at in range(WORDS):
        count += ones(buildable(state, rules, at))
    return count


@kernel
def count_out_of_line(state: State, rules: Rules) -> int:
    return count_by_word(state, rules)


@inlined
def count_buildable(state: State, rules: Rules) -> int:
    """With the rare cases set apart, the compiler takes all words at once: a fifth quicker."""
    if state.phase == BUILDING_FREE or not pays_as_printed(state, state.seat):
        return count_out_of_line(state, rules)
    return count_by_word(state, rules)


@inlined
def count_reservable(state: State) -> int:
    return size(state.face_up) * may_reserve(state, state.seat)


@inlined
def colours_to_name(state: State) -> int:
    """Give the colours that the mover may pick or return, as bits."""
    colours = 0
    for colour in range(COLOURS):
        colours |= int(state.parts[state.seat, colour] > 0) << colour
    return colours if state.phase == DISCARDING else (1 << COLOURS) - 1


@kernel
def check_event(state: State, rules: Rules, event: int) -> int:
    verb, thing = event >> VERB_AT, event & OBJECT_MASK
    if not allows(state, verb):
        return OUT_OF_PHASE
    if verb == BUILD and buildable(state, rules, thing // WORD) >> thing % WORD & 1 == 0:
        return NOT_BUILDABLE
    if verb == RESERVE and not may_reserve(state, state.seat):
        return RESERVING_BARRED
    if verb == RESERVE and not has(state.face_up, thing):
        return NOT_FACE_UP
    if verb == DISCARD and colours_to_name(state) >> thing & 1 == 0:
        return NONE_TO_RETURN
    if verb == DEAL and not has(state.decks[state.gap // ROW_LENGTH], thing):
        return NOT_IN_DECK
    if verb == INVENTOR and state.spare_inventors >> thing - rules.gizmos & 1 == 0:
        return INVENTOR_TAKEN
    return LEGAL


@kernel
def append_each(moves: Ints, count: int, first_event: int, things: int) -> int:
    while things != 0:
        moves[count] = first_event + first_one(things)
        count += 1
        things &= things - 1
    return count


@kernel
def list_moves(state: State, rules: Rules, moves: Ints) -> int:
    if state.phase == PICKING or state.phase == DISCARDING:
        verb = PICK if state.phase == PICKING else DISCARD
        return append_each(moves, 0, verb << VERB_AT, colours_to_name(state))
    count = 0
    if state.phase == ACTING:
        count = append_each(moves, count, TAKE << VERB_AT, (1 << WAYS_TO_TAKE) - 1)
    for at in range(WORDS * allows(state, BUILD)):
        first = BUILD << VERB_AT | at * WORD
        count = append_each(moves, count, first, buildable(state, rules, at))
    for at in range(WORDS * (allows(state, RESERVE) and may_reserve(state, state.seat))):
        count = append_each(moves, count, RESERVE << VERB_AT | at * WORD, state.face_up[at])
    moves[count] = (INVENT if state.phase == ACTING else SKIP) << VERB_AT
    return count + 1


@inlined
def random_move(state: State, rules: Rules, stream: Stream) -> int:
    random_bits = next_random(stream)
    if state.phase == PICKING or state.phase == DISCARDING:
        colours = colours_to_name(state)
        verb = PICK if state.phase == PICKING else DISCARD
        return verb << VERB_AT | nth_one(colours, random_below(random_bits, ones(colours)))
    reserves = count_reservable(state) if state.phase != BUILDING_FREE else 0
    builds = count_buildable(state, rules) if state.phase != RESERVING else 0
    takes = WAYS_TO_TAKE if state.phase == ACTING else 0
    index = random_below(random_bits, reserves + takes + builds + 1)
    if index < reserves:
        return RESERVE << VERB_AT | nth(state.face_up, index)
    index -= reserves
    if index < takes:
        return TAKE << VERB_AT | index
    index -= takes
    if index == builds:
        return (INVENT if state.phase == ACTING else SKIP) << VERB_AT
    at, gizmos = 0, buildable(state, rules, 0)
    while index >= ones(gizmos):
        at, index = at + 1, index - ones(gizmos)
        gizmos = buildable(state, rules, at)
    return BUILD << VERB_AT | at * WORD + nth_one(gizmos, index)


@inlined
def sample_chance(state: State, rules: Rules, random_bits: int) -> int:
    if state.phase == SEATING:
        spare = state.spare_inventors
        return INVENTOR << VERB_AT | rules.gizmos + nth_one(
            spare, random_below(random_bits, ones(spare))
        )
    deck = state.decks[state.gap // ROW_LENGTH]
    return DEAL << VERB_AT | nth(deck, random_below(random_bits, size(deck)))
