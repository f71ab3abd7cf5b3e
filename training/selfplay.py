"""Self-play. Each move that is made gives a sample: features, and the value to learn.

That value is TD(lambda)'s: the next value, corrected by a share of that one's own error. A
move that was only tried for variety counts neither against its player nor for the others. So
players can stray as people do, and the network still learns what good play makes of the result.

For a network with a policy, some decisions are also lessons: more moves are evaluated than it
would have asked for, and it learns which of them were best.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tinkertable.bots.master.evaluate import (
    ANY_ODDS,
    LINE,
    SPARE,
    Evaluations,
    Workspace,
    add_move,
    copy_value,
    evaluate_listed,
    evaluate_move,
    evaluate_terminal,
    evenness,
    let_chance_play,
    list_promising,
    new_workspace,
    step,
)
from tinkertable.bots.master.network import VALUE_SIZE, Network
from tinkertable.bots.simple import best_rated
from tinkertable.jit.decorators import generic, inlined, kernel, large_generic
from tinkertable.jit.random import Stream, next_random, random_below
from tinkertable.jit.structs import Structs, clear, new_structs
from tinkertable.spec.features import NetworkSpec, list_candidates, rate_by_policy
from tinkertable.spec.hooks import MAX_PLAYERS, OVER, MoveBuffer, random_move, rate_moves, start
from tinkertable.spec.variant import Variant
from training.samples import (
    CHOICES,
    UNUSED,
    Samples,
    copy_features,
    copy_terms,
    copy_values,
    new_samples,
)

WIDTH, POLICY_WIDTH, POLICY_MARGIN = 20, 7, 3.0  # of the candidates for each move
JITTER = 0.004  # in the worth of each move
RANDOM_MOVE_ODDS = 25  # One move in so many is any candidate.
MAX_GAME_LENGTH = 4000  # moves

LESSON_WIDTH, LESSON_RULES_OF_THUMB = 12, 8  # The other choices are any legal moves.
TEMPERATURE = 0.012  # A move that is worse by this, in an even game, is learnt as e times rarer.

SOUND, SLIPPING, ANY_CANDIDATE, GREEDY, ANY_MOVE = range(5)  # how a player chooses
SLIP = 0.04  # as JITTER
_NO_LESSON = -1


class Settings(NamedTuple):
    secrets: bool
    td_lambda: float
    lesson_odds: int  # One decision in so many is a lesson, or with 0 none.
    straying: float  # the share of games that begin as people's might


class Trajectory(NamedTuple):
    """The moves of one game."""

    best: NDArray[np.float32]
    chosen: NDArray[np.float32]
    observer: NDArray[np.int64]  # A value is corrected only by later ones that know as much.
    following: NDArray[np.float32]  # by knower
    lesson: NDArray[np.int64]  # its row, and the mover's team


@kernel
def td_targets(
    trajectory: Trajectory,
    samples: Samples,
    lessons: Samples,
    first: int,
    moves: int,
    td_lambda: float,
) -> None:
    for move in range(moves - 1, -1, -1):
        for observer in range(MAX_PLAYERS):
            following = trajectory.following[observer]
            for at in range(VALUE_SIZE):
                error = following[at] - trajectory.chosen[move, at]
                if observer == trajectory.observer[move]:
                    samples.values[first + move, at] = following[at]
                    error *= td_lambda
                following[at] = trajectory.best[move, at] + error
        row, team = trajectory.lesson[move, 0], trajectory.lesson[move, 1]
        if row != _NO_LESSON:
            copy_values(trajectory.following[trajectory.observer[move]], lessons, row, team)


@inlined
def uniform(stream: Stream) -> float:
    return (next_random(stream) + 1.0) / (2.0**63 + 2.0**12)


@kernel
def noisy_best(evaluations: Evaluations, count: int, noise: float, stream: Stream) -> int:
    best, highest = 0, -math.inf
    for at in range(count):
        worth = evaluations.utilities[at] - noise * math.log(-math.log(uniform(stream)))
        if worth > highest:
            best, highest = at, worth
    return best


@kernel
def write_shares(
    evaluations: Evaluations, count: int, best: int, team: int, shares: NDArray[np.float32]
) -> None:
    temperature, total = TEMPERATURE * evenness(evaluations.values[best, team]), 0.0
    for at in range(count):
        shares[at] = math.exp(
            (evaluations.utilities[at] - evaluations.utilities[best]) / temperature
        )
        total += shares[at]
    for at in range(CHOICES):
        shares[at] = shares[at] / total if at < count else UNUSED


@large_generic
def list_lesson(
    work: Workspace, spare: MoveBuffer, stream: Stream, lessons: Samples, row: int
) -> int:
    state, rules, features, buffer = (
        work.states[LINE],
        work.rules[0],
        work.features[0],
        work.buffers[0],
    )
    count = list_promising(work, state, LESSON_WIDTH, ANY_ODDS)
    copy_features(features, lessons, row, rules.team[state.seat])
    for at in range(list_candidates(state, rules, features, spare, LESSON_RULES_OF_THUMB)):
        count = min(add_move(buffer, count, int(spare.moves[at])), CHOICES)
    for _ in range(CHOICES - count):
        count = add_move(buffer, count, random_move(state, rules, stream))
    for at in range(count):
        rate_by_policy(state, rules, features, int(buffer.moves[at]))
        copy_terms(features, lessons, row, at)
    return count


@large_generic
def choose(work: Workspace, spare: MoveBuffer, stream: Stream, count: int, style: int) -> int:
    state, rules, moves = work.states[LINE], work.rules[0], work.buffers[0].moves
    if style == GREEDY:
        count = rate_moves(state, rules, spare, work.states[SPARE])
        return int(spare.moves[best_rated(spare, count, stream)])
    if style == ANY_MOVE and uniform(stream) < 0.3:
        return random_move(state, rules, stream)
    if style >= ANY_CANDIDATE or random_below(next_random(stream), RANDOM_MOVE_ODDS) == 0:
        return int(moves[random_below(next_random(stream), count)])
    noise = SLIP if style == SLIPPING else JITTER
    return int(moves[noisy_best(work.evaluations[0], count, noise, stream)])


@generic
def play_out(
    work: Workspace,
    spares: Structs[MoveBuffer],
    streams: Structs[Stream],
    samples: Samples,
    lessons: Samples,
    trajectory: Trajectory,
    settings: Settings,
) -> tuple[int, int]:
    """Play whole games for as long as the longest would fit, and count samples and lessons."""
    state, rules, found, stream = work.states[LINE], work.rules[0], work.evaluations[0], streams[0]
    width = POLICY_WIDTH if work.networks[0].has_policy else WIDTH
    done = taught = moves = 0
    while done + MAX_GAME_LENGTH < len(samples.values):
        clear(state)
        start(state, rules)
        let_chance_play(state, rules, next_random(stream))
        # Players stray for a part of what the last game took: all in one way, or each in their own.
        strays_for = 1.3 * moves * uniform(stream) * (uniform(stream) < settings.straying)
        styles, apart, moves = next_random(stream), 8 * (next_random(stream) & 1), 0
        while state.waiting != OVER and moves < MAX_GAME_LENGTH:
            team, odds = rules.team[state.seat], settings.lesson_odds
            is_lesson = odds > 0 and random_below(next_random(stream), odds) == 0
            if is_lesson:
                count = list_lesson(work, spares[0], stream, lessons, taught)
            else:
                count = list_promising(work, state, width, POLICY_MARGIN)
            evaluate_listed(work, state, count)
            best = noisy_best(found, count, 0.0, stream)
            trajectory.lesson[moves, 0], trajectory.lesson[moves, 1] = _NO_LESSON, team
            if is_lesson:
                write_shares(found, count, best, team, lessons.shares[taught])
                trajectory.lesson[moves, 0] = taught
                taught += 1
            copy_value(trajectory.best[moves], found.values[best])
            trajectory.observer[moves] = state.seat * settings.secrets
            style = (styles >> apart * state.seat & 255) % (ANY_MOVE + 1) * (moves < strays_for)
            move = choose(work, spares[0], stream, count, style)
            final = evaluate_move(work, state, move, trajectory.chosen[moves])
            copy_features(work.features[0], samples, done + moves, 0)
            samples.items[done + moves, 0, 0, 0] |= -2 * final  # An end has no features.
            step(state, rules, move)
            let_chance_play(state, rules, next_random(stream))
            moves += 1
        for observer in range(MAX_PLAYERS):
            evaluate_terminal(work, state, trajectory.following[observer])
        td_targets(trajectory, samples, lessons, done, moves, settings.td_lambda)
        done += moves
    return done, taught


def network_spec(variant: Variant) -> NetworkSpec:
    if spec := variant.network_spec():
        return spec
    raise variant.unsupported("features for a network")


def play(
    variant: Variant, networks: Structs[Network], key: int, wanted: int, settings: Settings
) -> tuple[Samples, Samples]:
    """Play until there are about so many samples, and give the lessons too."""
    rows, spec = wanted + MAX_GAME_LENGTH, network_spec(variant)
    shape = rows, variant.teams, spec.item_count, int(networks[0].extra)
    samples, lessons = new_samples(*shape), new_samples(*shape, CHOICES)
    values = [np.zeros((rows, VALUE_SIZE), np.float32) for rows in (MAX_GAME_LENGTH, MAX_PLAYERS)]
    trajectory = Trajectory(
        values[0],
        values[0].copy(),
        np.zeros(MAX_GAME_LENGTH, np.int64),
        values[1],
        np.zeros((MAX_GAME_LENGTH, 2), np.int64),
    )
    streams = new_structs(Stream)
    streams[0].key = key
    done, taught = variant.entry(play_out, *spec.hooks, *spec.master_hooks)(
        new_workspace(variant, networks),
        new_structs(MoveBuffer),
        streams,
        samples,
        lessons,
        trajectory,
        settings._replace(secrets=variant.has_secrets),
    )
    return samples.at(np.flatnonzero(samples.items[:done, 0, 0, 0] >= 0)), lessons.at(slice(taught))
