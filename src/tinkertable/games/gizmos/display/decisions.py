"""The runs of moves that a player sees as one choice: the parts to return, or those to pick."""

from tinkertable.core.game import View
from tinkertable.games.gizmos.display.position import decision, structs_of


def length(view: View) -> int:
    phase, amount = decision(structs_of(view)[0], view.is_over)
    return amount if phase in ("discard", "pick") else 1


def order_matters(view: View) -> bool:
    """A pick sets off its chain at once, and so may leave no room for the next one's."""
    return decision(structs_of(view)[0], view.is_over)[0] != "discard"
