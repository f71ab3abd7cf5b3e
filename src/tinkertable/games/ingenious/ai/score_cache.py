"""What every colour would score on every cell, kept up to date as boards come and go.

The whole board is worked on at once, as a plane with a byte for each cell.
"""

from typing import Annotated

from tinkertable.games.ingenious.rules.board import (
    DIRECTIONS,
    FREE,
    GRID_CELLS,
    OFF_BOARD,
    PAIR_WORDS,
)
from tinkertable.games.ingenious.rules.scoring import line_length
from tinkertable.games.ingenious.rules.state import State
from tinkertable.games.ingenious.rules.tiles import COLOURS
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import FloatGrid, Floats, Grid, Ints, constant
from tinkertable.jit.vectors import (
    PLANE,
    Vector,
    above,
    count,
    eight_bytes,
    equal,
    first,
    larger,
    largest,
    load,
    store,
    total,
)
from tinkertable.spec.features import TERMS, BaseFeatures
from tinkertable.spec.hooks import MAX_PLAYERS

FIRST = 16  # the cell at which a plane begins
_ROW = FIRST + PLANE + FIRST  # Every cell of a plane has its neighbours in such a row.
_AXES = (1, 15, 16)

_steps = [{0}]
for _ in range(2):
    _steps.append({at + step for at in _steps[-1] for step in (0, *DIRECTIONS)})
# By distance, a mask of the cells around one that is at PLANE.
_AROUND: Grid = constant(
    [[-(at - PLANE in near) for at in range(2 * PLANE)] for near in _steps], "i1"
)


class Features(BaseFeatures):
    board: Annotated[Ints, f"{GRID_CELLS}i1"]  # the one last followed
    points: Annotated[Grid, f"({COLOURS},{_ROW})i1"]
    hexagons: Annotated[Ints, f"{COLOURS}i8"]  # on the board
    # A cell is *open* if a tile can still go there. These are 0 for any other.
    free: Annotated[Ints, f"{_ROW}i1"]  # as a mask, and also for a cell that is cut off
    room: Annotated[Ints, f"{_ROW}i1"]  # its free neighbours
    scores: Annotated[Grid, f"({COLOURS},{_ROW})i1"]
    beside: Annotated[Grid, f"({COLOURS},{_ROW})i1"]  # the best score among its neighbours
    # A summary of the *front*: the open cells that score.
    front_size: Annotated[int, "i8"]
    open_cells: Annotated[int, "i8"]
    top: Annotated[Ints, f"{COLOURS}i8"]  # each colour's best cell
    best: Annotated[Grid, f"({COLOURS},3)i8"]  # the points of its three best
    best_double: Annotated[Ints, f"{COLOURS}i8"]
    total: Annotated[Ints, f"{COLOURS}i8"]
    cells: Annotated[Ints, f"{COLOURS}i8"]  # where it scores
    roomy_cells: Annotated[Ints, f"{COLOURS}i8"]  # those with three free neighbours or more
    after_block: Annotated[Ints, f"{COLOURS}i8"]  # its best, once a tile is laid to spoil it
    # Scratch.
    pairs: Annotated[Ints, f"{PAIR_WORDS}i8"]
    appeal: Annotated[FloatGrid, f"({GRID_CELLS},8)f4"]
    powers: Annotated[Floats, "64f4"]
    need: Annotated[FloatGrid, f"(3,{COLOURS})f4"]
    rival_gap: Annotated[Ints, f"{COLOURS}i8"]
    urgency: Annotated[Grid, f"({MAX_PLAYERS},{COLOURS})i8"]
    gains: Annotated[Grid, f"({MAX_PLAYERS},{_ROW})i1"]
    spare: Annotated[Ints, f"{_ROW}i1"]
    cell_terms: Annotated[Grid, f"({(COLOURS + 1) * TERMS},{PLANE})i1"]  # the team's come last
    cell_ratings: Annotated[Grid, f"({COLOURS + 1},{PLANE})i4"]


@inlined
def around(cell: int, distance: int) -> Vector:
    """Give a mask of the cells that are at most so far from one."""
    return load(_AROUND[distance], PLANE + FIRST - cell)


@inlined
def without(plane: Vector, mask: Vector) -> Vector:
    return plane & equal(mask, 0)


@inlined
def cell_of(plane: Vector, number: int) -> int:
    return FIRST + first(equal(plane, number))


@inlined
def best_neighbour(row: Ints) -> Vector:
    most = load(row, FIRST) & 0
    for step in _AXES:
        most = larger(most, larger(load(row, FIRST + step), load(row, FIRST - step)))
    return most


@inlined
def count_neighbours(mask_row: Ints) -> Vector:
    neighbours = load(mask_row, FIRST) & 0
    for step in _AXES:
        neighbours = neighbours - load(mask_row, FIRST + step) - load(mask_row, FIRST - step)
    return neighbours


@kernel
def count_hexagon(features: Features, cell: int, colour: int, sign: int) -> None:
    """Add a hexagon to the lines that pass through its cell, or with -1 take it out of them."""
    features.hexagons[colour] += sign
    for step in _AXES:
        ahead = line_length(features, cell, step, colour) + 1
        behind = line_length(features, cell, -step, colour) + 1
        for far in range(1, ahead + 1):
            features.points[colour, cell + far * step] += behind * sign
        for far in range(1, behind + 1):
            features.points[colour, cell - far * step] += ahead * sign


@kernel
def update_points(features: Features, state: State) -> None:
    """Bring the points up to date with a state's board, by the cells that differ."""
    if features.board[0] != OFF_BOARD:
        for cell in range(GRID_CELLS):
            features.board[cell] = OFF_BOARD
    for start in range(16, GRID_CELLS - 16, 8):
        if eight_bytes(features.board, start) != eight_bytes(state.board, start):
            for cell in range(start, start + 8):
                old, new = int(features.board[cell]), int(state.board[cell])
                if old != new:
                    if old < COLOURS:
                        count_hexagon(features, cell, old, -1)
                    features.board[cell] = new
                    if new < COLOURS:
                        count_hexagon(features, cell, new, 1)


@kernel
def summarise_front(features: Features) -> None:
    """Find the front, and sum up what each colour can score on it."""
    free = equal(load(features.board, FIRST), FREE)
    store(features.free, FIRST, free)
    room = count_neighbours(features.free) & free
    store(features.room, FIRST, room)
    is_open, front = above(room, 0), free & 0
    for colour in range(COLOURS):
        scores = load(features.points[colour], FIRST) & is_open
        store(features.scores[colour], FIRST, scores)
        front = front | scores
    features.front_size, features.open_cells = count(above(front, 0)), count(is_open)
    for colour in range(COLOURS):
        scores = load(features.scores[colour], FIRST)
        beside = best_neighbour(features.scores[colour]) & is_open
        store(features.beside[colour], FIRST, beside)
        features.best_double[colour], features.total[colour] = (
            largest(scores + beside),
            total(scores),
        )
        features.cells[colour] = count(above(scores, 0))
        features.roomy_cells[colour] = count(above(scores, 0) & above(room, 2))
        best = features.best[colour, 0] = largest(scores)
        top = features.top[colour] = cell_of(scores, best)
        scores = without(scores, around(top, 0))
        best = features.best[colour, 1] = largest(scores)
        features.best[colour, 2] = largest(without(scores, around(cell_of(scores, best), 0)))
