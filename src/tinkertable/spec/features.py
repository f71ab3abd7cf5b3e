"""How a network sees a game: the sheet that a game fills in, and the hooks that do it.

A position is its teams. Each has some *facts* of its own, and some *items* that are alike in kind
and have no order, such as colours or cards. Every figure is a whole number that fits a byte.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from tinkertable.jit.decorators import Hooks, inlined
from tinkertable.jit.structs import Grid, Ints
from tinkertable.spec.hooks import MAX_PLAYERS, BaseRules, BaseState, MoveBuffer

TEAM_FEATURES = 48
MAX_ITEMS = 16  # for one team
ITEM_FEATURES = 32  # of one item
PRESENT = 0  # the trait that is 0 in a row with no item
MAX_CANDIDATES = 320  # moves in a shortlist


class BaseFeatures:
    """A game adds fields for what it remembers, to spare work. They never change a figure."""

    items: Annotated[Grid, f"({MAX_PLAYERS * MAX_ITEMS},{ITEM_FEATURES})i1"]
    teams: Annotated[Grid, f"({MAX_PLAYERS},{TEAM_FEATURES})i1"]
    item_count: Annotated[int, "i8"]  # how many rows of items each team uses


@inlined
def set_feature(row: Ints, at: int, figure: int) -> None:
    row[at] = max(min(figure, 127), -127)


def write_features(state: BaseState, rules: BaseRules, seat: int, features: BaseFeatures) -> None:
    """Fill a sheet with what a seat knows of a state that its move has just made."""
    raise NotImplementedError


def list_candidates(
    state: BaseState, rules: BaseRules, features: BaseFeatures, buffer: MoveBuffer, width: int
) -> int:
    """List and count the moves that deserve a look: about `width`, if there are far more."""
    raise NotImplementedError


@inlined
def skip_chance(state: BaseState, rules: BaseRules) -> None:
    """Carry a state past chance, unseen, if that could end the game or tell the network more."""


@inlined
def is_endgame(state: BaseState, rules: BaseRules) -> bool:
    """Say whether so little is left that every line might be played out, given all secrets."""
    return False


@dataclass(frozen=True)
class NetworkSpec:
    features_struct: type[BaseFeatures]
    item_count: int
    weights: Path
    write_features: Callable[..., None]
    list_candidates: Callable[..., int]
    skip_chance: Callable[..., None] = skip_chance
    is_endgame: Callable[..., bool] = is_endgame

    @property
    def hooks(self) -> Hooks:
        return (
            (write_features, self.write_features),
            (list_candidates, self.list_candidates),
            (skip_chance, self.skip_chance),
            (is_endgame, self.is_endgame),
        )
