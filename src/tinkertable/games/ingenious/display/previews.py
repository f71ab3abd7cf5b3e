"""What every legal move of Ingenious would score, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.core.game import View, require_turn, require_view
from tinkertable.core.moves import Move, event_array
from tinkertable.core.snapshot import states_of, variant_of
from tinkertable.games.ingenious.rules.apply import score_tile
from tinkertable.games.ingenious.rules.board import PAIRS, coordinates
from tinkertable.games.ingenious.rules.state import Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOURS, SWAP
from tinkertable.jit.decorators import entry
from tinkertable.jit.structs import Grid, Ints, clone, constant

# The columns of a move's row.
_GAINS, _MARKERS, _CELLS, _COLOURS, _BONUSES, _COLUMNS = 0, 6, 12, 16, 18, 19
_PAIR_COORDINATES: Grid = constant([coordinates(a) + coordinates(b) for a, b in PAIRS])


@dataclass(frozen=True, slots=True, eq=False)
class Previews:
    """Each array has a row for each of `moves`. Colours are numbered in the order RGBOYP."""

    moves: Sequence[Move]  # the view's legal moves
    gains: NDArray[np.int32]  # by colour: how far the marker would move, after any cap
    markers: NDArray[np.int32]  # by colour: where it would then stand
    bonuses: NDArray[np.int32]  # bonus placements earned
    colours: NDArray[np.int32]  # by half of the tile; -1, unless the move places one
    cells: NDArray[np.int32]  # by half: q and r, with h8 at (0, 0); 0 where `colours` is -1

    @classmethod
    def of(cls, view: View) -> "Previews":
        require_view(view, "ingenious")
        require_turn(view)
        moves, states = view.legal_moves(), states_of(view)
        table: Any = np.empty((len(moves), _COLUMNS), np.int32)
        fill_previews(states, variant_of(view).rules, clone(states), event_array(moves), table)
        return cls(
            moves=moves,
            gains=table[:, _GAINS:_MARKERS],
            markers=table[:, _MARKERS:_CELLS],
            bonuses=table[:, _BONUSES],
            colours=table[:, _COLOURS:_BONUSES],
            cells=table[:, _CELLS:_COLOURS].reshape(-1, 2, 2),
        )


@entry
def fill_previews(states: Any, all_rules: Any, spares: Any, moves: Ints, table: Grid) -> None:
    state: State = states[0]
    rules: Rules = all_rules[0]
    spare: State = spares[0]
    team = rules.team[state.seat]
    for at in range(len(moves)):
        places, pair, face = moves[at] < SWAP, moves[at] >> 6, moves[at] & 63
        spare.bonuses = 0
        if places:
            score_tile(spare, rules, pair, face)
        for colour in range(COLOURS):
            before, after = state.markers[team, colour], spare.markers[team, colour]
            table[at, _GAINS + colour], table[at, _MARKERS + colour] = after - before, after
            spare.markers[team, colour] = before
        for each in range(4):
            table[at, _CELLS + each] = _PAIR_COORDINATES[pair, each] if places else 0
        table[at, _COLOURS] = face >> 3 if places else -1
        table[at, _COLOURS + 1] = face & 7 if places else -1
        table[at, _BONUSES] = spare.bonuses
