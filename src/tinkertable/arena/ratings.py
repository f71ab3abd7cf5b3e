"""Scores and Elo ratings, with intervals.

The ratings are the Bradley-Terry fit of `choix`, so the order of the games does not matter. The
intervals are a Bayesian bootstrap of whole deals, since the games of one deal share their luck.
"""

import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass

import choix
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from tinkertable.arena.pairwise import Points

Floats = NDArray[np.float64]

ALPHA = 0.05
RESAMPLES = 400
ELO = 400 / math.log(10)

_PRIOR = 0.5  # Each bot is given half a deal won and half a deal lost, so a sweep stays finite.
_MIN_PRIOR = 1e-4


@dataclass(frozen=True)
class Estimates:
    """For each bot, a value and the ends of its interval."""

    values: Floats
    lows: Floats
    highs: Floats


def estimate(
    deals: Mapping[Points, int],
    bots: int,
    resamples: int = RESAMPLES,
    anchors: Mapping[int, float] | None = None,
) -> tuple[Estimates, Estimates]:
    """Give scores and ratings, from how many deals ended in each way.

    Bots in `anchors` keep the ratings given there. Without any, the mean rating is 0.
    """
    fit = functools.partial(_fit_between, anchors) if anchors else _fit
    kinds = sorted(kind for kind in deals if kind)
    counts = np.array([deals[kind] for kind in kinds], float)
    rows = [(at, a * bots + b, won) for at, kind in enumerate(kinds) for (a, b), won in kind]
    table = np.array(rows, float).reshape(-1, 3)
    which, cells, points = table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2]

    def matrix(weights: Floats) -> Floats:
        summed = np.bincount(cells, weights[which] * points, bots * bots)
        return np.asarray(summed, float).reshape(bots, bots)

    # A deal has so many points for each pair that meets in it. The prior is shared among rivals.
    points_per_deal = 2 * float(points.mean()) if rows else 1
    prior = points_per_deal * (1 - np.eye(bots)) / (bots - 1)
    won = matrix(counts)
    strengths = fit(won + _PRIOR * prior, None)
    rng = np.random.default_rng(0)
    resampled = [
        matrix(rng.gamma(counts)) + (rng.gamma(_PRIOR, size=prior.shape) + _MIN_PRIOR) * prior
        for _ in range(resamples)
    ]
    return (
        _with_intervals(_shares(won), [_shares(each) for each in resampled]),
        _with_intervals(ELO * strengths, [ELO * fit(each, strengths) for each in resampled]),
    )


def _fit(won: Floats, guess: Floats | None) -> Floats:
    return np.asarray(choix.ilsr_pairwise_dense(won, 0, guess, max_iter=10_000, tol=1e-4))


def _fit_between(anchors: Mapping[int, float], won: Floats, guess: Floats | None) -> Floats:
    """Fit the same model with some strengths held, which `choix` cannot."""
    held = [anchors[bot] / ELO if bot in anchors else None for bot in range(len(won))]
    middle = np.mean([*anchors.values()]) / ELO
    start = [middle if each is None else each for each in held] if guess is None else guess

    def surprise(strengths: Floats) -> tuple[float, Floats]:
        leads = strengths[:, None] - strengths
        upsets = won * expit(-leads)
        return -(won * log_expit(leads)).sum(), upsets.sum(axis=0) - upsets.sum(axis=1)

    bounds = [(each, each) for each in held]
    return np.asarray(minimize(surprise, start, jac=True, bounds=bounds, tol=1e-10).x)


def _shares(won: Floats) -> Floats:
    own, comparisons = won.sum(axis=1), (won + won.T).sum(axis=1)
    shares = np.full(len(won), 0.5)
    np.divide(own, comparisons, out=shares, where=comparisons > 0)
    return shares


def _with_intervals(values: Floats, resamples: list[Floats]) -> Estimates:
    # This method leaves the stated share of new draws outside, however few there were.
    lows, highs = np.quantile(resamples, [ALPHA / 2, 1 - ALPHA / 2], axis=0, method="weibull")
    return Estimates(values, np.minimum(lows, values), np.maximum(highs, values))
