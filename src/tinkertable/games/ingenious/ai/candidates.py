"""Picks out, from a thousand placements, the few that the network should evaluate.

A cell and a colour have an *appeal*: what the mover would gain, and what a rival would lose by the
cell's being covered, less what the longer line would offer that rival.
"""

import math

from tinkertable.games.ingenious.ai.evaluation import softness
from tinkertable.games.ingenious.ai.extra_features import reference_marker
from tinkertable.games.ingenious.ai.features import of_colour, tiles_by_colour
from tinkertable.games.ingenious.ai.score_cache import (
    Features,
    summarise_front,
    update_points,
)
from tinkertable.games.ingenious.rules.board import GRID_CELLS, PAIR_CELLS, PAIR_WORDS
from tinkertable.games.ingenious.rules.legality import allowed_faces, list_moves
from tinkertable.games.ingenious.rules.scoring import earns_bonus, moved_marker, next_stop
from tinkertable.games.ingenious.rules.state import LOWEST, SWAP_OFFER, TOTAL, Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOURS
from tinkertable.jit.bits import WORD, first_one, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Floats, float_constant
from tinkertable.spec.features import insert_sorted
from tinkertable.spec.hooks import MoveBuffer

# These were fitted so that a list of eight most nearly holds the network's favourite.
ANY_POINT = 0.03
BONUS = 1.75
SOFTER = 0.87
# By what decides the winner.
BLOCKING: Floats = float_constant([0.65, 0.23, 0.65])
OFFERING: Floats = float_constant([0.17, 0.43, 0.17])
SPENDING: Floats = float_constant([0.13, 0.5, 0.13])  # a tile of a colour that the mover needs

_ENDING_PAIRS = 16
_OWN, _RIVAL, _COST = range(3)
BEST = 7  # where a cell has the highest appeal of a colour on the rack


@inlined
def is_endgame(state: State, rules: Rules) -> bool:
    return rules.teams > 1 and size(state.pairs) <= _ENDING_PAIRS


@inlined
def need_of(
    state: State, rules: Rules, features: Features, team: int, colour: int, mark: int
) -> float:
    marker = int(state.markers[team, colour])
    if marker == next_stop(rules, marker):
        return 0.0
    return ANY_POINT + (
        1.0 if rules.winner == TOTAL else features.powers[min(abs(marker - mark), 63)]
    )


@inlined
def rate_needs(state: State, rules: Rules, features: Features, decay: float) -> None:
    power = 1.0
    for at in range(64):
        features.powers[at] = power
        power = max(power * decay, 1e-6)
    mover, rack = rules.team[state.seat], tiles_by_colour(state, state.seat)
    for colour in range(COLOURS):
        features.need[_RIVAL, colour] = 0.0
    for team in range(rules.teams):
        mark = reference_marker(state, rules, team)
        for colour in range(COLOURS):
            need = need_of(state, rules, features, team, colour, mark)
            if team == mover:
                held = of_colour(rack, colour)
                features.need[_OWN, colour] = need
                features.need[_COST, colour] = SPENDING[rules.winner] * need / held if held else 1e6
            else:
                features.need[_RIVAL, colour] += need / (rules.teams - 1)


@inlined
def rate_cell(state: State, rules: Rules, features: Features, cell: int, decay: float) -> None:
    team, threat, best = rules.team[state.seat], 0.0, -math.inf
    for colour in range(COLOURS):
        points, rival = int(features.scores[colour, cell]), features.need[_RIVAL, colour]
        appeal = -features.need[_COST, colour] - OFFERING[rules.winner] * rival * (points + 2)
        if points > 0:
            before = int(state.markers[team, colour])
            after = moved_marker(rules, before, points)
            gain = float(after - before)
            if rules.winner == LOWEST:
                gain = (1 - features.powers[after - before]) / (1 - decay)
            appeal += features.need[_OWN, colour] * gain + BONUS * earns_bonus(rules, before, after)
            share = points / max(features.best[colour, 0], 1)
            threat += rival * points * share * (0.2 + points / max(features.total[colour], 1))
        features.appeal[cell, colour] = appeal
        best = max(best, appeal)
    features.appeal[cell, BEST] = best
    for colour in range(8):
        features.appeal[cell, colour] += BLOCKING[rules.winner] * threat


@kernel
def list_candidates(
    state: State, rules: Rules, features: Features, buffer: MoveBuffer, width: int
) -> int:
    update_points(features, state)
    summarise_front(features)
    decay = math.exp(-1 / (SOFTER * softness(state)))
    rate_needs(state, rules, features, decay)
    for cell in range(16, GRID_CELLS - 16):
        if features.room[cell] > 0:
            rate_cell(state, rules, features, cell, decay)
    return list_placements(state, rules, features, buffer, width)


@kernel
def list_placements(
    state: State, rules: Rules, features: Features, buffer: MoveBuffer, width: int
) -> int:
    """List those whose halves have the most appeal, or if there are none the other moves."""
    count, bar = 0, -math.inf
    for at in range(PAIR_WORDS * (state.phase != SWAP_OFFER)):
        pairs = state.pairs[at]
        while pairs != 0:
            pair = at * WORD + first_one(pairs)
            pairs &= pairs - 1
            first, second = (
                features.appeal[PAIR_CELLS[pair, 0]],
                features.appeal[PAIR_CELLS[pair, 1]],
            )
            if first[BEST] + second[BEST] <= bar:
                continue
            faces = state.faces[state.seat] & allowed_faces(state, rules, pair)
            while faces != 0:
                face = first_one(faces)
                faces &= faces - 1
                rating = first[face >> 3] + second[face & 7]
                if rating > bar:
                    count = insert_sorted(buffer, count, width, pair << 6 | face, rating)
                    bar = buffer.ratings[width - 1] if count == width else bar
    if count == 0:
        count = list_moves(state, rules, buffer.moves)
        buffer.ratings[0] = buffer.ratings[1] = 0
    return count
