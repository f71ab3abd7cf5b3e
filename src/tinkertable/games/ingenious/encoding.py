"""Ingenious for learning environments. docs/environments.md promises these numbers."""

from typing import Annotated, ClassVar, cast

import numpy as np

from tinkertable.games.ingenious.rules.board import (
    CELLS,
    PAIR_CELLS,
    PAIR_WORDS,
    PAIRS,
    RADIUS_FOR_PLAYERS,
    cell_at,
    ring,
)
from tinkertable.games.ingenious.rules.legality import (
    allowed_faces,
    is_restricted,
    must_open,
    must_pass,
)
from tinkertable.games.ingenious.rules.state import FIRST_TILE, SWAP_OFFER, Rules, State
from tinkertable.games.ingenious.rules.tiles import (
    COLOURS,
    COPIES,
    DRAW,
    FULL_RACK,
    KEEP,
    KINDS,
    PASS,
    SWAP,
)
from tinkertable.jit.bits import WORD, first_one, members
from tinkertable.jit.decorators import Bindings, inlined, kernel
from tinkertable.jit.memory import Bytes, copy_bytes, prefetch, wipe
from tinkertable.jit.structs import CACHE_LINE, Ints, constant, new_structs
from tinkertable.spec import encoding
from tinkertable.spec.encoding import MAX_ENTRY, BaseLayout, Encoding, Part, Scratch, seat_after
from tinkertable.spec.hooks import PLAYER
from tinkertable.spec.variant import Variant

_LAST_TILE = 7  # the plane after the six colours and the free cells
_OPENING = 4  # the phase after those of the state
_SWAP, _KEEP, _PASS = range(3)  # after the placements
_MAX_RUNS = 128
_COLUMN = cell_at(1, 0) - cell_at(0, 0)
_VECTOR = 128  # bytes that a compiled loop takes at a time

_CONTENTS: Ints = constant(range(_LAST_TILE), "i1")
_ZEROS: Ints = constant([0] * len(PAIRS), "i1")
_BITS_AS_BYTES: Ints = constant([byte >> bit & 1 for byte in range(256) for bit in range(8)], "i1")


class Layout(BaseLayout):
    phase: Annotated[int, "i8"]
    bonuses: Annotated[int, "i8"]
    passes: Annotated[int, "i8"]
    rack: Annotated[int, "i8"]
    unseen: Annotated[int, "i8"]
    markers: Annotated[int, "i8"]
    rack_sizes: Annotated[int, "i8"]
    opened: Annotated[int, "i8"]
    lacking: Annotated[int, "i8"]
    lacks: Annotated[int, "i8"]
    shows: Annotated[int, "i8"]
    board: Annotated[int, "i8"]

    side: Annotated[int, "i8"]  # of a plane of the board
    corner: Annotated[int, "i8"]  # the cell at which a plane starts
    pair_count: Annotated[int, "i8"]
    number: Annotated[Ints, f"{len(PAIRS)}u2"]  # of each pair, among those that can be covered
    # Those pairs in runs of up to eight bits of one word: the word, the first bit, its number.
    run_count: Annotated[int, "i8"]
    run_word: Annotated[Ints, f"{_MAX_RUNS}u2"]
    run_bit: Annotated[Ints, f"{_MAX_RUNS}u2"]
    run_number: Annotated[Ints, f"{_MAX_RUNS}u2"]


@inlined
def write_seat(view: State, rules: Rules, layout: Layout, seat: int, row: int, out: Bytes) -> None:
    out[layout.rack_sizes + row] = view.rack_size[seat]
    out[layout.opened + row] = view.opened >> seat & 1
    out[layout.lacking + row] = view.lacking[seat]
    lacks = view.lacks[seat] if view.lacking[seat] > 0 else 0
    for colour in range(COLOURS):
        at = row * COLOURS + colour
        out[layout.markers + at] = min(int(view.markers[rules.team[seat], colour]), MAX_ENTRY)
        out[layout.lacks + at] = lacks >> colour & 1
        out[layout.shows + at] = view.shows[seat] >> colour & 1


