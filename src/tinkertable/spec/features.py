"""How a network sees a game: the features that a game writes, and the hooks that do it.

A position is its teams. Each has features of its own, and some *items* that are alike in kind and
have no order, such as colours or cards. Every feature is a whole number that fits a byte.

The network of `master` also has a *policy*, which says what moves deserve a look. It gives each of
the mover's items, and the team, a weight for each of some *terms*. A game says what the terms of a
move are, and the move's rating is their weighted sum.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from tinkertable.jit.decorators import Hooks, generic, inlined, kernel
from tinkertable.jit.structs import Grid, Ints
from tinkertable.spec.hooks import MAX_PLAYERS, BaseRules, BaseState, MoveBuffer, list_moves

TEAM_FEATURES = 48
MAX_ITEMS = 16  # for one team
ITEM_FEATURES = 32  # of one item
EXTRA_FEATURES = 16  # of each team and item, which only some networks read
PRESENT = 0  # the feature that is 0 in a row with no item
MAX_CANDIDATES = 320  # moves that are evaluated in one position
TERMS = 16  # of a move, for each item
TEAM_TERMS = MAX_ITEMS * TERMS  # where those for the team come, after the items'


class BaseFeatures:
    """A game adds fields for what it remembers, to spare work. They never change a feature."""

    items: Annotated[Grid, f"({MAX_PLAYERS * MAX_ITEMS},{ITEM_FEATURES + EXTRA_FEATURES})i1"]
    teams: Annotated[Grid, f"({MAX_PLAYERS},{TEAM_FEATURES + EXTRA_FEATURES})i1"]
    item_count: Annotated[int, "i8"]  # how many rows of items each team uses
    extra: Annotated[int, "i8"]  # 0, or EXTRA_FEATURES: how many the network reads
    policy: Annotated[Ints, f"{TEAM_TERMS + TERMS}i2"]
    terms: Annotated[Ints, f"{TEAM_TERMS + TERMS}i1"]


@inlined
def set_feature(row: Ints, at: int, value: int) -> None:
    row[at] = max(min(value, 127), -127)


def write_features(state: BaseState, rules: BaseRules, seat: int, features: BaseFeatures) -> None:
    """Write what a seat knows of a state that its move has just made, or in which it is to move."""
    raise NotImplementedError


@inlined
def write_extra_features(
    state: BaseState, rules: BaseRules, seat: int, features: BaseFeatures
) -> None:
    """Add what only `master`'s network is told."""


@generic
def list_candidates(
    state: BaseState, rules: BaseRules, features: BaseFeatures, buffer: MoveBuffer, width: int
) -> int:
    """List and count the moves that deserve a look: about `width`, if there are far more."""
    return min(list_moves(state, rules, buffer.moves), MAX_CANDIDATES)


@kernel
def insert_sorted(buffer: MoveBuffer, count: int, width: int, move: int, rating: float) -> int:
    """Put a move in its place in a list that runs from the best, and give the new length."""
    at = min(count, width - 1)
    while at > 0 and buffer.ratings[at - 1] < rating:
        buffer.moves[at], buffer.ratings[at] = buffer.moves[at - 1], buffer.ratings[at - 1]
        at -= 1
    buffer.moves[at], buffer.ratings[at] = move, rating
    return min(count + 1, width)


@inlined
def write_terms(state: BaseState, rules: BaseRules, features: BaseFeatures, move: int) -> None:
    """Write a move's terms that are not 0. `list_by_policy` has been given the state."""


@generic
def rate_by_policy(state: BaseState, rules: BaseRules, features: BaseFeatures, move: int) -> int:
    for at in range(TEAM_TERMS + TERMS):
        features.terms[at] = 0
    write_terms(state, rules, features, move)
    rating = 0
    for at in range(TEAM_TERMS + TERMS):
        rating += int(features.policy[at]) * int(features.terms[at])
    return rating


@generic
def list_by_policy(
    state: BaseState, rules: BaseRules, features: BaseFeatures, buffer: MoveBuffer, width: int
) -> int:
    """List and count up to `width` moves, from the best rated. The features are this state's."""
    count = list_candidates(state, rules, features, buffer, MAX_CANDIDATES)
    for at in range(count):
        move = int(buffer.moves[at])
        insert_sorted(buffer, at, count, move, rate_by_policy(state, rules, features, move))
    return min(count, width)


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
    weights: Path  # of the levels below `master`
    hooks: Hooks  # for `write_features`, and any others of those above
    master_hooks: Hooks = ()  # for the extra features and the policy, which others do not compile
    extra: int = 0  # the extra features that those levels read; `master` reads them all

    @property
    def master_weights(self) -> Path:
        return self.weights.with_stem(f"{self.weights.stem}-master")
