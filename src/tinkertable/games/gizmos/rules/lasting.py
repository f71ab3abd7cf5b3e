"""What a card does for as long as it is in play: lasting abilities, and awaiting a trigger."""

from tinkertable.games.gizmos.cards.model import (
    COLOURS,
    GREATEST_LIMIT,
    LEAST_LIMIT,
    MAX_NUMBER,
    STORE_LIMIT,
)
from tinkertable.games.gizmos.rules.state import (
    BUILD,
    GROUPS,
    INVENT,
    ON_INVENT,
    ON_RESERVE,
    RESERVE,
    Rules,
    State,
)
from tinkertable.jit.bits import has
from tinkertable.jit.decorators import inlined, kernel


@inlined
def limit_after(store_change: int) -> int:
    return max(LEAST_LIMIT, min(STORE_LIMIT + store_change, GREATEST_LIMIT))


@kernel
def put_in_play(state: State, rules: Rules, seat: int, card: int) -> None:
    state.awaited[seat] |= rules.awaits[card]
    state.store_change[seat] += rules.store_change[card]
    state.limit[seat] = limit_after(int(state.store_change[seat]))
    state.wilds[seat] |= rules.wilds[card]
    state.no_reserve |= int(rules.no_reserve[card]) << seat
    for group in range(GROUPS):
        for colour in range(COLOURS):
            more = int(rules.discounts[card * GROUPS + group, colour])
            so_far = int(state.discounts[seat * GROUPS + group, colour])
            state.discounts[seat * GROUPS + group, colour] = min(so_far + more, MAX_NUMBER)
            state.discounted |= int(more > 0) << seat


@inlined
def may_reserve(state: State, seat: int) -> bool:
    return state.no_reserve >> seat & 1 == 0


@inlined
def owns(state: State, rules: Rules, seat: int, card: int) -> bool:
    return has(state.machines[seat], card) if card < rules.gizmos else card == state.inventor[seat]


@inlined
def occasions_of(rules: Rules, verb: int, thing: int) -> int:
    """Give what a move is an occasion of, as bits."""
    if verb == BUILD:
        return int(rules.in_groups[thing])
    return int(verb == RESERVE) << ON_RESERVE | int(verb == INVENT) << ON_INVENT


@inlined
def responds(state: State, rules: Rules, seat: int, card: int, occasions: int) -> bool:
    """Say whether a card's trigger fires for a seat on any of some occasions."""
    return rules.awaits[card] & occasions != 0 and owns(state, rules, seat, card)
