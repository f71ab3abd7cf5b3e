"""The search for a game with secrets: expectimax over samples, pruned hard.

In each *heat* it guesses at what is hidden, and tries every runner in that same world with the
same luck. Everyone replies with what the network likes best from their own seat, and the line ends
in the verdict on a later move of the mover's own. The worst runners drop out as the budget runs
down. Near the end each world is solved instead.
"""

import math
from typing import Annotated, NamedTuple

from tinkertable.bots.master.endgame import Endgame, solve
from tinkertable.bots.master.evaluate import (
    LINE,
    NO_MOVE,
    WORLD,
    Desk,
    copy_verdict,
    judge_end,
    judge_moves,
    let_chance_play,
    step,
    take_best,
    worth,
)
from tinkertable.bots.master.network import VERDICT
from tinkertable.bots.master.root import MOST_RUNNERS, Field, enter_runners
from tinkertable.jit.decorators import generic, kernel, large_generic
from tinkertable.jit.random import restart, scramble
from tinkertable.jit.structs import FloatGrid, Floats, Ints, Records, copy, new_records
from tinkertable.spec.features import is_ending
from tinkertable.spec.hooks import MOST_PLAYERS, OVER, BaseState, sample

GLANCE, EXACT_GLANCE = 12.0, 0.5  # how many heats a runner's first verdict counts for
TWO_TURNS, THREE_TURNS = 12_000, 400_000  # budgets that repay longer, and so noisier, lines
EARLIER = 0.35  # the share of a longer line's result that is the verdict a turn before
WIDEST_REPLY = 32

_LONGEST_LINE = 200  # moves
_TRIAL_HEATS = 3  # An endgame that is too large in one of these is played out in all.


class Race(Field, Endgame):
    width: Annotated[int, "i8"]  # of the shortlists in a line
    turns: Annotated[int, "i8"]  # of the mover's, after this one, that a line reaches
    solving: Annotated[bool, "?"]
    heats: Annotated[int, "i8"]  # that are finished
    runner: Annotated[int, "i8"]  # whose line is next
    running: Annotated[int, "i8"]
    out: Annotated[Ints, f"{MOST_RUNNERS}i8"]
    result: Annotated[FloatGrid, f"({MOST_RUNNERS},{VERDICT})f4"]  # in this heat
    total: Annotated[FloatGrid, f"({MOST_RUNNERS},{VERDICT})f8"]
    behind: Annotated[FloatGrid, f"({MOST_RUNNERS},{VERDICT})f8"]  # the leader, on dropping out


class Track(NamedTuple):
    fields: Records[Race]


def new_room(budget: int) -> Track:
    return Track(new_records(Race))


@kernel
def line_up(race: Race) -> None:
    race.heats = race.runner = 0
    race.running = race.runners
    for runner in range(race.runners):
        race.out[runner] = 0
        for at in range(VERDICT):
            race.total[runner, at] = 0.0


@kernel
def judge_heat(race: Race, spent: int) -> None:
    """Add up a finished heat, name the leader, and drop whoever the budget has no room for."""
    race.heats += 1
    prior, leader = (EXACT_GLANCE if race.solving else GLANCE), -1
    for runner in range(race.runners):
        if not race.out[runner]:
            for at in range(VERDICT):
                race.total[runner, at] += race.result[runner, at]
                total = race.total[runner, at] + prior * race.glance[runner, at]
                race.verdict[runner, at] = total / (race.heats + prior)
            if leader < 0 or standing(race, runner) > standing(race, leader):
                leader = runner
    race.answer = leader
    fewest = max(race.keep, 2)
    room = race.runners * (fewest / race.runners) ** min(1.25 * spent / race.budget, 1.0)
    while race.running > max(math.ceil(room - 1e-9), fewest + int(race.also != NO_MOVE)):
        drop_last(race)
    for runner in range(race.runners):
        for at in range(VERDICT * race.out[runner]):
            race.verdict[runner, at] = race.verdict[leader, at] + race.behind[runner, at]


@kernel
def standing(race: Race, runner: int) -> float:
    return worth(race.verdict[runner], race.team)


@kernel
def drop_last(race: Race) -> None:
    last = -1
    for runner in range(race.runners):
        may_go = not race.out[runner] and race.move[runner] != race.also and runner != race.answer
        if may_go and (last < 0 or standing(race, runner) <= standing(race, last)):
            last = runner
    race.out[last] = 1
    race.running -= 1
    for at in range(VERDICT):
        race.behind[last, at] = race.verdict[last, at] - race.verdict[race.answer, at]


@kernel
def blend(old: Floats, new: Floats, kept: float) -> None:
    for at in range(VERDICT):
        old[at] = kept * old[at] + (1 - kept) * new[at]


@generic
def run_line(desk: Desk, race: Race, seat: int, luck: int, solving: bool) -> bool:
    """Find one runner's result in this heat's world. An endgame may prove too large to solve."""
    rules, line, judged = desk.rules[0], desk.states[LINE], desk.judged[0]
    result, move, turns, moves = race.result[race.runner], race.move[race.runner], 0, 0
    copy(line, desk.states[WORLD])
    judged.nodes += 1
    for _ in range(_LONGEST_LINE):
        mover = line.seat
        step(line, rules, move)
        # Each turn has luck of its own, so that a longer one does not shift that of the rest.
        let_chance_play(line, rules, scramble(scramble(luck, turns * MOST_PLAYERS + mover), moves))
        moves = moves + 1 if line.seat == mover else 0
        if solving:
            solved = solve(desk, race, line, luck, race.budget // (8 * race.runners))
            copy_verdict(result, race.best[0])
            return solved
        if line.waiting == OVER:
            judge_end(line, rules, result)
            break
        new_turn = line.seat == seat and (mover != seat or rules.players == 1)
        best = take_best(judged, judge_moves(desk, line, race.width, NO_MOVE))
        move = int(desk.pads[0].moves[best])
        if new_turn:
            blend(result, judged.verdicts[best], EARLIER if turns > 0 else 0.0)
            turns += 1
        if turns == race.turns:
            break
    return True


@large_generic
def run_race(desk: Desk, views: Records[BaseState], track: Track, nodes: int) -> None:
    """Begin, or go on until so many nodes are spent in all."""
    view, rules, race, judged = views[0], desk.rules[0], track.fields[0], desk.judged[0]
    if race.runners == 0:
        race.solving = is_ending(view, rules)
        race.width = min(max(int(race.budget**0.25), 3), WIDEST_REPLY)
        race.turns = 1 + int(race.budget >= TWO_TURNS) + int(race.budget >= THREE_TURNS)
        enter_runners(desk, view, race, max(int(race.budget**0.28), 2))
        line_up(race)
    while judged.nodes < nodes and not race.settled:
        luck = scramble(race.key, race.heats)
        if race.runner == 0:
            guesses = desk.streams[0]
            restart(guesses, scramble(luck, -1))
            sample(view, rules, guesses, desk.states[WORLD])
        done, solving = race.out[race.runner] != 0, race.solving
        while not done:
            done, solving = run_line(desk, race, view.seat, luck, solving), False
            if not done and race.heats < _TRIAL_HEATS:
                race.solving, done = False, True
                line_up(race)
                race.runner = -1
        race.runner += 1
        if race.runner == race.runners:
            race.runner = 0
            judge_heat(race, judged.nodes)