@inlined
def write_board(view: State, layout: Layout, square: Bytes, planes: Bytes) -> None:
    """Compare in whole vectors. What spills past the end of a plane, the next plane overwrites."""
    side = layout.side
    size = side * side
    for column in range(side):
        copy_bytes(square, column * side, view.board, layout.corner + column * _COLUMN, _COLUMN)
    for content in range(_LAST_TILE):
        plane = planes[content * size :]
        for at in range(size + _VECTOR - 1 & -_VECTOR):
            plane[at] = square[at] == _CONTENTS[content]
    plane = planes[_LAST_TILE * size :]
    wipe(plane)
    for half in range(2 * int(view.opened != 0)):
        cell = PAIR_CELLS[view.last_pair, half] - layout.corner
        plane[cell // _COLUMN * side + cell % _COLUMN] = 1


@kernel
def write_observation(
    view: State, rules: Rules, layout: Layout, scratch: Scratch, seat: int, out: Bytes
) -> None:
    if view.waiting == PLAYER:
        opening = view.phase == FIRST_TILE and must_open(view, rules)
        out[layout.phase + (_OPENING if opening else view.phase)] = 1
        out[layout.bonuses] = view.bonuses
    out[layout.passes] = view.passes
    rack, unseen = out[layout.rack :], out[layout.unseen :]
    for kind in range(KINDS):
        rack[kind] = view.racks[seat, kind]
        unseen[kind] = view.bag[kind]
    for row in range(rules.players):
        write_seat(view, rules, layout, seat_after(rules, seat, row), row, out)
    write_board(view, layout, scratch.row, out[layout.board :])


@inlined
def first_action(layout: Layout, face: int) -> int:
    """Find the row of actions that place one face."""
    return ((face >> 3) * COLOURS + (face & 7)) * layout.pair_count


@inlined
def prefetch_mask(layout: Layout, out: Bytes, marks: int) -> None:
    """A batch's masks outgrow the processor's cache, and it cannot foresee which rows we need."""
    while marks != 0:
        first = first_action(layout, first_one(marks))
        for at in range(first, first + layout.pair_count, CACHE_LINE):
            prefetch(out, at)
        prefetch(out, first + layout.pair_count - 1)
        marks &= marks - 1


@inlined
def fill_rows(layout: Layout, faces: int, row: Bytes | Ints, mask: Bytes) -> None:
    while faces != 0:
        copy_bytes(mask, first_action(layout, first_one(faces)), row, 0, layout.pair_count)
        faces &= faces - 1


@inlined
def mark_free_pairs(view: State, layout: Layout, row: Bytes) -> None:
    """Write eight at a time. What spills past the end of a run, the next run overwrites."""
    for run in range(layout.run_count):
        bits = view.pairs[layout.run_word[run]] >> int(layout.run_bit[run]) & 255
        copy_bytes(row, int(layout.run_number[run]), _BITS_AS_BYTES, 8 * bits, 8)


@inlined
def mark_allowed_placements(view: State, rules: Rules, layout: Layout, mask: Bytes) -> None:
    for at in range(PAIR_WORDS):
        pairs = view.pairs[at]
        while pairs != 0:
            pair = at * WORD + first_one(pairs)
            pairs &= pairs - 1
            faces = view.faces[view.seat] & allowed_faces(view, rules, pair)
            while faces != 0:
                mask[first_action(layout, first_one(faces)) + int(layout.number[pair])] = 1
                faces &= faces - 1


@kernel
def write_mask(
    view: State, rules: Rules, layout: Layout, scratch: Scratch, out: Bytes, marks: int
) -> int:
    """Go by rows, not by thousands of moves. The marks are the faces whose rows may have ones."""
    offered = view.phase == SWAP_OFFER
    passing = not offered and must_pass(view, rules)
    others = out[COLOURS * COLOURS * layout.pair_count :]
    others[_SWAP] = others[_KEEP] = int(offered)
    others[_PASS] = int(passing)
    faces = 0 if offered or passing else view.faces[view.seat]
    prefetch_mask(layout, out, faces & ~marks)
    whole_rows = 0 if is_restricted(view, rules) else faces
    fill_rows(layout, marks & ~whole_rows, _ZEROS, out)
    if whole_rows != 0:
        mark_free_pairs(view, layout, scratch.row)
        fill_rows(layout, whole_rows, scratch.row, out)
    elif faces != 0:
        mark_allowed_placements(view, rules, layout, out)
    return faces


class IngeniousEncoding(Encoding):
    hooks: ClassVar[Bindings] = {
        encoding.write_observation: write_observation,
        encoding.write_mask: write_mask,
        encoding.prefetch_mask: prefetch_mask,
    }

    def __init__(self, variant: Variant) -> None:
        players, rules = variant.players, cast(Rules, variant.rules[0])
        radius = RADIUS_FOR_PLAYERS[players]
        side = 2 * radius + 1
        layouts = new_structs(Layout)
        super().__init__(players, layouts, _parts(players, side))
        pairs = members(rules.pairs)
        layout = layouts[0]
        layout.rivals = sum(rules.team[seat] != rules.team[0] for seat in range(players))
        layout.side, layout.corner, layout.pair_count = side, cell_at(-radius, -radius), len(pairs)
        _number_pairs(layout, pairs)
        faces = [first << 3 | second for first in range(COLOURS) for second in range(COLOURS)]
        self.actions = [*(pair << 6 | face for face in faces for pair in pairs), SWAP, KEEP, PASS]
        self.outcomes = range(DRAW, DRAW + KINDS)
        # Each tile may bring a pass from all the others, a draw, and a swap with its draws.
        tiles = sum(ring(cell) <= radius for cell in CELLS) // 2
        self.max_moves = tiles * (players + 1) + players
        self.max_draws = tiles * (FULL_RACK + 1) + players * FULL_RACK
        self.max_score = int(rules.track_end) * (
            COLOURS if variant.values["winner"] == "total" else 1
        )

    def odds(self, state: State) -> dict[int, int]:
        return {kind: count for kind, count in enumerate(np.asarray(state.bag).tolist()) if count}


def _number_pairs(layout: Layout, pairs: list[int]) -> None:
    first = -WORD
    for number, pair in enumerate(pairs):
        layout.number[pair] = number
        if pair - first >= 8 or pair % WORD == 0 or pair != pairs[number - 1] + 1:
            first, run = pair, layout.run_count
            layout.run_word[run], layout.run_bit[run] = divmod(pair, WORD)
            layout.run_number[run] = number
            layout.run_count += 1


def _parts(players: int, side: int) -> dict[str, Part]:
    return {
        "phase": Part((_OPENING + 1,)),
        "bonuses": Part((1,), 2 * COLOURS),
        "passes": Part((1,), players),
        "rack": Part((KINDS,), FULL_RACK),
        "unseen": Part((KINDS,), int(np.asarray(COPIES).max())),
        "markers": Part((players, COLOURS), MAX_ENTRY),
        "rack_sizes": Part((players,), FULL_RACK),
        "opened": Part((players,)),
        "lacking": Part((players,), FULL_RACK),
        "lacks": Part((players, COLOURS)),
        "shows": Part((players, COLOURS)),
        "board": Part((_LAST_TILE + 1, side, side)),
    }
