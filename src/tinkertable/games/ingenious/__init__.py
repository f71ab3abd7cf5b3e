"""Ingenious. `Position.of(view)` reads a view, and `Preview.of(view, move)` a move."""

from tinkertable.games.ingenious.display.position import Player, Position
from tinkertable.games.ingenious.display.preview import Half, Preview

__all__ = ["Half", "Player", "Position", "Preview"]
