"""Which moves the network evaluates, and how a position is made ready for it."""

from tinkertable.games.gizmos.ai.evaluation import BotRules
from tinkertable.games.gizmos.rules.apply import apply
from tinkertable.games.gizmos.rules.legality import list_moves, sample_chance
from tinkertable.games.gizmos.rules.state import (
    BUILD,
    NO_CARD,
    OBJECT_MASK,
    RESERVE,
    VERB_AT,
    State,
)
from tinkertable.jit.bits import flip, has, size
from tinkertable.jit.decorators import kernel
from tinkertable.spec.features import BaseFeatures
from tinkertable.spec.hooks import CHANCE, MoveBuffer


@kernel
def list_candidates(
    state: State, rules: BotRules, features: BaseFeatures, buffer: MoveBuffer, width: int
) -> int:
    """List every move, since there are few, unless the lab has the bot shun or favour cards."""
    count, seat, favours = 0, state.seat, False
    is_early = 2 * size(state.machines[seat]) < rules.target
    for each in range(list_moves(state, rules, buffer.moves)):
        move = int(buffer.moves[each])
        verb, card = move >> VERB_AT, move & OBJECT_MASK
        is_favoured = is_early and verb == BUILD and has(rules.favoured[seat], card)
        if is_favoured and not favours:
            count, favours = 0, True
        is_shunned = verb in (BUILD, RESERVE) and has(rules.shunned[seat], card)
        if is_favoured or not (favours or is_shunned):
            buffer.moves[count] = move
            count += 1
    return count


@kernel
def skip_chance(state: State, rules: BotRules) -> None:
    """Fill a gap with a stand-in, so that the turn can go on, and then take it away again."""
    if state.waiting == CHANCE:
        gap, event = state.gap, sample_chance(state, rules, 0)
        apply(state, rules, event)
        flip(state.face_up, event & OBJECT_MASK)
        state.rows[gap] = NO_CARD
