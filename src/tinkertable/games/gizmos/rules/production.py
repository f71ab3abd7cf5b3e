"""Parts arriving in a store, and the chains that they start."""

from tinkertable.games.gizmos.cards.model import COLOURS, STORE_LIMIT
from tinkertable.games.gizmos.rules.state import (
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
def count_of(parts: int, colour: int) -> int:
    return parts >> PART_BITS * colour & (1 << PART_BITS) - 1


@inlined
def fire(state: State, rules: Rules, gizmo: int, cause: int) -> None:
    """Yield a part. A full store stays full for the rest of the move, so losses come last."""
    if state.fired < TRACED_FIRINGS:
        state.firing[state.fired] = gizmo
        state.cause[state.fired] = cause
    state.fired += 1
    if state.stored[state.seat] < STORE_LIMIT:
        add_parts(state, int(rules.yields[gizmo]), 1)
        state.kept += 1


@inlined
def run_chain(state: State, rules: Rules, colour: int) -> None:
    """Follow one direct part to the end. The queue is the firings whose parts were kept."""
    oldest, cause, spent = state.kept, NO_CARD, 0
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
        if oldest == state.kept:
            return
        cause = int(state.firing[oldest])
        colour = int(rules.yields[cause])
        oldest += 1


@kernel
def receive(state: State, rules: Rules, parts: int) -> None:
    """Bring direct parts in all together, then start a chain for each."""
    starters = 0
    for colour in range(COLOURS):
        add_parts(state, colour, count_of(parts, colour))
        starters |= int(count_of(parts, colour) > 0) << colour
    starters &= state.triggers[state.seat]
    while starters != 0:
        colour = first_one(starters)
        starters &= starters - 1
        for _ in range(count_of(parts, colour)):
            run_chain(state, rules, colour)
