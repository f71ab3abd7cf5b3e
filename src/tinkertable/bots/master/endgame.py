"""Plays the end of a game exactly, in one guess at what is hidden and what chance will do.

Each team takes the move that is best for it, and looks no further once it has found a win.
"""

import math
from typing import Annotated

from tinkertable.bots.master.evaluate import (
    DEEPER,
    STATES,
    Desk,
    copy_verdict,
    judge_end,
    let_chance_play,
    step,
    worth,
)
from tinkertable.bots.master.network import VERDICT
from tinkertable.jit.decorators import large_generic
from tinkertable.jit.random import scramble
from tinkertable.jit.structs import FloatGrid, Floats, Grid, Ints, copy
from tinkertable.spec.features import WIDEST, shortlist
from tinkertable.spec.hooks import OVER, BaseState

DEPTHS = STATES - DEEPER
ENDS_A_NODE = 12  # A move that needs no network costs this much less.


class Endgame:
    """By depth."""

    moves: Annotated[Grid, f"({DEPTHS},{WIDEST})i4"]
    count: Annotated[Ints, f"{DEPTHS}i8"]
    tried: Annotated[Ints, f"{DEPTHS}i8"]
    worth: Annotated[Floats, f"{DEPTHS}f8"]
    best: Annotated[FloatGrid, f"({DEPTHS},{VERDICT})f4"]


@large_generic
def solve(desk: Desk, endgame: Endgame, start: BaseState, luck: int, nodes: int) -> bool:
    """Put the outcome in `endgame.best[0]`, or say that so many nodes were not enough."""
    rules, pad, judged = desk.rules[0], desk.pads[0], desk.judged[0]
    copy(desk.states[DEEPER], start)
    depth, arrived, limit, ends = 0, True, judged.nodes + nodes, 0
    while True:
        state = desk.states[DEEPER + depth]
        if arrived and state.waiting == OVER:
            judge_end(state, rules, endgame.best[depth])
            endgame.count[depth] = endgame.tried[depth] = 0
            ends += 1
            judged.nodes += int(ends % ENDS_A_NODE == 0)
        elif arrived:
            count = shortlist(state, rules, desk.sheets[0], pad, WIDEST)
            judged.nodes += 1
            if count == WIDEST or depth + 1 == DEPTHS or judged.nodes > limit:
                return False
            for at in range(count):
                endgame.moves[depth, at] = pad.moves[at]
            endgame.count[depth], endgame.tried[depth], endgame.worth[depth] = count, 0, -math.inf
        arrived = endgame.tried[depth] < endgame.count[depth]
        if arrived:
            after = desk.states[DEEPER + depth + 1]
            copy(after, state)
            step(after, rules, int(endgame.moves[depth, endgame.tried[depth]]))
            let_chance_play(after, rules, scramble(luck, depth))
            endgame.tried[depth] += 1
            depth += 1
        elif depth == 0:
            return True
        else:
            depth -= 1
            team, found = rules.team[desk.states[DEEPER + depth].seat], endgame.best[depth + 1]
            if worth(found, team) > endgame.worth[depth]:
                endgame.worth[depth] = worth(found, team)
                copy_verdict(endgame.best[depth], found)
            if found[team] == 1:
                endgame.tried[depth] = endgame.count[depth]
