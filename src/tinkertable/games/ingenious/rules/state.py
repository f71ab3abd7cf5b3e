"""The structs that the kernels work on."""

from typing import Annotated, Protocol

from tinkertable.games.ingenious.rules.board import GRID_CELLS, PAIR_WORDS
from tinkertable.games.ingenious.rules.tiles import KINDS
from tinkertable.jit.structs import Grid, Ints
from tinkertable.spec.hooks import BaseRules, BaseState

# Phases. The first three place a tile, and in the last three chance draws.
FIRST_TILE, SECOND_TILE, BONUS_TILE, SWAP_OFFER, DEALING, REFILLING, SWAPPING = range(7)
LOWEST, TOTAL, HIGHEST = range(3)


class HasBoard(Protocol):
    board: Ints


class Public(BaseState):
    """What everyone knows."""

    phase: Annotated[int, "i8"]
    pairs: Annotated[Ints, f"{PAIR_WORDS}i8"]  # the set of pairs whose cells are both free
    last_pair: Annotated[int, "i8"]
    bonuses: Annotated[int, "i8"]  # placements that this turn has earned and not yet made
    passes: Annotated[int, "i8"]  # in a row
    opened: Annotated[int, "i8"]  # the seats that have placed a tile, as bits
    lone_symbols: Annotated[int, "i8"]  # the start symbols that no tile neighbours
    rack_size: Annotated[Ints, "4i8"]
    # What the course of play has given away, as sets of colours. From the last event alone:
    just_lacked: Annotated[int, "i8"]
    just_showed: Annotated[int, "i8"]
    # And by seat: so many tiles lack all of these colours; some tile shows one of those.
    lacking: Annotated[Ints, "4i8"]
    lacks: Annotated[Ints, "4i8"]
    shows: Annotated[Ints, "4i8"]
    markers: Annotated[Grid, "(4,6)i2"]  # by team
    board: Annotated[Ints, f"{GRID_CELLS}i1"]
    swapped: Annotated[Ints, f"{KINDS}i1"]  # a shown rack, until its successor is drawn


class State(Public):
    """In a view, a hidden rack is empty here, and its tiles are counted with the bag."""

    faces: Annotated[Ints, "4i8"]  # the faces that each rack can show
    racks: Annotated[Grid, f"(4,{KINDS})i1"]
    bag: Annotated[Ints, f"{KINDS}i1"]


class Rules(BaseRules):
    published: Annotated[bool, "?"]
    must_score: Annotated[bool, "?"]
    two_tiles: Annotated[bool, "?"]
    has_bonuses: Annotated[bool, "?"]
    has_swaps: Annotated[bool, "?"]
    winner: Annotated[int, "i8"]
    full_rack: Annotated[int, "i8"]
    first_stop: Annotated[int, "i8"]
    track_end: Annotated[int, "i8"]
    pairs: Annotated[Ints, f"{PAIR_WORDS}i8"]  # at the start
    board: Annotated[Ints, f"{GRID_CELLS}i1"]
