"""The bot `search`, for every game: a race of rollouts among the best-rated moves.

Each iteration samples what it cannot see, and tries every candidate in that same sample with the
same luck: it makes the move, lets everyone reply greedily up to a horizon, and evaluates.
Candidates that fall clearly behind the leader drop out. If one is left while there is still time,
or a race has run long, the next looks further ahead.

A *node* is one move made in looking ahead. The search can stop after any node and go on later,
so its answer depends on how many nodes it had, and not on how they were sliced.
"""

import math
from typing import Annotated

from tinkertable.bots.simple import best_rated
from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.random import Stream, next_random, reseed, splitmix
from tinkertable.jit.structs import Floats, Ints, Structs, clear, copy
from tinkertable.spec.hooks import (
    CHANCE,
    OVER,
    BaseRules,
    BaseState,
    MoveBuffer,
    apply,
    evaluate,
    rate_moves,
    sample,
    sample_chance,
)

MAX_ROOT_MOVES = 16
MIN_ITERATIONS = 4  # iterations before anyone drops out
Z_SCORE = 2.0  # standard errors
MAX_ITERATIONS = 400  # iterations
LAST_RACE = 6

# The states that a search works in.
SAMPLE, LINE, SPARE = range(3)
WORKING_STATES = 3


class Race:
    answer: Annotated[int, "i8"]  # the best move so far
    settled: Annotated[bool, "?"]  # more nodes would change nothing
    key: Annotated[int, "i8"]
    races: Annotated[int, "i8"]  # that are finished
    iterations: Annotated[int, "i8"]  # that are finished in this race
    candidates: Annotated[int, "i8"]
    out: Annotated[int, "i8"]  # the entrants that have dropped out, as bits
    candidate: Annotated[int, "i8"]  # whose line is being played
    depth: Annotated[int, "i8"]  # of that line
    move: Annotated[Ints, f"{MAX_ROOT_MOVES}i8"]
    result: Annotated[Floats, f"{MAX_ROOT_MOVES}f8"]  # in this iteration
    total: Annotated[Floats, f"{MAX_ROOT_MOVES}f8"]
    squared_gaps: Annotated[
        Floats, f"{MAX_ROOT_MOVES * MAX_ROOT_MOVES}f8"
    ]  # for each two candidates


# The streams that a search works with.
SAMPLES, CHANCE_STREAM, TIES = range(3)
WORKING_STREAMS = 3


@kernel
def choose_candidates(race: Race, buffer: MoveBuffer, count: int, stream: Stream) -> None:
    race.candidates = min(count, MAX_ROOT_MOVES)
    for candidate in range(race.candidates):
        at = best_rated(buffer, count, stream)
        race.move[candidate] = buffer.moves[at]
        buffer.ratings[at] = -math.inf
    race.answer = race.move[0]
    race.settled = race.candidates == 1


@kernel
def finish_iteration(race: Race) -> None:
    """Add up an iteration, drop the candidates that are clearly behind, and name the leader."""
    race.iterations += 1
    leader, running = -1, 0
    for one in range(race.candidates):
        if race.out >> one & 1 == 0:
            race.total[one] += race.result[one]
            for other in range(race.candidates):
                gap = race.result[one] - race.result[other]
                race.squared_gaps[one * MAX_ROOT_MOVES + other] += gap * gap
            if leader < 0 or race.total[one] > race.total[leader]:
                leader = one
    for one in range(race.candidates):
        if race.out >> one & 1 == 0:
            behind = race.total[leader] - race.total[one]
            spread = (
                race.squared_gaps[leader * MAX_ROOT_MOVES + one] - behind * behind / race.iterations
            )
            if (
                one != leader
                and race.iterations >= MIN_ITERATIONS
                and behind**2 >= Z_SCORE**2 * spread
            ):
                race.out |= 1 << one
            else:
                running += 1
    finished = running == 1 or race.iterations == MAX_ITERATIONS
    # A later race overrules an earlier one only once it has some evidence.
    if race.races == 0 or finished or race.iterations >= MAX_ITERATIONS // 8:
        race.answer = race.move[leader]
    if finished:
        next_race(race)


@kernel
def next_race(race: Race) -> None:
    race.races += 1
    race.settled = race.races == LAST_RACE
    race.iterations = race.out = 0
    for one in range(MAX_ROOT_MOVES):
        race.total[one] = 0.0
    for pair in range(MAX_ROOT_MOVES * MAX_ROOT_MOVES):
        race.squared_gaps[pair] = 0.0


@kernel
def next_candidate(race: Race) -> None:
    race.depth = 0
    race.candidate += 1
    while race.out >> race.candidate & 1:
        race.candidate += 1
    if race.candidate == race.candidates:
        finish_iteration(race)
        race.candidate = 0
        while race.out >> race.candidate & 1:
            race.candidate += 1
        race.depth = -1


@generic
def run_rollouts(
    views: Structs[BaseState],
    all_rules: Structs[BaseRules],
    races: Structs[Race],
    buffers: Structs[MoveBuffer],
    states: Structs[BaseState],
    streams: Structs[Stream],
    horizon: int,
    key: int,
    nodes: int,
) -> int:
    """Search for so many more nodes, and give the best move so far. A new key starts afresh."""
    view, rules, race, buffer, line = views[0], all_rules[0], races[0], buffers[0], states[LINE]
    if key != race.key or race.candidates == 0:
        clear(race)
        race.key, race.depth = key, -1
        reseed(streams[SAMPLES], key)
        count = rate_moves(view, rules, buffer, states[SPARE])
        choose_candidates(race, buffer, count, streams[SAMPLES])
    for _ in range(nodes):
        if race.settled:
            break
        if race.depth < 0:
            sample(view, rules, streams[SAMPLES], states[SAMPLE])
            next_random(streams[SAMPLES])
            race.depth = 0
        if race.depth == 0:
            copy(line, states[SAMPLE])
            reseed(streams[CHANCE_STREAM], splitmix(key, -streams[SAMPLES].used))
            reseed(streams[TIES], next_random(streams[CHANCE_STREAM]))
            move = race.move[race.candidate]
        else:
            count = rate_moves(line, rules, buffer, states[SPARE])
            move = int(buffer.moves[best_rated(buffer, count, streams[TIES])])
        mover = line.seat
        apply(line, rules, move)
        while line.waiting == CHANCE:
            apply(line, rules, sample_chance(line, rules, next_random(streams[CHANCE_STREAM])))
        # Lines are measured in turns, so that all end with the same seat to move.
        race.depth += int(race.depth == 0) + int(line.seat != mover or rules.players == 1)
        if line.waiting == OVER or race.depth > horizon + race.races * rules.players:
            race.result[race.candidate] = evaluate(line, rules, view.seat)
            next_candidate(race)
    return race.answer
