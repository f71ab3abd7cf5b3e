"""Puts what moves cost into words, and sums it up as an accuracy."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, get_args

from tinkertable.coach.hints import Hint

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
COSTLY = GRADES[2:]  # A smaller cost is within what the search itself gets wrong.

_LIMITS = (0.01, 0.02, 0.05, 0.10)  # the chances from which each grade after the first begins
_POINTS_IN_A_WIN = 10  # Alone, so many points weigh as much as a whole win.
_HALVING = 0.05  # A decision that costs this is half accurate.
_LEAST_WEIGHT = 0.05


def _as_chance(cost: float, best: Hint) -> float:
    return cost / _POINTS_IN_A_WIN if best.chance is None else cost


def grade_of(cost: float, best: Hint) -> Grade:
    return GRADES[bisect_right(_LIMITS, _as_chance(cost, best))]


def accuracy_of(decisions: Sequence[tuple[float, Hint]]) -> float | None:
    """Take each decision's cost and best move. In a decided game any move is as good as the best,
    so a decision counts by how open the game still was."""
    total = weights = 0.0
    for cost, best in decisions:
        chance = 0.5 if best.chance is None else best.chance
        weight = max(4 * chance * (1 - chance), _LEAST_WEIGHT)
        total += weight * 0.5 ** (_as_chance(cost, best) / _HALVING)
        weights += weight
    return total / weights if decisions else None
