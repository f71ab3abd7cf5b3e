"""Events as text, and the words for each broken rule."""

import functools
import re

from tinkertable.base.errors import IllegalMoveError, NotationError
from tinkertable.core.readings import unknown_draw
from tinkertable.games.ingenious.rules import legality
from tinkertable.games.ingenious.rules.board import (
    CELL_NAMED,
    FREE,
    MAX_RADIUS,
    OFF_BOARD,
    PAIR_OF,
    PAIRS,
    START_CELLS,
    cell_name,
    ring,
)
from tinkertable.games.ingenious.rules.state import State
from tinkertable.games.ingenious.rules.tiles import (
    COLOUR_LETTERS,
    DRAW,
    KEEP,
    KIND_NAMES,
    KIND_OF_FACE,
    PASS,
    SWAP,
)
from tinkertable.spec.referee import HIDDEN

HELP = (
    ("place R:h4 G:h5", "put the red half of a tile on h4, and its green half on h5"),
    ("swap", "show your rack and draw a new one, when that is on offer"),
    ("keep", "decline that offer"),
    ("pass", "when you must score and cannot"),
)
WORDS = {"swap": SWAP, "keep": KEEP, "pass": PASS}

_HALF = r"([a-z]) ?: ?([a-z]\d{1,3})"
_PLACE = re.compile(rf"(?:place )?{_HALF}[ ,]+{_HALF}")
_DRAW = re.compile(r"draw ([a-z]) ?([a-z])")
UNKNOWN_DRAW = re.compile(r"draw ?\?")

_REFUSALS = {
    legality.DRAW_DUE: ("draw_due", "A tile must be drawn first."),
    legality.NO_DRAW_DUE: ("no_draw_due", "It is a player's move, so no tile is drawn."),
    legality.ANSWER_DUE: ("swap_answer_due", 'A swap is on offer: answer "swap" or "keep".'),
    legality.NO_SWAP_OFFERED: ("no_swap_offered", "No swap is on offer."),
    legality.MUST_PLACE: ("must_place", "You may pass only when no tile can be placed."),
    legality.MUST_OPEN: (
        "must_open",
        "Your first tile must neighbour a start symbol that no tile neighbours yet.",
    ),
    legality.TOUCHES_FIRST_TILE: (
        "touches_first_tile",
        "The second tile may not neighbour the first.",
    ),
    legality.MUST_SCORE: ("must_score", "Every tile must score, and this one would not."),
}


def parse(text: str) -> int | None:
    """Read an event, or give None for text that is nothing like one."""
    if match := _PLACE.fullmatch(text):
        halves = [(_cell(match[at + 1]), read_colour(match[at])) for at in (1, 3)]
        (first, first_colour), (second, second_colour) = sorted(halves)
        for cell in (first, second):
            if ring(cell) > MAX_RADIUS:
                raise _off_board(cell)
        if (first, second) not in PAIR_OF:
            raise IllegalMoveError(
                "not_neighbours",
                "{first} and {second} are not neighbours.",
                first=match[2],
                second=match[4],
            )
        return PAIR_OF[first, second] << 6 | first_colour << 3 | second_colour
    if match := _DRAW.fullmatch(text):
        return DRAW + read_kind(match[1], match[2])
    if UNKNOWN_DRAW.fullmatch(text):
        raise unknown_draw()
    return WORDS.get(text)


@functools.cache
def write(event: int) -> str:
    if event == HIDDEN:
        return "draw ?"
    if event >= DRAW:
        return f"draw {KIND_NAMES[event - DRAW]}"
    if event >= SWAP:
        return list(WORDS)[event - SWAP]
    texts = (f"{COLOUR_LETTERS[colour]}:{cell_name(cell)}" for colour, cell in halves_of(event))
    return "place " + " ".join(texts)


def halves_of(placement: int) -> list[tuple[int, int]]:
    """Give the colour and cell of each half, in the order in which they are written."""
    return sorted(zip(divmod(placement & 63, 8), PAIRS[placement >> 6], strict=True))


def illegal_move_error(violation: int, state: State, event: int) -> IllegalMoveError:
    if violation == legality.NOT_IN_BAG:
        tile = KIND_NAMES[event - DRAW]
        return IllegalMoveError("not_in_bag", "No {tile} tile is left in the bag.", tile=tile)
    if violation == legality.NOT_ON_RACK:
        tile = KIND_NAMES[KIND_OF_FACE[event & 63]]
        return IllegalMoveError("not_on_rack", "There is no {tile} tile on the rack.", tile=tile)
    if violation == legality.NOT_FREE:
        cell = next(cell for cell in PAIRS[event >> 6] if state.board[cell] != FREE)
        name = cell_name(cell)
        if state.board[cell] == OFF_BOARD:
            return _off_board(cell)
        if cell in START_CELLS:
            return IllegalMoveError("start_symbol", "{cell} is a start symbol.", cell=name)
        return IllegalMoveError("cell_taken", "{cell} is already covered.", cell=name)
    return IllegalMoveError(*_REFUSALS[violation])


def _off_board(cell: int) -> IllegalMoveError:
    return IllegalMoveError("off_board", "{cell} is not on this board.", cell=cell_name(cell))


def _cell(name: str) -> int:
    if name not in CELL_NAMED:
        raise NotationError(
            "not_a_cell",
            '"{cell}" is not a cell. A cell is a letter from a to o and a number from 1 to 15.',
            cell=name,
        )
    return CELL_NAMED[name]


def read_kind(first: str, second: str) -> int:
    return int(KIND_OF_FACE[read_colour(first) << 3 | read_colour(second)])


def read_colour(letter: str) -> int:
    if letter.upper() not in set(COLOUR_LETTERS):
        raise NotationError(
            "not_a_colour",
            '"{colour}" is not a colour. Choose from {known}.',
            colour=letter.upper(),
            known=", ".join(COLOUR_LETTERS),
        )
    return COLOUR_LETTERS.index(letter.upper())
