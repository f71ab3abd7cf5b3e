"""Ingenious drawn with characters. Every colour has its letter and shape, so none is needed."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from rich.text import Text

from tinkertable.base.text import counted
from tinkertable.core.game import View
from tinkertable.core.moves import Move
from tinkertable.games.ingenious.display.position import Player, Position, latest_cells
from tinkertable.games.ingenious.display.preview import Preview
from tinkertable.games.ingenious.rules.board import CELL_NAMED, START_CELLS, cell_at, cell_name
from tinkertable.games.ingenious.rules.tiles import PAINT, SHAPES

_CELL_WIDTH = 4
_PROMPTS = {
    "place": "place a tile",
    "opening": "place your first tile beside a start symbol that has none yet",
    "second": "place a second tile, not beside the first",
    "bonus": "place a bonus tile",
    "swap": "your rack lacks your lowest colour: swap or keep",
}


def prompt(view: View) -> str:
    moves = view.legal_moves()
    if str(moves[0]) == "pass":
        return "no tile of yours can score: pass"
    phase = Position.of(view).phase
    return _PROMPTS[phase] + ("" if phase == "swap" else f', as in "{moves[len(moves) // 2]}"')


def render_text(view: View, names: Sequence[str], whole: bool, marked: Move | None) -> Text:
    position = Position.of(view)
    halves = Preview.of(view, marked).halves if marked else ()
    board = _board(view, position, {half.cell: half.colour for half in halves})
    width = (2 * position.radius + 1) * _CELL_WIDTH + 3
    lines = []
    for left, right in zip_longest(board, _panel(view, position, names)):
        line = left or Text()
        line.pad_right(width - line.cell_len)
        line.append(right or "")
        line.rstrip()
        lines.append(line)
    if marked:
        lines.append(Text.assemble((f"» {marked} «", "bold")))
    if whole:
        unseen = " ".join(f"{tile}×{count}" for tile, count in position.unseen.items() if count)
        lines += map(Text, ["", *textwrap.wrap(f"Tiles out of sight: {unseen}", 100)])
    return Text("\n").join(lines)


def _hexagon(letter: str, around: str = "") -> Text:
    ink = "#000000" if letter in "OY" else "#ffffff"
    text = f"{around[:1]}{SHAPES[letter]}{letter}{around[1:]}"
    return Text.assemble((text, f"bold {ink} on {PAINT[letter]}"))


def _board(view: View, position: Position, marked: Mapping[str, str]) -> list[Text]:
    """A free cell shows its name, a start symbol has round brackets, and a new tile square ones."""
    radius, latest = position.radius, latest_cells(view)
    lines = []
    for r in range(-radius, radius + 1):
        line = Text(" " * (abs(r) * _CELL_WIDTH // 2))
        for q in range(max(-radius, -radius - r), min(radius, radius - r) + 1):
            name = cell_name(cell_at(q, r))
            if name in marked:
                line.append(_hexagon(marked[name], "»«"))
            elif name in position.board:
                around = "()" if CELL_NAMED[name] in START_CELLS else "[]" * (name in latest)
                line.append(_hexagon(position.board[name], around or "  "))
            else:
                line.append(f" {name:<3}", "dim")
        lines += [line, Text()]
    return lines[:-1]


def _panel(view: View, position: Position, names: Sequence[str]) -> list[Text]:
    lines = [Text("  ") + Text("   ").join(map(_hexagon, SHAPES)), Text()]
    for seat, (player, score) in enumerate(zip(position.players, view.scores, strict=True)):
        head = Text.assemble("> " if seat == view.to_move else "  ", (names[seat], "bold"))
        head.truncate(20, overflow="ellipsis")
        head.append(f"  score {score}")
        markers = "".join(f"{marker:>4} " for marker in player.markers.values())
        lines += [head, Text(markers), Text("  ") + _rack(player)]
        if view.options["teams"]:
            lines.append(Text.assemble((f"  with {names[(seat + 2) % 4]}", "dim")))
        lines.append(Text())
    if position.track:
        lines.append(Text(f"  Markers end at {position.track}."))
    if position.bonuses:
        lines.append(Text(f"  {counted(position.bonuses, 'bonus placement')} to come."))
    return lines


def _rack(player: Player) -> Text:
    if player.rack is None:
        return Text.assemble((counted(player.rack_size, "hidden tile"), "dim"))
    known = [_hexagon(tile[0]) + _hexagon(tile[1]) for tile in player.rack]
    unknown = player.rack_size - len(known)
    return Text(" ").join(known + [Text.assemble((f"{unknown} unknown", "dim"))] * (unknown > 0))
