"""Figures with confidence intervals, worked out from a batch's totals."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import special

from tinkertable.spec.statistics import Aim

Sums = NDArray[np.float64]  # one row of totals
Span = tuple[float, float]
Status = Literal["met", "missed", "unsure"]

DOUBT = 0.05  # how often an interval misses the truth


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float  # the standard error
    games: int  # that bear on it
    is_share: bool = False
    fixed: Span | None = None  # the interval of a figure that has no standard error

    def interval(self, doubt: float = DOUBT) -> Span:
        if self.fixed:
            return self.fixed
        if self.is_share:
            return self._share_interval(doubt)
        reach = self.error * float(special.stdtrit(self.games - 1, 1 - doubt / 2))
        return self.value - reach, self.value + reach

    def _share_interval(self, doubt: float) -> Span:
        """Give Clopper and Pearson's interval for as many coin tosses as would be this precise.

        Unlike a symmetric one, it holds for rare events, and for those that never happened.
        """
        variance = self.value * (1 - self.value)
        tosses = variance / self.error**2 if variance > 0 and self.error > 0 else self.games
        heads, tails = tosses * self.value, tosses * (1 - self.value)
        low = special.betaincinv(heads, tails + 1, doubt / 2) if heads > 0 else 0.0
        high = special.betaincinv(heads + 1, tails, 1 - doubt / 2) if tails > 0 else 1.0
        return float(low), float(high)

    def status(self, aim: Aim, doubt: float = DOUBT) -> Status:
        nearest, furthest = distance_span(self.interval(doubt), aim)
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
    scatter = xx - 2 * value * xy + value * value * yy
    # Where every game gave the same, what is left of the subtraction is only rounding.
    scatter = scatter * counted / max(counted - 1, 1) if scatter > 1e-12 * xx else 0.0
    return Estimate(value, math.sqrt(scatter) / y, games, is_share)


def proportion(count: float, games: int) -> Estimate:
    share = float(count) / games
    return Estimate(share, math.sqrt(share * (1 - share) / games), games, is_share=True)


def quantile(counts: NDArray[np.float64], share: float) -> Estimate:
    """Read a quantile off a histogram, with the interval between two order statistics."""
    running = np.cumsum(counts)
    games = int(running[-1])
    reach = float(special.ndtri(1 - DOUBT / 2)) * math.sqrt(games * share * (1 - share))
    places = np.clip(games * share + np.array([0, -reach, reach + 1]), 1, games)
    value, low, high = map(float, np.searchsorted(running, places))
    return Estimate(value, 0.0, games, fixed=(low, high))


def distance(value: float, aim: Aim) -> float:
    """Say how far outside an aim a value lies."""
    short = 0.0 if aim.least is None else aim.least - value
    over = 0.0 if aim.most is None else value - aim.most
    return max(short, over, 0.0)


def distance_span(span: Span, aim: Aim) -> Span:
    """Give the least and the most that the values of an interval lie outside an aim."""
    low, high = span
    edges = [min(max(edge, low), high) for edge in (aim.least, aim.most) if edge is not None]
    distances = [distance(value, aim) for value in (low, high, *edges)]
    return min(distances), max(distances)


def difference(first: float, first_span: Span, second: float, second_span: Span) -> Span:
    """Give an interval for the second less the first, from theirs, which may be lopsided."""
    gap = second - first
    below = math.hypot(second - second_span[0], first_span[1] - first)
    above = math.hypot(second_span[1] - second, first - first_span[0])
    return gap - below, gap + above
