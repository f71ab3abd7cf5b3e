"""One search for every game: a race among the best-rated moves.

In each *heat* the search samples what it cannot see, and tries every runner in that same world
with the same luck: it makes the move, lets everyone reply greedily up to a horizon, and evaluates.
Runners that fall clearly behind the leader drop out. If one is left while there is still time,
or a race has run long, the next looks further ahead.

A *node* is one move made in looking ahead. The search can stop after any node and go on later,
so its answer depends on how many nodes it had, and not on how they were sliced.
"""

import math
from typing import Annotated

from tinkertable.bots.simple import best_rated
from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.random import Stream, restart, roll, scramble
from tinkertable.jit.structs import Floats, Ints, Records, clear, copy
from tinkertable.spec.hooks import (
    CHANCE,
    OVER,
    BaseRules,
    BaseState,
    Pad,
    apply,
    draw,
    evaluate,
    rate_moves,
    sample,
)

MOST_RUNNERS = 16
FIRST_CUT = 4  # heats before anyone drops out
CLEARLY = 2.0  # standard errors
LONGEST_RACE = 400  # heats
LAST_RACE = 6

# The states that a search works in.
WORLD, LINE, SPARE = range(3)
WORKING_STATES = 3


class Race:
    answer: Annotated[int, "i8"]  # the best move so far
    settled: Annotated[bool, "?"]  # more nodes would change nothing
    key: Annotated[int, "i8"]
    races: Annotated[int, "i8"]  # that are finished
    heats: Annotated[int, "i8"]  # that are finished in this race
    entrants: Annotated[int, "i8"]
    out: Annotated[int, "i8"]  # the entrants that have dropped out, as bits
    runner: Annotated[int, "i8"]  # whose line is being played
    depth: Annotated[int, "i8"]  # of that line
    move: Annotated[Ints, f"{MOST_RUNNERS}i8"]
    result: Annotated[Floats, f"{MOST_RUNNERS}f8"]  # in this heat
    total: Annotated[Floats, f"{MOST_RUNNERS}f8"]
    squared_gaps: Annotated[Floats, f"{MOST_RUNNERS * MOST_RUNNERS}f8"]  # for each two runners


# The streams that a search works with.
GUESSES, LUCK, TIES = range(3)
WORKING_STREAMS = 3


@kernel
def enter_best(race: Race, pad: Pad, count: int, stream: Stream) -> None:
    race.entrants = min(count, MOST_RUNNERS)
    for runner in range(race.entrants):
        at = best_rated(pad, count, stream)
        race.move[runner] = pad.moves[at]
        pad.ratings[at] = -math.inf
    race.answer = race.move[0]
    race.settled = race.entrants == 1


@kernel
def judge_heat(race: Race) -> None:
    """Add up a finished heat, drop the runners that are clearly behind, and name the leader."""
    race.heats += 1
    leader, running = -1, 0
    for one in range(race.entrants):
        if race.out >> one & 1 == 0:
            race.total[one] += race.result[one]
            for other in range(race.entrants):
                gap = race.result[one] - race.result[other]
                race.squared_gaps[one * MOST_RUNNERS + other] += gap * gap
            if leader < 0 or race.total[one] > race.total[leader]:
                leader = one
    for one in range(race.entrants):
        if race.out >> one & 1 == 0:
            behind = race.total[leader] - race.total[one]
            spread = race.squared_gaps[leader * MOST_RUNNERS + one] - behind * behind / race.heats
            if one != leader and race.heats >= FIRST_CUT and behind**2 >= CLEARLY**2 * spread:
                race.out |= 1 << one
            else:
                running += 1
    finished = running == 1 or race.heats == LONGEST_RACE
    # A later race overrules an earlier one only once it has some evidence.
    if race.races == 0 or finished or race.heats >= LONGEST_RACE // 8:
        race.answer = race.move[leader]
    if finished:
        next_race(race)


@kernel
def next_race(race: Race) -> None:
    race.races += 1
    race.settled = race.races == LAST_RACE
    race.heats = race.out = 0
    for one in range(MOST_RUNNERS):
        race.total[one] = 0.0
    for pair in range(MOST_RUNNERS * MOST_RUNNERS):
        race.squared_gaps[pair] = 0.0


@kernel
def next_runner(race: Race) -> None:
    race.depth = 0
    race.runner += 1
    while race.out >> race.runner & 1:
        race.runner += 1
    if race.runner == race.entrants:
        judge_heat(race)
        race.runner = 0
        while race.out >> race.runner & 1:
            race.runner += 1
        race.depth = -1


@generic
def think(
    views: Records[BaseState],
    all_rules: Records[BaseRules],
    races: Records[Race],
    pads: Records[Pad],
    states: Records[BaseState],
    streams: Records[Stream],
    key: int,
    nodes: int,
) -> int:
    """Search for so many more nodes, and give the best move so far. A new key starts afresh."""
    view, rules, race, pad, line = views[0], all_rules[0], races[0], pads[0], states[LINE]
    if key != race.key or race.entrants == 0:
        clear(race)
        race.key, race.depth = key, -1
        restart(streams[GUESSES], key)
        count = rate_moves(view, rules, pad, states[SPARE])
        enter_best(race, pad, count, streams[GUESSES])
    for _ in range(nodes):
        if race.settled:
            break
        if race.depth < 0:
            sample(view, rules, streams[GUESSES], states[WORLD])
            roll(streams[GUESSES])
            race.depth = 0
        if race.depth == 0:
            copy(line, states[WORLD])
            restart(streams[LUCK], scramble(key, -streams[GUESSES].used))
            restart(streams[TIES], roll(streams[LUCK]))
            move = race.move[race.runner]
        else:
            count = rate_moves(line, rules, pad, states[SPARE])
            move = int(pad.moves[best_rated(pad, count, streams[TIES])])
        mover = line.seat
        apply(line, rules, move)
        while line.waiting == CHANCE:
            apply(line, rules, draw(line, rules, roll(streams[LUCK])))
        # Lines are measured in turns, so that all end with the same seat to move.
        race.depth += int(race.depth == 0) + int(line.seat != mover or rules.players == 1)
        if line.waiting == OVER or race.depth > rules.horizon + race.races * rules.players:
            race.result[race.runner] = evaluate(line, rules, view.seat)
            next_runner(race)
    return race.answer
