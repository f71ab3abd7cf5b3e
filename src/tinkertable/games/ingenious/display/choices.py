"""What a table shows around a move: all that may be done, and what one move does in public."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from tinkertable.core.dry_run import try_moves
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of
from tinkertable.core.snapshot import states_of, variant_of
from tinkertable.games.ingenious.display.position import Phase, phase_of, structs_of
from tinkertable.games.ingenious.display.preview import Half, Preview
from tinkertable.games.ingenious.rules.board import (
    CELL_NAMES,
    CELLS,
    DIRECTIONS,
    FREE,
    GRID_CELLS,
    PAIR_CELLS,
    PAIRS,
    cell_name,
)
from tinkertable.games.ingenious.rules.legality import allowed_faces, colours_beside, rack_shows
from tinkertable.games.ingenious.rules.options import ENDLESS_TRACK
from tinkertable.games.ingenious.rules.scoring import earns_bonus, line_length, next_stop
from tinkertable.games.ingenious.rules.state import (
    BONUS_TILE,
    FIRST_TILE,
    SECOND_TILE,
    SWAP_OFFER,
    Rules,
    State,
)
from tinkertable.games.ingenious.rules.tiles import COLOUR_LETTERS, COLOURS
from tinkertable.jit.bits import has
from tinkertable.jit.decorators import entry, kernel
from tinkertable.jit.structs import Grid, Ints, Structs, new_structs
from tinkertable.spec.referee import NOBODY

_MAX_PAIRS, _MAX_LINES = len(PAIRS), len(CELLS) * len(DIRECTIONS)
_PAIR_NAMES = np.array([" ".join(map(cell_name, pair)) for pair in PAIRS], object)
_LETTERS_IN = [
    "".join(letter for colour, letter in enumerate(COLOUR_LETTERS) if colours >> colour & 1)
    for colours in range(1 << COLOURS)
]


@dataclass(frozen=True, slots=True)
class Choices:
    """Thousands of placements in a few hundred short texts.

    A tile from the rack may go either way round on any of `pairs`. If there are `needs`, one of
    its halves must also land on a cell that lists its colour. Each half scores the `lines` that
    start on its cell in its colour, and one tile moves a marker by its `room` at most.
    """

    answers: tuple[str, ...]  # the moves that place no tile; if there are any, there is no other
    pairs: tuple[str, ...]  # such as "h4 h5"
    needs: Mapping[str, str] | None  # such as {"h4": "RG"}
    lines: tuple[str, ...]  # in the rack's colours: "R h5 h3 2" counts 2 from h5, as far as h3
    room: Mapping[str, int] | None  # by colour letter, or None on a track without an end
    bonus: str  # the colours that earn a bonus placement by using up their room

    @classmethod
    def of(cls, view: View) -> "Choices":
        state, rules = structs_of(view)
        require_turn(view)
        if state.phase == SWAP_OFFER:
            return cls(("swap", "keep"), (), None, (), None, "")
        buffers: Any = new_structs(ChoiceBuffer)
        pair_count, line_count, bonus = find_choices(
            states_of(view), variant_of(view).rules, buffers
        )
        if pair_count == 0:
            return cls(("pass",), (), None, (), None, "")
        room = dict(zip(COLOUR_LETTERS, buffers["room"][0].tolist(), strict=True))
        return cls(
            answers=(),
            pairs=tuple(_PAIR_NAMES[buffers["pairs"][0, :pair_count]].tolist()),
            needs=_by_cell(buffers["needs"][0].tolist()) if rules.must_score else None,
            lines=tuple(map(_line_text, *buffers["lines"][0, :line_count].T.tolist())),
            room=None if rules.track_end == ENDLESS_TRACK else room,
            bonus=_LETTERS_IN[bonus],
        )


@dataclass(frozen=True, slots=True)
class Effects:
    """All of this is seen by everyone, or follows from what is."""

    phase: Phase  # what the move answered
    halves: tuple[Half, ...]  # none, unless the move places a tile
    gains: Mapping[str, int]  # how far each marker that moves does move, after any cap
    bonuses: int  # bonus placements earned
    lapsed: tuple[Phase, ...]  # "second" and "bonus", if one was due next and cannot be placed

    @classmethod
    def of(cls, view: View, move: Move | str) -> "Effects":
        preview = Preview.of(view, move)
        lapsed = _lapsed(view, move, preview.bonuses) if preview.halves else ()
        return cls(phase_of(view), preview.halves, preview.gains, preview.bonuses, lapsed)


class ChoiceBuffer:
    pairs: Annotated[Ints, f"{_MAX_PAIRS}i2"]
    needs: Annotated[Ints, f"{GRID_CELLS}i2"]  # by cell, a set of colours
    lines: Annotated[Grid, f"({_MAX_LINES},4)i2"]  # colour, cell, last cell, points
    room: Annotated[Ints, f"{COLOURS}i2"]


@entry
def find_choices(
    states: Any, all_rules: Any, buffers: Structs[ChoiceBuffer]
) -> tuple[int, int, int]:
    """Fill a buffer. Returns how many pairs and lines it has, and the colours with a bonus."""
    state, rules, found = states[0], all_rules[0], buffers[0]
    pair_count = find_pairs(state, rules, found)
    return pair_count, find_lines(state, found), find_room(state, rules, found)


@kernel
def find_pairs(state: State, rules: Rules, found: ChoiceBuffer) -> int:
    count = 0
    for pair in range(_MAX_PAIRS):
        if has(state.pairs, pair) and allowed_faces(state, rules, pair) & state.faces[state.seat]:
            found.pairs[count] = pair
            count += 1
            for half in range(2):
                cell = PAIR_CELLS[pair, half]
                found.needs[cell] = colours_beside(state, cell)
    return count


@kernel
def find_lines(state: State, found: ChoiceBuffer) -> int:
    """List the lines from the cells of the pairs that have been found."""
    count = 0
    for cell in range(GRID_CELLS):
        if found.needs[cell] == 0:
            continue
        for step in DIRECTIONS:
            colour = int(state.board[cell + step])
            if colour < FREE and rack_shows(state, state.seat, 1 << colour):
                points = line_length(state, cell, step, colour)
                found.lines[count, 0] = colour
                found.lines[count, 1] = cell
                found.lines[count, 2] = cell + step * points
                found.lines[count, 3] = points
                count += 1
    return count


@kernel
def find_room(state: State, rules: Rules, found: ChoiceBuffer) -> int:
    bonus = 0
    for colour in range(COLOURS):
        marker = int(state.markers[rules.team[state.seat], colour])
        stop = next_stop(rules, marker)
        found.room[colour] = stop - marker
        bonus |= int(earns_bonus(rules, marker, stop)) << colour
    return bonus


@functools.cache
def _line_text(colour: int, cell: int, last: int, points: int) -> str:
    return f"{COLOUR_LETTERS[colour]} {CELL_NAMES[cell]} {CELL_NAMES[last]} {points}"


def _by_cell(sets: list[int]) -> dict[str, str]:
    return {CELL_NAMES[cell]: _LETTERS_IN[colours] for cell, colours in enumerate(sets) if colours}


def _lapsed(view: View, placement: Move | str, earned: int) -> tuple[Phase, ...]:
    """Try a placement on a copy of the view, and name the further ones that it does without."""
    before, rules = structs_of(view)
    second_due = rules.two_tiles and before.phase == FIRST_TILE
    bonus_due = before.bonuses + earned > int(before.phase == BONUS_TILE)
    if not second_due and not bonus_due:
        return ()
    states, (seat,) = try_moves(view, [event_of(variant_of(view), placement)])
    if seat == NOBODY:
        return ()
    after: State = states[0]
    lapses: dict[Phase, bool] = {
        "second": second_due and after.phase != SECOND_TILE,
        "bonus": bonus_due and after.bonuses == 0,
    }
    return tuple(phase for phase, lapsed in lapses.items() if lapsed)
