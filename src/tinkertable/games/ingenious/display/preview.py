"""What a move of Ingenious would score, line by line."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tinkertable.base.text import counted, listed
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of
from tinkertable.core.snapshot import variant_of
from tinkertable.games.ingenious.display.position import structs_of
from tinkertable.games.ingenious.rules.board import CELL_NAMES, DIRECTIONS
from tinkertable.games.ingenious.rules.legality import check_event
from tinkertable.games.ingenious.rules.notation import halves_of
from tinkertable.games.ingenious.rules.scoring import earns_bonus, line_length, moved_marker
from tinkertable.games.ingenious.rules.state import HasBoard
from tinkertable.games.ingenious.rules.tiles import COLOUR_LETTERS, COLOUR_NAMES, KEEP, PASS, SWAP
from tinkertable.jit.structs import Ints

_WITHOUT_A_TILE = {SWAP: "draws a new rack", KEEP: "keeps the rack", PASS: "has no place to score"}


@dataclass(frozen=True, slots=True)
class Half:
    cell: str
    colour: str
    lines: tuple[tuple[str, ...], ...]  # the cells that count, nearest first
    points: int  # before any cap


@dataclass(frozen=True, slots=True)
class Preview:
    move: str
    halves: tuple[Half, ...]  # none, unless the move places a tile
    gains: Mapping[str, int]  # how far each marker that moves would move, after any cap
    bonuses: int  # bonus placements earned
    summary: str

    @classmethod
    def of(cls, view: View, move: Move | str) -> "Preview":
        state, rules = structs_of(view)
        markers = state.markers[rules.team[require_turn(view)]]
        event = event_of(variant_of(view), move)
        if violation := check_event(state, rules, event):
            raise variant_of(view).error_for(violation, state, event)
        text = variant_of(view).write(event)
        if event in _WITHOUT_A_TILE:
            return cls(text, (), {}, 0, _WITHOUT_A_TILE[event])
        placed, board = halves_of(event), _Board(np.asarray(state.board).tolist())
        halves = tuple(half_on(board, cell, colour) for colour, cell in placed)
        gains, bonuses, words = {}, 0, []
        for colour in sorted({colour for colour, _ in placed}):
            before, letter = int(markers[colour]), COLOUR_LETTERS[colour]
            points = sum(half.points for half in halves if half.colour == letter)
            after = int(moved_marker(rules, before, points))
            bonuses += bool(earns_bonus(rules, before, after))
            if after > before:
                gains[letter] = after - before
                words.append(f"{after - before} {COLOUR_NAMES[colour]}")
        summary = f"scores {listed(words, 'and') if words else 'nothing'}"
        if bonuses:
            summary += f", and earns {counted(bonuses, 'bonus placement')}"
        return cls(text, halves, gains, bonuses, summary)

    def __str__(self) -> str:
        return self.summary


@dataclass(slots=True)
class _Board:
    board: Ints  # a list, which Python reads far faster than a struct


def half_on(state: HasBoard, cell: int, colour: int) -> Half:
    """Give the lines that one colour would score on a free cell."""
    lines = [
        tuple([CELL_NAMES[at] for at in range(cell + step, cell + step * (length + 1), step)])
        for step in DIRECTIONS
        if (length := line_length(state, cell, step, colour))
    ]
    return Half(CELL_NAMES[cell], COLOUR_LETTERS[colour], tuple(lines), sum(map(len, lines)))
