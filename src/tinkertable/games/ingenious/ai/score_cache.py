"""What every colour would score on every cell, kept up to date as boards come and go.

A *word of points* has a byte for each colour, so one sum or comparison serves all six.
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
from tinkertable.jit.simd import eight_bytes
from tinkertable.jit.structs import FloatGrid, Floats, Ints
from tinkertable.spec.features import BaseFeatures

_AXES = (1, 15, 16)
_TOP_BITS = 0x808080808080
_OTHER_BITS = 0x7F7F7F7F7F7F


class Features(BaseFeatures):
    board: Annotated[Ints, f"{GRID_CELLS}i1"]  # the one last followed
    points: Annotated[Ints, f"{GRID_CELLS}i8"]
    hexagons: Annotated[int, "i8"]  # on the board, a byte for each colour
    # A summary of the *front*: the cells where a tile can still go and score.
    front: Annotated[Ints, f"{GRID_CELLS}i2"]
    front_size: Annotated[int, "i8"]
    open_cells: Annotated[int, "i8"]  # where a tile can still go
    best: Annotated[Ints, "3i8"]  # the points of each colour's three best cells
    best_double: Annotated[int, "i8"]
    total: Annotated[Ints, f"{COLOURS}i8"]
    cells: Annotated[int, "i8"]  # where each colour scores
    roomy_cells: Annotated[int, "i8"]  # those with three free neighbours or more
    # Scratch.
    pairs: Annotated[Ints, f"{PAIR_WORDS}i8"]
    appeal: Annotated[FloatGrid, f"({GRID_CELLS},8)f4"]
    powers: Annotated[Floats, "64f4"]
    need: Annotated[FloatGrid, f"(3,{COLOURS})f4"]
    rival_gap: Annotated[Ints, f"{COLOURS}i8"]


@inlined
def of_colour(word: int, colour: int) -> int:
    return word >> 8 * colour & 255


@inlined
def each_larger(one: int, other: int) -> int:
    tops = ((one | _TOP_BITS) - other) & _TOP_BITS
    return other ^ ((one ^ other) & (tops - (tops >> 7)))


@inlined
def count_hexagon(features: Features, cell: int, colour: int, sign: int) -> None:
    """Add a hexagon to the lines that pass through its cell, or with -1 take it out of them."""
    unit = sign << 8 * colour
    features.hexagons += unit
    for step in _AXES:
        ahead = line_length(features, cell, step, colour) + 1
        behind = line_length(features, cell, -step, colour) + 1
        for far in range(1, ahead + 1):
            features.points[cell + far * step] += behind * unit
        for far in range(1, behind + 1):
            features.points[cell - far * step] += ahead * unit


@kernel
def update_points(features: Features, state: State) -> None:
    """Bring the points up to date with a state's board, by the cells that differ."""
    if features.board[0] != OFF_BOARD:
        for cell in range(GRID_CELLS):
            features.board[cell] = OFF_BOARD
    for first in range(16, GRID_CELLS - 16, 8):
        if eight_bytes(features.board, first) != eight_bytes(state.board, first):
            for cell in range(first, first + 8):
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
    scoring = free_cells = 0
    for cell in range(16, GRID_CELLS - 16):
        free = int(features.board[cell] == FREE)
        features.front[scoring] = cell
        scoring += free & int(features.points[cell] != 0)
        free_cells += free
    size = first = second = third = double = even = odd = cells = roomy = 0
    for each in range(scoring):
        cell = features.front[each] & 511
        neighbours = partner = 0
        for step in DIRECTIONS:
            free = int(features.board[(cell + step) & 511] == FREE)
            neighbours += free
            partner = each_larger(partner, features.points[(cell + step) & 511] & -free)
        points = features.points[cell] & -int(neighbours > 0)
        features.front[size] = cell
        size += int(neighbours > 0)
        double = each_larger(double, points + (partner & -int(neighbours > 0)))
        scores = ((points + _OTHER_BITS) & _TOP_BITS) >> 7
        cells += scores
        roomy += scores & -int(neighbours > 2)
        even += points & 0x00FF00FF00FF  # Sums may need more than a byte.
        odd += points >> 8 & 0x00FF00FF00FF
        higher = each_larger(first, points)
        first, points = higher, first + points - higher
        higher = each_larger(second, points)
        second, third = higher, each_larger(third, second + points - higher)
    features.front_size, features.open_cells = size, free_cells - scoring + size
    features.best[0], features.best[1], features.best[2] = first, second, third
    features.best_double, features.cells, features.roomy_cells = double, cells, roomy
    for colour in range(COLOURS):
        features.total[colour] = (odd if colour & 1 else even) >> 16 * (colour >> 1) & 0xFFFF
