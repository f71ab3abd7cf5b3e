"""The terms by which `master`'s policy rates a placement.

Each half of the tile adds those of *laying* its colour on its cell, and for every colour those of
*covering* the cell. So the cells are rated once, and a placement is the sum of two.
"""

from tinkertable.games.ingenious.ai.candidates import BEST, list_placements
from tinkertable.games.ingenious.ai.score_cache import (
    FIRST,
    Features,
    around,
    best_neighbour,
    count_neighbours,
)
from tinkertable.games.ingenious.rules.board import PAIR_CELLS
from tinkertable.games.ingenious.rules.scoring import next_stop
from tinkertable.games.ingenious.rules.state import Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOURS, FACES_STARTING, SWAP
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.vectors import PLANE, above, equal, larger, load, smaller, store
from tinkertable.spec.features import TEAM_TERMS, TERMS
from tinkertable.spec.hooks import MoveBuffer

_LAYING = 9  # terms; the rest are for covering
_TEAM = COLOURS * TERMS
_COVERED = COLOURS  # the row of ratings for covering a cell
_NEVER = -1e9  # the appeal of a colour that is not on the rack


@inlined
def write_laying(state: State, rules: Rules, features: Features, colour: int) -> None:
    terms, at = features.cell_terms, colour * TERMS
    scores, room = load(features.scores[colour], FIRST), load(features.room, FIRST)
    marker = int(state.markers[rules.team[state.seat], colour])
    to_stop = min(next_stop(rules, marker) - marker, 100)
    gained, stays_open = smaller(scores, to_stop), above(room, 1)
    offered = (load(features.beside[colour], FIRST) + 1) & stays_open
    store(terms[at], 0, (room & 0) + 1)
    store(terms[at + 1], 0, smaller(gained, 1))
    store(terms[at + 2], 0, smaller(gained, 2))
    store(terms[at + 3], 0, smaller(gained, 4))
    store(terms[at + 4], 0, gained)
    store(terms[at + 5], 0, above(scores, to_stop - 1) & int(to_stop > 0))
    store(terms[at + 6], 0, room)  # A colour that is laid in the open can be scored on later.
    store(terms[at + 7], 0, larger(offered - features.best[colour, 0], 0))
    store(terms[at + 8], 0, larger(smaller(room, 3) - 1, 0))


@inlined
def write_covering(features: Features, colour: int) -> None:
    terms, at, best = features.cell_terms, colour * TERMS + _LAYING, features.best[colour, 0]
    scores, room = load(features.scores[colour], FIRST), load(features.room, FIRST)
    store(features.spare, FIRST, scores & equal(room, 1))
    cut_off = best_neighbour(features.spare)
    lost = larger(scores, cut_off)
    store(terms[at], 0, scores)
    store(terms[at + 1], 0, smaller(lost, 1))
    store(terms[at + 2], 0, cut_off)
    store(terms[at + 3], 0, equal(lost, best) & int(best > 0))
    store(terms[at + 4], 0, larger(lost - features.after_block[colour], 0))
    store(terms[at + 5], 0, larger(lost - features.best[colour, 1], 0))
    store(terms[at + 6], 0, around(features.top[colour], 1) & int(best > 0))


@inlined
def write_room(features: Features) -> None:
    terms, room = features.cell_terms, load(features.room, FIRST)
    for at in range(1, 4):
        store(features.spare, FIRST, equal(room, at))
        store(terms[_TEAM + _LAYING + 2 * at - 2], 0, equal(room, at) & 1)
        store(terms[_TEAM + _LAYING + 2 * at - 1], 0, count_neighbours(features.spare))
    store(terms[_TEAM + TERMS - 1], 0, room)


@kernel
def add_terms(features: Features, row: int, first: int, last: int, weights: int) -> None:
    ratings = features.cell_ratings[row]
    for term in range(first, last):
        weight, terms = int(features.policy[weights + term - first]), features.cell_terms[term]
        for cell in range(PLANE):
            ratings[cell] += weight * int(terms[cell])


@kernel
def list_by_policy(
    state: State, rules: Rules, features: Features, buffer: MoveBuffer, width: int
) -> int:
    for row in range(COLOURS + 1):
        for cell in range(PLANE):
            features.cell_ratings[row, cell] = 0
    write_room(features)
    add_terms(features, _COVERED, _TEAM + _LAYING, _TEAM + TERMS, TEAM_TERMS + _LAYING)
    for colour in range(COLOURS):
        at = colour * TERMS
        write_laying(state, rules, features, colour)
        write_covering(features, colour)
        add_terms(features, colour, at, at + _LAYING, at)
        add_terms(features, _COVERED, at + _LAYING, at + TERMS, at + _LAYING)
    for cell in range(FIRST, FIRST + PLANE):
        if features.room[cell] > 0:
            covered, best = int(features.cell_ratings[_COVERED, cell - FIRST]), _NEVER
            for colour in range(COLOURS):
                appeal = covered + int(features.cell_ratings[colour, cell - FIRST])
                is_held = state.faces[state.seat] & FACES_STARTING[1 << colour] != 0
                features.appeal[cell, colour], best = appeal, max(best, appeal if is_held else best)
            features.appeal[cell, BEST] = best
    return list_placements(state, rules, features, buffer, width)


@kernel
def write_terms(state: State, rules: Rules, features: Features, move: int) -> None:
    for half in range(2 * (move < SWAP)):
        cell, laid = PAIR_CELLS[move >> 6, half] - FIRST, move >> 3 * (1 - half) & 7
        for term in range(_TEAM + TERMS):
            if term % TERMS >= _LAYING or term // TERMS == laid:
                at = term if term < _TEAM else TEAM_TERMS + term - _TEAM
                features.terms[at] += features.cell_terms[term, cell]
