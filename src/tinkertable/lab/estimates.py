"""Figures with confidence intervals, worked out from a batch's totals."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import special

from tinkertable.spec.statistics import Target

Sums = NDArray[np.float64]  # one row of totals
Interval = tuple[float, float]
Status = Literal["met", "missed", "unsure"]

ALPHA = 0.05  # how often an interval misses the truth


@dataclass(frozen=True)
class Estimate:
    value: float
    std_error: float
    games: int  # that bear on it
    is_share: bool = False
    fixed: Interval | None = None  # the interval of a figure that has no standard error

    def interval(self, alpha: float = ALPHA) -> Interval:
        if self.fixed:
            return self.fixed
        if self.is_share:
            return self._share_interval(alpha)
        half_width = self.std_error * float(special.stdtrit(self.games - 1, 1 - alpha / 2))
        return self.value - half_width, self.value + half_width

    def _share_interval(self, alpha: float) -> Interval:
        """Give Clopper and Pearson's interval at the effective sample size.

        Unlike a symmetric one, it holds for rare events, and for those that never happened.
        """
        variance = self.value * (1 - self.value)
        effective_n = (
            variance / self.std_error**2 if variance > 0 and self.std_error > 0 else self.games
        )
        successes, failures = effective_n * self.value, effective_n * (1 - self.value)
        low = special.betaincinv(successes, failures + 1, alpha / 2) if successes > 0 else 0.0
        high = special.betaincinv(successes + 1, failures, 1 - alpha / 2) if failures > 0 else 1.0
        return float(low), float(high)

    def status(self, target: Target, alpha: float = ALPHA) -> Status:
        nearest, furthest = distance_interval(self.interval(alpha), target)
        return "missed" if nearest > 0 else "met" if furthest == 0 else "unsure"


def ratio(sums: Sums, *, is_share: bool = False, games: int | None = None) -> Estimate | None:
    """Divide a row's sums, and find the error by the delta method, with a game as the unit.

    Fewer than two games give no estimate, since they give no interval.
    """
    x, y, xx, xy, yy, counted = map(float, sums)
    games = int(counted) if games is None else games
    if games < 2 or y <= 0:
        return None
    value = x / y
    residual_squares = xx - 2 * value * xy + value * value * yy
    # Where every game gave the same, what is left of the subtraction is only rounding.
    residual_squares = (
        residual_squares * counted / max(counted - 1, 1) if residual_squares > 1e-12 * xx else 0.0
    )
    return Estimate(value, math.sqrt(residual_squares) / y, games, is_share)


def share(sums: Sums) -> Estimate | None:
    return ratio(sums, is_share=True)


def proportion(count: float, games: int) -> Estimate:
    value = float(count) / games
    return Estimate(value, math.sqrt(value * (1 - value) / games), games, is_share=True)


def quantile(counts: NDArray[np.float64], level: float) -> Estimate:
    """Read a quantile off a histogram, with the interval between two order statistics."""
    running = np.cumsum(counts)
    games = int(running[-1])
    half_width = float(special.ndtri(1 - ALPHA / 2)) * math.sqrt(games * level * (1 - level))
    places = np.clip(games * level + np.array([0, -half_width, half_width + 1]), 1, games)
    value, low, high = map(float, np.searchsorted(running, places))
    return Estimate(value, 0.0, games, fixed=(low, high))


def distance(value: float, target: Target) -> float:
    """Say how far outside a target a value lies."""
    short = 0.0 if target.least is None else target.least - value
    over = 0.0 if target.most is None else value - target.most
    return max(short, over, 0.0)


def distance_interval(interval: Interval, target: Target) -> Interval:
    """Give the least and the most that the values of an interval lie outside a target."""
    low, high = interval
    edges = [min(max(edge, low), high) for edge in (target.least, target.most) if edge is not None]
    distances = [distance(value, target) for value in (low, high, *edges)]
    return min(distances), max(distances)


def difference(
    first: float, first_interval: Interval, second: float, second_interval: Interval
) -> Interval:
    """Give an interval for the second less the first, from theirs, which may be lopsided."""
    gap = second - first
    below = math.hypot(second - second_interval[0], first_interval[1] - first)
    above = math.hypot(second_interval[1] - second, first - first_interval[0])
    return gap - below, gap + above
