"""How a network sees a game: the features that a game writes, and the hooks that do it.

A position is its teams. Each has features of its own, and some *items* that are alike in kind and
have no order, such as colours or cards. Every feature is a whole number that fits a byte.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from tinkertable.jit.decorators import Hooks, generic, inlined
from tinkertable.jit.structs import Grid, Ints
from tinkertable.spec.hooks import MAX_PLAYERS, BaseRules, BaseState, MoveBuffer, list_moves

TEAM_FEATURES = 48
MAX_ITEMS = 16  # for one team
ITEM_FEATURES = 32  # of one item
EXTRA_FEATURES = 16  # of each team and item, which only some networks read
PRESENT = 0  # the feature that is 0 in a row with no item
MAX_CANDIDATES = 320  # moves that are evaluated in one position


class BaseFeatures:
    """A game adds fields for what it remembers, to spare work. They never change a feature."""

    items: Annotated[Grid, f"({MAX_PLAYERS * MAX_ITEMS},{ITEM_FEATURES + EXTRA_FEATURES})i1"]
    teams: Annotated[Grid, f"({MAX_PLAYERS},{TEAM_FEATURES + EXTRA_FEATURES})i1"]
    item_count: Annotated[int, "i8"]  # how many rows of items each team uses
    extra: Annotated[int, "i8"]  # 0, or EXTRA_FEATURES


@inlined
def set_feature(row: Ints, at: int, value: int) -> None:
    row[at] = max(min(value, 127), -127)


def write_features(state: BaseState, rules: BaseRules, seat: int, features: BaseFeatures) -> None:
    """Write what a seat knows of a state that its move has just made."""
    raise NotImplementedError


@generic
def list_candidates(
    state: BaseState, rules: BaseRules, features: BaseFeatures, buffer: MoveBuffer, width: int
) -> int:
    """List and count the moves that deserve a look: about `width`, if there are far more."""
    return min(list_moves(state, rules, buffer.moves), MAX_CANDIDATES)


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
    hooks: Hooks  # for `write_features`, and any others of those above
    extra: int = 0  # as in the features
