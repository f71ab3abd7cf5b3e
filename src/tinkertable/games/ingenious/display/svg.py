"""Ingenious drawn as SVG, for notebooks and files."""

import math
from collections.abc import Iterator, Sequence

from tinkertable.base.text import counted
from tinkertable.core.game import View
from tinkertable.games.ingenious.display.position import Player, Position, latest_cells
from tinkertable.games.ingenious.rules.board import CELL_NAMED, START_CELLS, coordinates
from tinkertable.games.ingenious.rules.tiles import PAINT, SHAPES
from tinkertable.spec.svg import FAINT, INK, PAPER, document, label, polygon, shape

_SIZE = 21  # from a cell's centre to its corner
_ACROSS = _SIZE * math.sqrt(3)
_MARGIN = 20
_PANEL_WIDTH, _PLAYER_HEIGHT = 300, 104


def render_svg(view: View, names: Sequence[str]) -> str:
    position = Position.of(view)
    width = round((2 * position.radius + 1) * _ACROSS) + 2 * _MARGIN
    height = (3 * position.radius + 2) * _SIZE + 2 * _MARGIN
    parts = list(_board(view, position, width / 2, height / 2))
    top = (height - view.players * _PLAYER_HEIGHT) / 2 + 16
    for seat, (player, score) in enumerate(zip(position.players, view.scores, strict=True)):
        heading = f"{names[seat]}: {score}" + ("  (to move)" if seat == view.to_move else "")
        parts += _player(player, heading, width + 4, top + seat * _PLAYER_HEIGHT)
    return document(width + _PANEL_WIDTH, height, "Ingenious", parts)


def _hexagon(letter: str, x: float, y: float, size: float, outline: str = "none") -> str:
    face = polygon(x, y, [size] * 6, fill=PAINT[letter], stroke=outline, stroke_width=2)
    return face + shape(SHAPES[letter], x, y, size * 0.45, "#fff")


def _board(view: View, position: Position, left: float, top: float) -> Iterator[str]:
    latest = latest_cells(view)
    for name in (*position.free, *position.board):
        q, r = coordinates(CELL_NAMED[name])
        x, y = left + _ACROSS * (q + r / 2), top + 1.5 * _SIZE * r
        letter = position.board.get(name)
        if letter and CELL_NAMED[name] not in START_CELLS:
            yield _hexagon(letter, x, y, _SIZE - 1, INK if name in latest else "none")
            continue
        yield polygon(x, y, [_SIZE - 1] * 6, fill=PAPER)
        if letter:
            yield shape(SHAPES[letter], x, y, _SIZE * 0.55, PAINT[letter])
        else:
            yield label(x, y, name, 10, fill=FAINT, text_anchor="middle")


def _player(player: Player, heading: str, x: float, y: float) -> Iterator[str]:
    yield label(x, y, heading, 15, font_weight="bold")
    for at, (letter, marker) in enumerate(player.markers.items()):
        yield shape(SHAPES[letter], x + 9 + 47 * at, y + 27, 8, PAINT[letter])
        yield label(x + 21 + 47 * at, y + 27, str(marker))
    if player.rack is None:
        yield label(x, y + 56, counted(player.rack_size, "hidden tile"), fill=FAINT)
    for at, tile in enumerate(player.rack or ()):
        for half, letter in enumerate(tile):
            yield _hexagon(letter, x + 10 + 47 * at + 20 * half, y + 56, 12)
