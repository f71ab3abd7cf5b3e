"""Where a seat's cards are among its items, and the features that others are made from."""

from tinkertable.games.gizmos.cards.model import LEVELS
from tinkertable.games.gizmos.rules.state import ROW_LENGTH
from tinkertable.spec.features import MAX_ITEMS

ROW_PLACES = LEVELS * ROW_LENGTH  # The hand comes after these.
PLACES = MAX_ITEMS  # Cards in a hand past the seventh are only counted.

LEVEL, POINTS, PRICE, MISSING = 1, 2, 6, 7
PAYABLE, PAYABLE_SOON = 12, 13  # now, and after one action
CLOSES_LOOP, FREE_LEVEL = 16, 24
MOST_MISSING = 16
