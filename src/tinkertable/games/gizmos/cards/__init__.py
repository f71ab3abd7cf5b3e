"""Cards and card sets, and the files that designers keep them in."""

# Pickles of the first release look for these here.
from tinkertable.games.gizmos.cards.model import Bonus, Card, Production, Step

__all__ = ["Bonus", "Card", "Production", "Step"]
