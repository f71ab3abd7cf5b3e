"""Judges the moves of one position by the network. A *node* is one position so judged."""

import math
from typing import Annotated, NamedTuple

from tinkertable.bots.master.network import LEAD, VERDICT, Activity, Network, infer
from tinkertable.jit.decorators import generic, inlined, kernel, large_generic
from tinkertable.jit.random import Stream, scramble
from tinkertable.jit.structs import (
    FloatGrid,
    Floats,
    Ints,
    Records,
    aligned_record,
    copy,
    new_records,
)
from tinkertable.spec.features import WIDEST, BaseSheet, describe, foresee, shortlist
from tinkertable.spec.hooks import (
    CHANCE,
    OVER,
    BaseRules,
    BaseState,
    Pad,
    apply,
    draw,
    score,
    standing,
)
from tinkertable.spec.variant import Variant

# Where all moves win, or all lose, the lead still tells them apart.
LEAD_WORTH = 0.04
NO_MOVE = -1

# The states that a desk has. Those from DEEPER on are for an endgame.
SPARE, WORLD, LINE, DEEPER = range(4)
STATES = DEEPER + 16


class Judged:
    """The moves of the position last judged. The moves themselves are on the pad."""

    verdicts: Annotated[FloatGrid, f"({WIDEST + 1},{VERDICT})f4"]
    worths: Annotated[Floats, f"{WIDEST + 1}f8"]  # to the mover
    final: Annotated[Ints, f"{WIDEST + 1}i1"]  # whether the move ends the game
    nodes: Annotated[int, "i8"]  # spent so far


class Desk(NamedTuple):
    """All that one thread needs to judge the positions of one variant."""

    rules: Records[BaseRules]
    networks: Records[Network]
    activities: Records[Activity]
    sheets: Records[BaseSheet]
    judged: Records[Judged]
    pads: Records[Pad]
    states: Records[BaseState]
    streams: Records[Stream]


def new_desk(variant: Variant, networks: Records[Network]) -> Desk:
    return Desk(
        variant.rules,
        networks,
        aligned_record(Activity),
        aligned_record(variant.sight().sheet_layout),
        new_records(Judged),
        new_records(Pad),
        new_records(variant.state_layout, STATES),
        new_records(Stream),
    )


@inlined
def worth(verdict: Floats, team: int) -> float:
    return verdict[team] + LEAD_WORTH * verdict[LEAD + team]


@inlined
def copy_verdict(target: Floats, source: Floats) -> None:
    for at in range(VERDICT):
        target[at] = source[at]


@large_generic
def step(state: BaseState, rules: BaseRules, event: int) -> None:
    apply(state, rules, event)


@large_generic
def let_chance_play(state: BaseState, rules: BaseRules, luck: int) -> None:
    while state.waiting == CHANCE:
        step(state, rules, draw(state, rules, luck))
        luck = scramble(luck, 1)


@large_generic
def judge_end(state: BaseState, rules: BaseRules, verdict: Floats) -> None:
    best, winners = -1, 0
    for team in range(rules.teams):  # A team's number is that of its first seat.
        own = standing(state, rules, team)
        verdict[LEAD + team] = score(state, rules, team)
        if own > best:
            best, winners = own, 0
        winners |= int(own == best) << team
    share_win(verdict, rules.teams, winners, rules.usual_lead)


@kernel
def share_win(verdict: Floats, teams: int, winners: int, usual_lead: int) -> None:
    """Finish a verdict that holds the scores, given the winners as bits."""
    first = second = 0.0
    count = 0
    for team in range(teams):
        points = float(verdict[LEAD + team])
        first, second = max(first, points), max(second, min(first, points))
        count += winners >> team & 1
    for team in range(teams):
        points = float(verdict[LEAD + team])
        verdict[team] = (winners >> team & 1) / count
        verdict[LEAD + team] = (points - (second if points == first else first)) / usual_lead


@large_generic
def judge(desk: Desk, state: BaseState, move: int, verdict: Floats) -> bool:
    """Judge a move as its player sees it, or with NO_MOVE the state. Say if the game is over."""
    rules, after, sheet = desk.rules[0], desk.states[SPARE], desk.sheets[0]
    desk.judged[0].nodes += 1
    copy(after, state)
    if move != NO_MOVE:
        step(after, rules, move)
    foresee(after, rules)
    if after.waiting == OVER:
        judge_end(after, rules, verdict)
        return True
    describe(after, rules, state.seat, sheet)
    infer(desk.networks[0], sheet, desk.activities[0], rules.teams, verdict)
    return False


@generic
def judge_moves(desk: Desk, state: BaseState, width: int, also: int) -> int:
    """Judge and count a shortlist of moves, with `also` among them unless it is NO_MOVE."""
    rules, pad, judged = desk.rules[0], desk.pads[0], desk.judged[0]
    count = shortlist(state, rules, desk.sheets[0], pad, width)
    if also != NO_MOVE and place_of(pad, count, also) == count:
        pad.moves[count] = also
        count += 1
    for at in range(count):
        judged.final[at] = judge(desk, state, int(pad.moves[at]), judged.verdicts[at])
        judged.worths[at] = worth(judged.verdicts[at], rules.team[state.seat])
    return count


@kernel
def place_of(pad: Pad, count: int, move: int) -> int:
    at = 0
    while at < count and pad.moves[at] != move:
        at += 1
    return at


@kernel
def take_best(judged: Judged, count: int) -> int:
    """Find the best move that has not been taken yet."""
    best = 0
    for at in range(1, count):
        if judged.worths[at] > judged.worths[best]:
            best = at
    judged.worths[best] = -math.inf
    return best
