"""What each event does, and the course of a turn."""

from tinkertable.games.gizmos.cards.model import COLOURS, LEVELS, STORE_LIMIT
from tinkertable.games.gizmos.rules.lasting import occasions_of, put_in_play, responds
from tinkertable.games.gizmos.rules.legality import count_buildable, count_reservable
from tinkertable.games.gizmos.rules.payment import pay
from tinkertable.games.gizmos.rules.production import forget_last_move, give_up, lose, receive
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
    LOSE,
    NO_CARD,
    NOT_ENDED,
    OBJECT_MASK,
    PAID,
    PART_BITS,
    PICK,
    PICKING,
    REPLACING,
    RESERVE,
    RESERVING,
    ROW_LENGTH,
    SCORE,
    SEATING,
    STEP_SLOTS,
    TAKE,
    TRIGGER_STEPS,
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
        state.limit[seat] = STORE_LIMIT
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
    if state.stored[state.seat] > state.limit[state.seat]:
        enter(state, DISCARDING)
    else:
        end_turn(state, rules)


@inlined
def make_move(state: State, rules: Rules, verb: int, thing: int) -> bool:
    """Carry out a player's move, and say whether the turn can go on without waiting."""
    forget_last_move(state)
    if verb == RESERVE:
        flip(state.hands[state.seat], thing)
        push_triggers(state, rules, RESERVE, thing)
        return leave_row(state, rules, thing)
    if verb == DISCARD:
        give_up(state, PAID, thing, 1)
    elif verb == TAKE:
        receive(state, rules, TAKEN[thing])
    elif verb == BUILD:
        build(state, rules, thing)
        if has(state.face_up, thing):
            return leave_row(state, rules, thing)
        flip(state.hands[state.seat], thing)
    elif verb == INVENT:
        state.turned |= 1 << state.seat
        push(state, state.inventor[state.seat] * STEP_SLOTS)
        push_triggers(state, rules, INVENT, thing)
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
    give_inventor(state, rules, state.seat, card)
    state.seat += 1
    if state.seat == rules.players:
        state.seat = 0
        deal_on(state, 0)


@inlined
def give_inventor(state: State, rules: Rules, seat: int, card: int) -> None:
    state.inventor[seat] = card
    state.spare_inventors ^= 1 << card - rules.gizmos
    if rules.further:
        put_in_play(state, rules, seat, card)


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
        pay(state, rules, gizmo)
    push(state, gizmo * STEP_SLOTS)
    push_triggers(state, rules, BUILD, gizmo)  # Its own is not yet among them.
    add_to_machine(state, rules, state.seat, gizmo)
    state.last_busy_round = state.rounds + 1


@inlined
def add_to_machine(state: State, rules: Rules, seat: int, gizmo: int) -> None:
    flip(state.machines[seat], gizmo)
    state.trigger_colours[seat] |= 1 << int(rules.trigger_colour[gizmo]) + 1 >> 1
    if rules.further:
        put_in_play(state, rules, seat, gizmo)


@inlined
def push(state: State, step: int) -> None:
    state.stack[state.depth] = step
    state.depth += 1


@inlined
def push_triggers(state: State, rules: Rules, verb: int, thing: int) -> None:
    occasions = occasions_of(rules, verb, thing)
    if state.awaited[state.seat] & occasions != 0:
        push_responses(state, rules, occasions)


@kernel
def push_responses(state: State, rules: Rules, occasions: int) -> None:
    """The last is pushed first, so that they run in the order of the set's rows."""
    for at in range(rules.trigger_count - 1, -1, -1):
        card = int(rules.triggers[at])
        if responds(state, rules, state.seat, card, occasions):
            push(state, TRIGGER_STEPS + card * STEP_SLOTS)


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
        elif kind == LOSE:
            lose(state, amount)
        elif kind == SCORE:
            state.scored[state.seat] += amount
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
    return count_reservable(state) > 0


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
