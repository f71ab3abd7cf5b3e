"""The moves that a search chooses among, and what it has found of each so far."""

import math
from typing import Annotated

from tinkertable.bots.master.evaluate import (
    NO_MOVE,
    Desk,
    Judged,
    copy_verdict,
    judge_moves,
    place_of,
    take_best,
)
from tinkertable.bots.master.network import LEAD, VERDICT
from tinkertable.jit.decorators import generic, inlined, kernel
from tinkertable.jit.random import scramble
from tinkertable.jit.structs import FloatGrid, Ints
from tinkertable.spec.features import WIDEST
from tinkertable.spec.hooks import BaseState, Pad

MOST_RUNNERS = 32
TEMPTING = 3  # A player who misjudges still picks from the best third of the moves.


class Field:
    # What the search is asked.
    key: Annotated[int, "i8"]
    budget: Annotated[int, "i8"]  # nodes; where time is the limit, the latest guess
    keep: Annotated[int, "i8"]  # how many of the best moves must be searched to the end
    also: Annotated[int, "i8"]  # and one more that must, or NO_MOVE
    blur: Annotated[float, "f8"]  # how far off each lead is judged, in usual slips
    # What it has found.
    team: Annotated[int, "i8"]  # the mover's
    runners: Annotated[int, "i8"]  # 0 until the search has begun
    settled: Annotated[bool, "?"]  # more nodes would change nothing
    answer: Annotated[int, "i8"]  # the runner to play
    move: Annotated[Ints, f"{MOST_RUNNERS}i8"]
    final: Annotated[Ints, f"{MOST_RUNNERS}i8"]  # whether it ends the game
    glance: Annotated[FloatGrid, f"({MOST_RUNNERS},{VERDICT})f4"]  # before any search
    verdict: Annotated[FloatGrid, f"({MOST_RUNNERS},{VERDICT})f4"]


@inlined
def ask(field: Field, key: int, budget: int, blur: float) -> None:
    """Make a field ready for a new search."""
    field.key, field.budget, field.blur = key, budget, blur
    field.keep, field.also, field.runners = 0, NO_MOVE, 0


@generic
def enter_runners(desk: Desk, view: BaseState, field: Field, most: int) -> None:
    """Judge a shortlist at a glance, and make its best moves the field."""
    judged, pad = desk.judged[0], desk.pads[0]
    judged.nodes, field.team, field.answer = 0, desk.rules[0].team[view.seat], 0
    width = min(field.budget, max(field.budget // 32, 48), WIDEST)
    count = judge_moves(desk, view, width, field.also)
    if field.blur > 0:
        most = max(count // TEMPTING, 2)
    choose_runners(field, judged, pad, count, min(count, max(most, field.keep), MOST_RUNNERS - 1))
    field.settled = field.runners == 1 and field.keep == 0
    if field.blur > 0:
        misjudge(field, field.blur * desk.rules[0].usual_slip)


@kernel
def choose_runners(field: Field, judged: Judged, pad: Pad, count: int, wanted: int) -> None:
    field.runners = 0
    for _ in range(wanted):
        add_runner(field, judged, pad, take_best(judged, count))
    if field.also != NO_MOVE:
        at = place_of(pad, count, field.also)
        if judged.worths[at] > -math.inf:
            add_runner(field, judged, pad, at)


@kernel
def add_runner(field: Field, judged: Judged, pad: Pad, at: int) -> None:
    runner = field.runners
    field.runners += 1
    field.move[runner], field.final[runner] = pad.moves[at], judged.final[at]
    copy_verdict(field.glance[runner], judged.verdicts[at])
    copy_verdict(field.verdict[runner], judged.verdicts[at])


@kernel
def misjudge(field: Field, blur: float) -> None:
    """Answer as someone would who sees the good moves, but not which of them is best."""
    best = -math.inf
    for runner in range(field.runners):
        chance = (scramble(field.key, -1 - runner) + 1.0) / (2.0**63 + 2.0**12)
        lead = field.glance[runner, LEAD + field.team] - blur * math.log(-math.log(chance))
        if lead > best:
            best, field.answer = lead, runner
    field.settled = True
