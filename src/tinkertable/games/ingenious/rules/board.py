"""The board's geometry: cells, and the pairs of cells that a tile can cover.

A cell is a place in a padded 16-wide grid, so a step in any direction is one addition, and a
line always runs into a cell that is off the board.
"""

from tinkertable.jit.bits import as_words
from tinkertable.jit.structs import Grid, Ints, constant

RADIUS_FOR_PLAYERS = {1: 5, 2: 5, 3: 6, 4: 7}
MAX_RADIUS = 7
GRID_CELLS = 272
PAIR_WORDS = 8

# What a cell holds, besides a colour.
FREE, OFF_BOARD = 6, 7


def cell_at(q: int, r: int) -> int:
    return (q + 8) * 16 + r + 8


def coordinates(cell: int) -> tuple[int, int]:
    return cell // 16 - 8, cell % 16 - 8


def cell_name(cell: int) -> str:
    q, r = coordinates(cell)
    return f"{chr(ord('a') + q + 7)}{r + 8}"


def ring(cell: int) -> int:
    """Count the steps from the centre."""
    q, r = coordinates(cell)
    return max(abs(q), abs(r), abs(q + r))


_SPAN = range(-MAX_RADIUS, MAX_RADIUS + 1)
CELL_NAMED = {cell_name(cell_at(q, r)): cell_at(q, r) for q in _SPAN for r in _SPAN}
CELL_NAMES = {cell: name for name, cell in CELL_NAMED.items()}
CELLS = [cell for cell in CELL_NAMED.values() if ring(cell) <= MAX_RADIUS]
DIRECTIONS = (16, 15, -1, -16, -15, 1)
START_CELLS = tuple(CELL_NAMED[name] for name in ("h3", "m3", "m8", "h13", "c13", "c8"))

# In each pair the cell with the smaller q, and then r, comes first.
PAIRS = [
    (cell, cell + step) for cell in CELLS for step in (1, 15, 16) if ring(cell + step) <= MAX_RADIUS
]
PAIR_OF = {cells: pair for pair, cells in enumerate(PAIRS)}
PAIR_CELLS: Grid = constant(PAIRS)

_pairs_at: list[list[int]] = [[] for _ in range(GRID_CELLS)]
for _pair, _cells in enumerate(PAIRS):
    for _cell in _cells:
        _pairs_at[_cell].append(_pair)
PAIRS_AT: Grid = constant([as_words(pairs, PAIR_WORDS) for pairs in _pairs_at])

# For each pair, the start symbols that it neighbours, as bits by colour.
SYMBOLS_BESIDE: Ints = constant(
    [
        sum(
            1 << colour
            for colour, symbol in enumerate(START_CELLS)
            if first - symbol in DIRECTIONS or second - symbol in DIRECTIONS
        )
        for first, second in PAIRS
    ]
)


def empty_board(radius: int) -> list[int]:
    board = [OFF_BOARD] * GRID_CELLS
    for cell in CELLS:
        if ring(cell) <= radius:
            board[cell] = START_CELLS.index(cell) if cell in START_CELLS else FREE
    return board


def free_pairs(board: list[int]) -> list[int]:
    pairs = (pair for pair, (a, b) in enumerate(PAIRS) if board[a] == board[b] == FREE)
    return as_words(pairs, PAIR_WORDS)
