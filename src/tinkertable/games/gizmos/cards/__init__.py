"""Cards and card sets, and the files that designers keep them in."""

from tinkertable.games.gizmos.cards.model import Bonus, Card, Production, Step

__all__ = [
    "Bonus",
    "Card",
    "Production",
    "Step",
]  # Pickles of the first release look for them here.
