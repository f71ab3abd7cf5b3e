"""What each event does, and the course of a turn."""

from tinkertable.games.gizmos.cards.model import COLOURS, LEVELS, STORE_LIMIT
from tinkertable.games.gizmos.rules.legality import count_buildable
from tinkertable.games.gizmos.rules.production import add_parts, receive
from tinkertable.games.gizmos.rules.scoring import ending
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    BUILD,
    BUILDING_FREE,
    CHOOSE,
    DEAL,
    DEALING,
    DISCARD,
    DISCARDING,
    DONE,
    FREE_BUILD,
    GAIN,
    INVENT,
    INVENTOR,
    LEVEL_GIZMOS,
    NO_CARD,
    NOT_ENDED,
    OBJECT_MASK,
    PART_BITS,
    PICK,
    PICKING,
    REPLACING,
    RESERVE,
    RESERVING,
    ROW_LENGTH,
    SEATING,
    STEP_SLOTS,
    TAKE,
    VERB_AT,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import flip, has, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints, constant
from tinkertable.spec.hooks import CHANCE, OVER, PLAYER

TAKEN: Ints = constant([0x2, 0x20, 0x200, 0x2000, 0x1111])


@kernel
def start(state: State, rules: Rules) -> None:
    for level in range(LEVELS):
        for at in range(WORDS):
            state.decks[level, at] = rules.groups[LEVEL_GIZMOS + level, at]
    for place in range(LEVELS * ROW_LENGTH):
        state.rows[place] = NO_CARD
    for seat in range(rules.players):
        for colour in range(COLOURS):
            state.parts[seat, colour] = rules.starting_parts[seat, colour]
            state.stored[seat] += rules.starting_parts[seat, colour]
    state.spare_inventors = (1 << rules.inventors) - 1
    enter(state, SEATING)


@inlined
def apply(state: State, rules: Rules, event: int) -> None:
    verb, thing = event >> VERB_AT, event & OBJECT_MASK
    if verb >= DEAL:
        if verb == INVENTOR:
            seat_inventor(state, rules, thing)
            return
        deal(state, thing)
        if state.phase == DEALING:
            deal_on(state, state.gap + 1)
            return
    elif not make_move(state, rules, verb, thing):
        return
    if state.depth > 0 and run_abilities(state, rules):
        return
    if state.stored[state.seat] > STORE_LIMIT:
        enter(state, DISCARDING)
    else:
        end_turn(state, rules)


@inlined
def make_move(state: State, rules: Rules, verb: int, thing: int) -> bool:
    """Carry out a player's move, and say whether the turn can go on without waiting."""
    state.fired = state.kept = 0
    if verb == RESERVE:
        flip(state.hands[state.seat], thing)
        return leave_row(state, rules, thing)
    if verb == DISCARD:
        add_parts(state, thing, -1)
    elif verb == TAKE:
        receive(state, rules, TAKEN[thing])
    elif verb == BUILD:
        build(state, rules, thing)
        if has(state.face_up, thing):
            return leave_row(state, rules, thing)
        flip(state.hands[state.seat], thing)
    elif verb == INVENT:
        state.turned |= 1 << state.seat
        push_ability(state, state.inventor[state.seat])
    elif verb == PICK:
        receive(state, rules, 1 << PART_BITS * thing)
        state.allowance -= 1
        return state.allowance == 0
    return True


@inlined
def enter(state: State, phase: int) -> None:
    state.phase = phase
    state.waiting = CHANCE if phase >= REPLACING else PLAYER


@kernel
def seat_inventor(state: State, rules: Rules, card: int) -> None:
    state.inventor[state.seat] = card
    state.spare_inventors ^= 1 << card - rules.gizmos
    state.seat += 1
    if state.seat == rules.players:
        state.seat = 0
        deal_on(state, 0)


@kernel
def deal_on(state: State, place: int) -> None:
    """Go on with the first deal from a place in the rows, or begin play once it is done."""
    while place < LEVELS * ROW_LENGTH and size(state.decks[place // ROW_LENGTH]) == 0:
        place += 1
    state.gap = place
    enter(state, DEALING if place < LEVELS * ROW_LENGTH else ACTING)


@inlined
def deal(state: State, gizmo: int) -> None:
    flip(state.decks[state.gap // ROW_LENGTH], gizmo)
    flip(state.face_up, gizmo)
    state.rows[state.gap] = gizmo


@inlined
def leave_row(state: State, rules: Rules, gizmo: int) -> bool:
    """Take a card from its row, and say whether the turn can go on: only if none replaces it."""
    level = int(rules.level[gizmo]) - 1
    first = level * ROW_LENGTH
    place = first + int(state.rows[first + 1] == gizmo) + 2 * int(state.rows[first + 2] == gizmo)
    state.rows[place] = NO_CARD
    flip(state.face_up, gizmo)
    if size(state.decks[level]) == 0:
        return True
    state.gap = place
    enter(state, REPLACING)
    return False


@inlined
def build(state: State, rules: Rules, gizmo: int) -> None:
    if state.phase != BUILDING_FREE:
        for colour in range(COLOURS):
            add_parts(state, colour, -int(rules.cost[gizmo, colour]))
    add_to_machine(state, rules, state.seat, gizmo)
    state.last_busy_round = state.rounds + 1
    push_ability(state, gizmo)


@inlined
def add_to_machine(state: State, rules: Rules, seat: int, gizmo: int) -> None:
    flip(state.machines[seat], gizmo)
    state.triggers[seat] |= 1 << int(rules.trigger[gizmo]) + 1 >> 1


@inlined
def push_ability(state: State, card: int) -> None:
    state.stack[state.depth] = card * STEP_SLOTS
    state.depth += 1


@kernel
def run_abilities(state: State, rules: Rules) -> bool:
    """Run steps, the newest ability's first, and say whether one is waiting for the player."""
    while state.depth > 0:
        step = int(state.stack[state.depth - 1])
        kind, amount = rules.step_kind[step], int(rules.step_amount[step])
        state.stack[state.depth - 1] = step + 1
        if kind == DONE:
            state.depth -= 1
        elif kind == GAIN:
            receive(state, rules, amount)
        elif offer(state, rules, int(kind), amount):
            return True
    return False


@inlined
def offer(state: State, rules: Rules, kind: int, amount: int) -> bool:
    """Put a step's choice to the player, and say whether there is anything to choose from."""
    state.allowance = amount
    if kind == CHOOSE:
        enter(state, PICKING)
        return True
    if kind == FREE_BUILD:
        enter(state, BUILDING_FREE)
        return count_buildable(state, rules) > 0
    enter(state, RESERVING)
    return size(state.face_up) > 0


@inlined
def end_turn(state: State, rules: Rules) -> None:
    enter(state, ACTING)
    state.seat += 1
    if state.seat == rules.players:
        state.seat = 0
        state.rounds += 1
        if ending(state, rules, state.rounds) != NOT_ENDED:
            state.waiting = OVER
            return
    state.turned &= ~(1 << state.seat)
