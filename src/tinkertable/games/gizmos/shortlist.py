"""Which moves the network judges, and how a position is made ready for it."""

from tinkertable.core.bits import flip, has
from tinkertable.core.compiling import kernel
from tinkertable.core.hooks import CHANCE, Pad
from tinkertable.core.sight import BaseSheet
from tinkertable.games.gizmos.legality import draw, list_moves
from tinkertable.games.gizmos.rules import apply
from tinkertable.games.gizmos.state import (
    BUILD,
    NO_CARD,
    OBJECT_MASK,
    RESERVE,
    VERB_AT,
    Rules,
    State,
)


@kernel
def shortlist(state: State, rules: Rules, sheet: BaseSheet, pad: Pad, width: int) -> int:
    """List every move, since there are few, but for those that take a card which is shunned."""
    count = 0
    for each in range(list_moves(state, rules, pad.moves)):
        move = int(pad.moves[each])
        takes_card = move >> VERB_AT in (BUILD, RESERVE)
        if not (takes_card and has(rules.shunned[state.seat], move & OBJECT_MASK)):
            pad.moves[count] = move
            count += 1
    return count


@kernel
def foresee(state: State, rules: Rules) -> None:
    """Fill a gap with a stand-in, so that the turn can go on, and then take it away again."""
    if state.waiting == CHANCE:
        gap, event = state.gap, draw(state, rules, 0)
        apply(state, rules, event)
        flip(state.face_up, event & OBJECT_MASK)
        state.rows[gap] = NO_CARD
