"""Gizmos. `Position` reads a view, `Preview` one move, and `Previews` all that are legal."""

from tinkertable.games.gizmos.cards.files import load_cards
from tinkertable.games.gizmos.cards.model import Bonus, Card, Lasting, Production, Step, Trigger
from tinkertable.games.gizmos.display.position import Player, Position
from tinkertable.games.gizmos.display.preview import Firing, Preview
from tinkertable.games.gizmos.display.previews import Previews

__all__ = [
    "Bonus",
    "Card",
    "Firing",
    "Lasting",
    "Player",
    "Position",
    "Preview",
    "Previews",
    "Production",
    "Step",
    "Trigger",
    "load_cards",
]
