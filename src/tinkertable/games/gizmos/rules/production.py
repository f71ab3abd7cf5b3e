"""Parts leaving a store and arriving in it, and the chains that they start."""

from tinkertable.games.gizmos.cards.model import COLOURS
from tinkertable.games.gizmos.rules.state import (
    COLOUR_BITS,
    COLOUR_MASK,
    GIVEN_UP,
    MADE,
    NO_CARD,
    PART_BITS,
    TRACED_FIRINGS,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one
from tinkertable.jit.decorators import inlined, kernel


@inlined
def add_parts(state: State, colour: int, count: int) -> None:
    state.parts[state.seat, colour] += count
    state.stored[state.seat] += count


@inlined
def give_up(state: State, flow: int, colour: int, count: int) -> int:
    """Return parts of a colour as far as the mover holds them, and count those."""
    count = min(count, int(state.parts[state.seat, colour]))
    add_parts(state, colour, -count)
    state.flows[flow, colour] += count
    return count


@inlined
def forget_last_move(state: State) -> None:
    state.fired = state.kept = 0
    for flow in range(GIVEN_UP + 1):
        for colour in range(COLOURS):
            state.flows[flow, colour] = 0


@inlined
def count_of(parts: int, colour: int) -> int:
    return parts >> PART_BITS * colour & (1 << PART_BITS) - 1


@inlined
def fire(state: State, rules: Rules, gizmo: int, cause: int) -> None:
    for each in range(rules.yield_count[gizmo]):
        colour = int(rules.yields[gizmo, each])
        part, full = (
            gizmo << COLOUR_BITS | colour,
            state.stored[state.seat] >= state.limit[state.seat],
        )
        if state.fired < TRACED_FIRINGS:
            state.firing[state.fired], state.cause[state.fired] = part, cause
            state.spilled[state.fired] = full
        state.fired += 1
        if not full:
            add_parts(state, colour, 1)
            state.flows[MADE, colour] += 1
            state.kept += 1
            state.queue[state.queued] = part
            state.queued += 1


@inlined
def run_chain(state: State, rules: Rules, colour: int) -> None:
    """Follow one direct part to the end. Only parts that were kept queue, so a storeful at most."""
    oldest, cause, spent, state.queued = 0, NO_CARD, 0, 0
    while True:
        # A colour's first part fires every gizmo that the colour can, so `once` skips the rest.
        if not (rules.fire_once and spent >> colour & 1):
            spent |= 1 << colour
            for at in range(WORDS):
                gizmos = state.machines[state.seat, at] & rules.set_off_by[colour, at]
                while gizmos != 0:
                    gizmo = at * WORD + first_one(gizmos)
                    gizmos &= gizmos - 1
                    if gizmo != cause:
                        fire(state, rules, gizmo, cause)
        if oldest == state.queued:
            return
        part = int(state.queue[oldest])
        cause, colour = part >> COLOUR_BITS, part & COLOUR_MASK
        oldest += 1


@kernel
def receive(state: State, rules: Rules, parts: int) -> None:
    """Bring direct parts in all together, then start a chain for each."""
    store, starters, total = state.parts[state.seat], 0, 0
    for colour in range(COLOURS):
        store[colour] += count_of(parts, colour)
        total += count_of(parts, colour)
        starters |= int(count_of(parts, colour) > 0) << colour
    state.stored[state.seat] += total
    starters &= state.trigger_colours[state.seat]
    while starters != 0:
        colour = first_one(starters)
        starters &= starters - 1
        for _ in range(count_of(parts, colour)):
            run_chain(state, rules, colour)


@kernel
def lose(state: State, parts: int) -> None:
    for colour in range(COLOURS):
        give_up(state, GIVEN_UP, colour, count_of(parts, colour))
