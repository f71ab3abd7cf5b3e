"""Plays the end of a game exactly, in one sample of what is hidden and what chance will do.

Each team takes the move that is best for it, and looks no further once it has found a win.
"""

import math
from typing import Annotated

from tinkertable.bots.master.evaluate import (
    DEEPER,
    STATES,
    Workspace,
    copy_value,
    evaluate_terminal,
    let_chance_play,
    step,
    utility,
)
from tinkertable.bots.master.network import VALUE_SIZE
from tinkertable.jit.decorators import large_generic
from tinkertable.jit.random import splitmix
from tinkertable.jit.structs import FloatGrid, Floats, Grid, Ints, copy
from tinkertable.spec.features import MAX_CANDIDATES, list_candidates
from tinkertable.spec.hooks import OVER, BaseState

DEPTHS = STATES - DEEPER
ENDS_A_NODE = 12  # A move that needs no network costs this much less.


class Endgame:
    """By depth."""

    moves: Annotated[Grid, f"({DEPTHS},{MAX_CANDIDATES})i4"]
    count: Annotated[Ints, f"{DEPTHS}i8"]
    tried: Annotated[Ints, f"{DEPTHS}i8"]
    utility: Annotated[Floats, f"{DEPTHS}f8"]
    best: Annotated[FloatGrid, f"({DEPTHS},{VALUE_SIZE})f4"]


@large_generic
def solve(
    work: Workspace, endgame: Endgame, start: BaseState, random_bits: int, nodes: int
) -> bool:
    """Put the outcome in `endgame.best[0]`, or say that so many nodes were not enough."""
    rules, buffer, evaluations = work.rules[0], work.buffers[0], work.evaluations[0]
    copy(work.states[DEEPER], start)
    depth, arrived, limit, ends = 0, True, evaluations.nodes + nodes, 0
    while True:
        state = work.states[DEEPER + depth]
        if arrived and state.waiting == OVER:
            evaluate_terminal(work, state, endgame.best[depth])
            endgame.count[depth] = endgame.tried[depth] = 0
            ends += 1
            evaluations.nodes += int(ends % ENDS_A_NODE == 0)
        elif arrived:
            count = list_candidates(state, rules, work.features[0], buffer, MAX_CANDIDATES)
            evaluations.nodes += 1
            if count == MAX_CANDIDATES or depth + 1 == DEPTHS or evaluations.nodes > limit:
                return False
            for at in range(count):
                endgame.moves[depth, at] = buffer.moves[at]
            endgame.count[depth], endgame.tried[depth], endgame.utility[depth] = count, 0, -math.inf
        arrived = endgame.tried[depth] < endgame.count[depth]
        if arrived:
            after = work.states[DEEPER + depth + 1]
            copy(after, state)
            step(after, rules, int(endgame.moves[depth, endgame.tried[depth]]))
            let_chance_play(after, rules, splitmix(random_bits, depth))
            endgame.tried[depth] += 1
            depth += 1
        elif depth == 0:
            return True
        else:
            depth -= 1
            team, found = rules.team[work.states[DEEPER + depth].seat], endgame.best[depth + 1]
            if utility(found, team) > endgame.utility[depth]:
                endgame.utility[depth] = utility(found, team)
                copy_value(endgame.best[depth], found)
            if found[team] == 1:
                endgame.tried[depth] = endgame.count[depth]
