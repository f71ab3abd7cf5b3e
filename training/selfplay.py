"""Self-play. Each move that is made gives a sample: features, and the value to learn.

That value is TD(lambda)'s: the next value, corrected by a share of that one's own error. A
move that was only tried for variety counts neither against its player nor for the others.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tinkertable.bots.master.evaluate import (
    LINE,
    NO_MOVE,
    Workspace,
    copy_value,
    evaluate_move,
    evaluate_moves,
    evaluate_terminal,
    let_chance_play,
    new_workspace,
    step,
    take_best,
)
from tinkertable.bots.master.network import VALUE_SIZE, Network
from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.random import Stream, next_random, random_below
from tinkertable.jit.structs import Structs, clear, new_structs
from tinkertable.spec.features import (
    ITEM_FEATURES,
    MAX_ITEMS,
    TEAM_FEATURES,
    BaseFeatures,
    NetworkSpec,
)
from tinkertable.spec.hooks import MAX_PLAYERS, OVER, start
from tinkertable.spec.variant import Variant

WIDTH = 20  # candidates for each move
JITTER = 0.004  # in the worth of each move
RANDOM_MOVE_ODDS = 25  # One move in so many is any candidate.
MAX_GAME_LENGTH = 4000  # moves


class Samples(NamedTuple):
    items: NDArray[np.int8]  # samples x teams x items x features
    team_features: NDArray[np.int8]  # samples x teams x features
    values: NDArray[np.float32]

    def at(self, rows: NDArray[np.intp]) -> "Samples":
        return Samples(self.items[rows], self.team_features[rows], self.values[rows])


class Trajectory(NamedTuple):
    """The moves of one game."""

    best: NDArray[np.float32]
    chosen: NDArray[np.float32]
    observer: NDArray[np.int64]  # A value is corrected only by later ones that know as much.
    following: NDArray[np.float32]  # by knower


@kernel
def copy_features(features: BaseFeatures, samples: Samples, row: int) -> None:
    for team in range(samples.items.shape[1]):
        for at in range(samples.team_features.shape[2]):
            samples.team_features[row, team, at] = features.teams[team, at]
        for place in range(samples.items.shape[2]):
            for at in range(samples.items.shape[3]):
                samples.items[row, team, place, at] = features.items[team * MAX_ITEMS + place, at]


@kernel
def td_targets(
    trajectory: Trajectory, samples: Samples, first: int, moves: int, td_lambda: float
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


@generic
def play_out(
    work: Workspace,
    streams: Structs[Stream],
    samples: Samples,
    trajectory: Trajectory,
    secrets: bool,
    td_lambda: float,
) -> int:
    """Play whole games for as long as the longest would fit, and count their samples."""
    state, rules, evaluations, stream = (
        work.states[LINE],
        work.rules[0],
        work.evaluations[0],
        streams[0],
    )
    done = 0
    while done + MAX_GAME_LENGTH < len(samples.values):
        clear(state)
        start(state, rules)
        let_chance_play(state, rules, next_random(stream))
        moves = 0
        while state.waiting != OVER and moves < MAX_GAME_LENGTH:
            count = evaluate_moves(work, state, WIDTH, NO_MOVE)
            best = 0
            for at in range(count):
                best = at if evaluations.utilities[at] > evaluations.utilities[best] else best
            for at in range(count):
                evaluations.utilities[at] -= JITTER * math.log(
                    -math.log((next_random(stream) + 1.0) / 2.0**63)
                )
            at_random = random_below(next_random(stream), RANDOM_MOVE_ODDS) == 0
            move = work.buffers[0].moves[
                random_below(next_random(stream), count)
                if at_random
                else take_best(evaluations, count)
            ]
            copy_value(trajectory.best[moves], evaluations.values[best])
            trajectory.observer[moves] = state.seat * secrets
            final = evaluate_move(work, state, move, trajectory.chosen[moves])
            copy_features(work.features[0], samples, done + moves)
            samples.items[done + moves, 0, 0, 0] |= -2 * final  # An end has no features.
            step(state, rules, move)
            let_chance_play(state, rules, next_random(stream))
            moves += 1
        for observer in range(MAX_PLAYERS):
            evaluate_terminal(work, state, trajectory.following[observer])
        td_targets(trajectory, samples, done, moves, td_lambda)
        done += moves
    return done


def network_spec(variant: Variant) -> NetworkSpec:
    if spec := variant.network_spec():
        return spec
    raise variant.unsupported("features for a network")


def play(
    variant: Variant, networks: Structs[Network], key: int, wanted: int, td_lambda: float
) -> Samples:
    """Play until there are about so many samples."""
    rows, teams, spec = wanted + MAX_GAME_LENGTH, variant.teams, network_spec(variant)
    samples = Samples(
        np.zeros((rows, teams, spec.item_count, ITEM_FEATURES + spec.extra), np.int8),
        np.zeros((rows, teams, TEAM_FEATURES + spec.extra), np.int8),
        np.zeros((rows, VALUE_SIZE), np.float32),
    )
    values = [np.zeros((rows, VALUE_SIZE), np.float32) for rows in (MAX_GAME_LENGTH, MAX_PLAYERS)]
    trajectory = Trajectory(
        values[0], values[0].copy(), np.zeros(MAX_GAME_LENGTH, np.int64), values[1]
    )
    streams = new_structs(Stream)
    streams[0].key = key
    compiled = variant.entry(play_out, *spec.hooks)
    done = compiled(
        new_workspace(variant, networks),
        streams,
        samples,
        trajectory,
        variant.has_secrets,
        td_lambda,
    )
    kept = np.flatnonzero(samples.items[:done, 0, 0, 0] >= 0)
    return samples.at(kept)
