"""Intervals hold the truth as often as they claim to."""

import numpy as np
import pytest
from scipy import stats

from tinkertable.lab.estimates import (
    Estimate,
    difference,
    distance_interval,
    proportion,
    quantile,
    ratio,
)
from tinkertable.lab.figures import Figure
from tinkertable.spec.statistics import Target

TRIALS = 1000


def sums(x, y):
    return np.array([x.sum(), y.sum(), x @ x, x @ y, y @ y, np.count_nonzero(y)], float)


def coverage(truth, estimates):
    return np.mean([low <= truth <= high for low, high in (each.interval() for each in estimates)])


def test_mean_has_students_interval():
    x = np.random.default_rng(1).integers(0, 50, 30)
    expected = stats.ttest_1samp(x, 0).confidence_interval()
    assert ratio(sums(x, np.ones(30))).interval() == pytest.approx(tuple(expected))


@pytest.mark.parametrize("count", [0, 1, 17, 40])
def test_proportion_has_the_exact_binomial_interval(count):
    expected = stats.binomtest(count, 40).proportion_ci()
    assert proportion(count, 40).interval() == pytest.approx(tuple(expected))


def test_share_of_turns_allows_for_turns_of_one_game_being_alike():
    rng = np.random.default_rng(2)

    def trial():
        turns = rng.integers(20, 80, 200)
        return ratio(sums(rng.binomial(turns, rng.beta(1, 3, 200)), turns), is_share=True)

    assert 0.93 < coverage(0.25, (trial() for _ in range(TRIALS))) < 0.98


def test_quantile_is_covered():
    rng = np.random.default_rng(3)
    samples = (np.bincount(rng.integers(0, 1000, 300)) for _ in range(TRIALS))
    assert 0.93 < coverage(500, (quantile(counts, 0.5) for counts in samples)) < 0.98


def test_difference_is_covered():
    hits = []
    for counts in np.random.default_rng(4).binomial(200, (0.1, 0.3), (TRIALS, 2)):
        a, b = (proportion(count, 200) for count in counts)
        low, high = difference(a.value, a.interval(), b.value, b.interval())
        hits.append(low <= 0.2 <= high)
    assert 0.94 < np.mean(hits) < 0.99


def test_one_game_gives_no_estimate():
    assert ratio(sums(np.array([3]), np.array([1]))) is None


@pytest.mark.parametrize(("count", "status"), [(10, "missed"), (55, "unsure"), (90, "met")])
def test_target_is_judged_by_the_whole_interval(count, status):
    assert proportion(count, 1000).status(Target(least=0.05)) == status


def test_interval_across_a_target_may_be_no_distance_from_it():
    assert distance_interval((-1, 3), Target(0, 0)) == (0, 3)
    assert distance_interval((2, 3), Target(0, 1)) == (1, 2)


def test_figure_shows_only_the_digits_that_it_knows():
    assert str(Figure("", "share", proportion(30, 100))) == "30% (21 to 40)"
    assert str(Figure("", "share", proportion(30_000, 100_000))) == "30.0% (29.7 to 30.3)"
    assert str(Figure("", "lift", Estimate(-0.001, 0.05, 1000))) == "+0.00 (−0.10 to +0.10)"
