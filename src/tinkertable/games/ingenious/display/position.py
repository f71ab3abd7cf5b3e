"""A view of Ingenious in the game's own terms."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Literal, cast

import numpy as np

from tinkertable.core.game import View, require_view
from tinkertable.core.snapshot import is_played_out, log_of, states_of, variant_of
from tinkertable.games.ingenious.rules.board import CELLS, FREE, RADIUS_FOR_PLAYERS, cell_name
from tinkertable.games.ingenious.rules.legality import must_open
from tinkertable.games.ingenious.rules.notation import halves_of
from tinkertable.games.ingenious.rules.options import ENDLESS_TRACK
from tinkertable.games.ingenious.rules.state import Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOUR_LETTERS, KIND_NAMES, SWAP
from tinkertable.jit.structs import dtype_of
from tinkertable.spec.referee import EVENT, SEAT

Phase = Literal["place", "opening", "second", "bonus", "swap", "over"]
_PHASES: tuple[Phase, ...] = ("place", "second", "bonus", "swap")
_CELLS = np.array(CELLS)
_CELL_NAMES = [cell_name(cell) for cell in CELLS]
_TILES = np.array(KIND_NAMES, object)
_LETTERS = np.array(list(COLOUR_LETTERS), object)


@dataclass(frozen=True, slots=True)
class Components:
    radii: list[int]
    start_symbols: Mapping[str, str]  # the colour letter by cell


@dataclass(frozen=True, slots=True)
class Player:
    markers: Mapping[str, int]  # by colour letter
    rack: tuple[str, ...] | None  # its known tiles, such as ("RG", "BB"), or None if it is hidden
    rack_size: int
    team: int  # the lowest seat that shares these markers


@dataclass(frozen=True, slots=True)
class Position:
    phase: Phase  # what the player to move has to decide
    radius: int
    board: Mapping[str, str]  # the colour letter on each covered cell and start symbol
    free: tuple[str, ...]  # the other cells in play
    players: tuple[Player, ...]
    bonuses: int  # bonus placements still to be made this turn
    track: int | None  # where markers end, if they do
    unseen: Mapping[str, int]  # the tiles in the bag or on hidden racks

    @classmethod
    def of(cls, view: View) -> "Position":
        state, rules = structs_of(view)
        board, free = _cells(np.asarray(state.board).tobytes())
        return cls(
            phase=phase_of(view),
            radius=RADIUS_FOR_PLAYERS[view.players],
            board=dict(board),
            free=free,
            players=tuple(_player(view, state, rules, seat) for seat in range(view.players)),
            bonuses=0 if view.is_over else int(state.bonuses),
            track=None if rules.track_end == ENDLESS_TRACK else int(rules.track_end),
            unseen=dict(zip(KIND_NAMES, np.asarray(state.bag).tolist(), strict=True)),
        )


@functools.lru_cache(maxsize=8)
def _cells(grid: bytes) -> tuple[dict[str, str], tuple[str, ...]]:
    """Name the covered cells and the free ones, once for all the seats that see a board."""
    cells = np.frombuffer(grid, dtype_of(State)["board"].base)[_CELLS]
    covered = cells < FREE
    letters = _LETTERS[cells[covered]].tolist()
    board = dict(zip(compress(_CELL_NAMES, covered.tobytes()), letters, strict=True))
    return board, tuple(compress(_CELL_NAMES, (cells == FREE).tobytes()))


def phase_of(view: View) -> Phase:
    state, rules = structs_of(view)
    phase = "over" if view.is_over else _PHASES[state.phase]
    return "opening" if phase == "place" and must_open(state, rules) else phase


def latest_cells(view: View) -> set[str]:
    """Name the cells that were covered since the mover last placed a tile."""
    cells: set[str] = set()
    turns, mover = 0, None
    for event, seat in reversed(log_of(view)[:, [EVENT, SEAT]].tolist()):
        if 0 <= event < SWAP:
            turns += seat != mover or view.players == 1
            mover = seat
            if turns > max(view.players - 1, 1):
                break
            cells.update(cell_name(cell) for _, cell in halves_of(event))
    return cells


def structs_of(view: View) -> tuple[State, Rules]:
    require_view(view, "ingenious")
    return cast(State, states_of(view)[0]), cast(Rules, variant_of(view).rules[0])


def _player(view: View, state: State, rules: Rules, seat: int) -> Player:
    team, rack = int(rules.team[seat]), None
    if seat == view.seat or is_played_out(view):
        rack = tuple(_TILES.repeat(np.asarray(state.racks[seat])).tolist())
    return Player(
        markers=dict(zip(COLOUR_LETTERS, np.asarray(state.markers[team]).tolist(), strict=True)),
        rack=rack,
        rack_size=int(state.rack_size[seat]),
        team=team,
    )
