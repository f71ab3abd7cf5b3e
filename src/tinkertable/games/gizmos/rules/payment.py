"""What a gizmo costs a seat, after its discounts, and how wild parts make up what is lacking."""

from tinkertable.games.gizmos.cards.model import COLOURS
from tinkertable.games.gizmos.rules.production import give_up
from tinkertable.games.gizmos.rules.state import (
    ALL_GIZMOS,
    COLOUR_GIZMOS,
    GROUPS,
    LEVEL_GIZMOS,
    PAID,
    Rules,
    State,
)
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints


@inlined
def pays_as_printed(state: State, seat: int) -> bool:
    return state.discounted >> seat & 1 == 0 and state.wilds[seat] == 0


@inlined
def price(state: State, rules: Rules, seat: int, gizmo: int, colour: int) -> int:
    cost = int(rules.cost[gizmo, colour])
    if state.discounted >> seat & 1 == 0:
        return cost
    first = seat * GROUPS
    cost -= int(state.discounts[first + ALL_GIZMOS, colour])
    cost -= int(state.discounts[first + COLOUR_GIZMOS + int(rules.colour[gizmo]), colour])
    cost -= int(state.discounts[first + LEVEL_GIZMOS + int(rules.level[gizmo]) - 1, colour])
    return max(cost, 0)


@inlined
def shortfall(state: State, rules: Rules, seat: int, gizmo: int, store: Ints) -> int:
    """Count the parts that a seat would lack for a gizmo, if it had this store."""
    lacking = 0
    for colour in range(COLOURS):
        lack = price(state, rules, seat, gizmo, colour) - int(store[colour])
        lacking += lack if state.wilds[seat] >> colour & 1 else max(lack, 0)
    return max(lacking, 0)


@kernel
def write_lack(state: State, rules: Rules, seat: int, gizmo: int, lack: Ints) -> None:
    """Name the parts of a shortfall. Wild parts are taken to stand in for black first."""
    left = shortfall(state, rules, seat, gizmo, state.parts[seat])
    for colour in range(COLOURS):
        own = price(state, rules, seat, gizmo, colour) - int(state.parts[seat, colour])
        lack[colour] = max(min(own, left), 0)
        left -= lack[colour]


@inlined
def pay(state: State, rules: Rules, gizmo: int) -> None:
    seat, owed = state.seat, 0
    for colour in range(COLOURS):
        due = price(state, rules, seat, gizmo, colour)
        owed += due - give_up(state, PAID, colour, due)
    for colour in range(COLOURS * (owed > 0)):
        if state.wilds[seat] >> colour & 1:
            owed -= give_up(state, PAID, colour, owed)
