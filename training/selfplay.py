"""Self-play. Each move that is made gives a lesson: a sheet, and the verdict it should have had.

That verdict is TD(lambda)'s: the next verdict, corrected by a share of that one's own error. A
move that was only tried for variety counts neither against its player nor for the others.
"""

import functools
import hashlib
import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tinkertable.bots.master.evaluate import (
    LINE,
    NO_MOVE,
    Desk,
    copy_verdict,
    judge,
    judge_end,
    judge_moves,
    let_chance_play,
    new_desk,
    step,
    take_best,
)
from tinkertable.bots.master.network import VERDICT, Network
from tinkertable.jit.decorators import bind, generic, kernel
from tinkertable.jit.random import Stream, below, roll
from tinkertable.jit.structs import Records, clear, new_records
from tinkertable.spec.features import FACTS, MOST_ITEMS, TRAITS, BaseSheet
from tinkertable.spec.hooks import MOST_PLAYERS, OVER, start
from tinkertable.spec.variant import Variant

WIDTH = 20  # of the shortlist
JITTER = 0.004  # in the worth of each move
WHIMS = 25  # One move in so many is any on the shortlist.
LONGEST_GAME = 4000  # moves


class Lessons(NamedTuple):
    items: NDArray[np.int8]  # lessons x teams x places x traits
    facts: NDArray[np.int8]  # lessons x teams x facts
    verdicts: NDArray[np.float32]

    def at(self, rows: NDArray[np.intp]) -> "Lessons":
        return Lessons(self.items[rows], self.facts[rows], self.verdicts[rows])


class Trail(NamedTuple):
    """The moves of one game."""

    best: NDArray[np.float32]
    chosen: NDArray[np.float32]
    knower: NDArray[np.int64]  # A verdict is corrected only by later ones that know as much.
    following: NDArray[np.float32]  # by knower


@kernel
def copy_sheet(sheet: BaseSheet, lessons: Lessons, row: int) -> None:
    for team in range(lessons.items.shape[1]):
        for at in range(FACTS):
            lessons.facts[row, team, at] = sheet.facts[team, at]
        for place in range(lessons.items.shape[2]):
            for at in range(TRAITS):
                lessons.items[row, team, place, at] = sheet.items[team * MOST_ITEMS + place, at]


@kernel
def look_back(trail: Trail, lessons: Lessons, first: int, moves: int, trust: float) -> None:
    for move in range(moves - 1, -1, -1):
        for knower in range(MOST_PLAYERS):
            following = trail.following[knower]
            for at in range(VERDICT):
                error = following[at] - trail.chosen[move, at]
                if knower == trail.knower[move]:
                    lessons.verdicts[first + move, at] = following[at]
                    error *= trust
                following[at] = trail.best[move, at] + error


@generic
def play_out(
    desk: Desk,
    streams: Records[Stream],
    lessons: Lessons,
    trail: Trail,
    secrets: bool,
    trust: float,
) -> int:
    """Play whole games for as long as the longest would fit, and count their lessons."""
    state, rules, judged, stream = desk.states[LINE], desk.rules[0], desk.judged[0], streams[0]
    done = 0
    while done + LONGEST_GAME < len(lessons.verdicts):
        clear(state)
        start(state, rules)
        let_chance_play(state, rules, roll(stream))
        moves = 0
        while state.waiting != OVER and moves < LONGEST_GAME:
            count = judge_moves(desk, state, WIDTH, NO_MOVE)
            best = 0
            for at in range(count):
                best = at if judged.worths[at] > judged.worths[best] else best
            for at in range(count):
                judged.worths[at] -= JITTER * math.log(-math.log((roll(stream) + 1.0) / 2.0**63))
            whim = below(roll(stream), WHIMS) == 0
            move = desk.pads[0].moves[
                below(roll(stream), count) if whim else take_best(judged, count)
            ]
            copy_verdict(trail.best[moves], judged.verdicts[best])
            trail.knower[moves] = state.seat * secrets
            final = judge(desk, state, move, trail.chosen[moves])
            copy_sheet(desk.sheets[0], lessons, done + moves)
            lessons.items[done + moves, 0, 0, 0] |= -2 * final  # No sheet tells of an end.
            step(state, rules, move)
            let_chance_play(state, rules, roll(stream))
            moves += 1
        for knower in range(MOST_PLAYERS):
            judge_end(state, rules, trail.following[knower])
        look_back(trail, lessons, done, moves, trust)
        done += moves
    return done


def play(
    variant: Variant, networks: Records[Network], key: int, wanted: int, trust: float
) -> Lessons:
    """Play until there are about so many lessons. `trust` is lambda."""
    room, teams = wanted + LONGEST_GAME, variant.rules[0].teams
    lessons = Lessons(
        np.zeros((room, teams, variant.sight().places, TRAITS), np.int8),
        np.zeros((room, teams, FACTS), np.int8),
        np.zeros((room, VERDICT), np.float32),
    )
    verdicts = [np.zeros((rows, VERDICT), np.float32) for rows in (LONGEST_GAME, MOST_PLAYERS)]
    trail = Trail(verdicts[0], verdicts[0].copy(), np.zeros(LONGEST_GAME, np.int64), verdicts[1])
    streams = new_records(Stream)
    streams[0].key = key
    compiled = _compiled(type(variant), variant.sight().hooks)
    done = compiled(
        new_desk(variant, networks), streams, lessons, trail, variant.has_secrets, trust
    )
    kept = np.flatnonzero(lessons.items[:done, 0, 0, 0] >= 0)
    return lessons.at(kept)


@functools.cache
def _compiled(kind: type[Variant], hooks: Any) -> Any:
    # The cache of kernels watches only the package, so this file's changes go in the name.
    digest = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]
    return bind(play_out, {**kind.hooks, **dict(hooks)}, f"{kind.name}_{digest}")
