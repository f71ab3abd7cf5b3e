"""How many turns of taking parts a gizmo needs. That puts every kind of engine on one scale.

Parts are packed a byte to a colour, so that one subtraction tries an action in all colours.
"""

from tinkertable.games.gizmos.ai.feature_cache import ACTIONS, WHOLE, Features
from tinkertable.games.gizmos.cards.model import COLOURS
from tinkertable.games.gizmos.rules.payment import price, shortfall
from tinkertable.games.gizmos.rules.state import LEVEL_GIZMOS, Rules, State
from tinkertable.jit.bits import nth, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints, constant

_NO_PARTS: Ints = constant([0] * COLOURS, "i4")
_MAX_TURNS = 8 * WHOLE
_SAMPLED = 4  # gizmos, which stand for all of their level
_USEFUL_AT = 8 * COLOURS
_TOP_BITS = 0x8080808080


@inlined
def total(parts: int) -> int:
    pairs = parts + (parts >> 8)
    return pairs + (pairs >> 16) + (parts >> 32) & 255


@inlined
def less(parts: int, others: int) -> int:
    """Subtract in each colour, down to none."""
    difference = (parts | _TOP_BITS) - others
    enough = difference & _TOP_BITS
    return difference & enough - (enough >> 7)


@inlined
def turns_to_pay(
    state: State, rules: Rules, features: Features, seat: int, gizmo: int, store: Ints
) -> int:
    """Count in twelfths, with the most useful action each turn and only as much as needed of it."""
    missing, lack, wild, turns = shortfall(state, rules, seat, gizmo, store), 0, 0, 0
    for colour in range(COLOURS * (missing > 0)):
        lacking = price(state, rules, seat, gizmo, colour) - int(store[colour])
        lack |= max(min(lacking, 20), 0) << 8 * colour
        wild |= 255 * (int(state.wilds[seat]) >> colour & 1) << 8 * colour
    while missing > 0 and turns < _MAX_TURNS:
        highest = 0
        for action in range(ACTIONS):
            brought = features.brought[seat, action]
            spare = less(brought, lack) & ~wild
            highest = max(highest, total(brought - spare) << _USEFUL_AT | brought)
        useful, best = highest >> _USEFUL_AT, highest & (1 << _USEFUL_AT) - 1
        if useful == 0:  # No action brings such parts, so they must come from cards.
            return min(turns + 2 * WHOLE * missing, _MAX_TURNS)
        turns += WHOLE if useful < missing else WHOLE * missing // total(best)
        missing, lack = missing - useful, less(lack, best)
    return min(turns, _MAX_TURNS)


@kernel
def usual_turns(state: State, rules: Rules, features: Features, seat: int, level: int) -> int:
    """Give the mean turns that a seat needs for the set's gizmos of a level."""
    gizmos, turns = rules.groups[LEVEL_GIZMOS + level - 1], 0
    for each in range(_SAMPLED * (size(gizmos) > 0)):
        gizmo = nth(gizmos, (2 * each + 1) * size(gizmos) // (2 * _SAMPLED))
        turns += turns_to_pay(state, rules, features, seat, gizmo, _NO_PARTS)
    return turns // _SAMPLED
