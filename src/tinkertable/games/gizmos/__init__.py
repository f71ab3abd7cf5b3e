"""Gizmos. `Position.of(view)` reads a view, and `Preview.of(view, move)` a move."""

from tinkertable.games.gizmos.cards.files import load_cards
from tinkertable.games.gizmos.cards.model import Bonus, Card, Lasting, Production, Step, Trigger
from tinkertable.games.gizmos.display.position import Player, Position
from tinkertable.games.gizmos.display.preview import Firing, Preview

__all__ = [
    "Bonus",
    "Card",
    "Firing",
    "Lasting",
    "Player",
    "Position",
    "Preview",
    "Production",
    "Step",
    "Trigger",
    "load_cards",
]
