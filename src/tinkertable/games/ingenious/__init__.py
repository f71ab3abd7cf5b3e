"""Ingenious. `Position` reads a view, `Preview` one move, and `Previews` all that are legal."""

from tinkertable.games.ingenious.display.position import Player, Position
from tinkertable.games.ingenious.display.preview import Half, Preview
from tinkertable.games.ingenious.display.previews import Previews

__all__ = ["Half", "Player", "Position", "Preview", "Previews"]
