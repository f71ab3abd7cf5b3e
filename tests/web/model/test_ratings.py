"""Simulated players of known strength are rated within their stated uncertainty."""

import itertools

import pytest

from benchmarks.ratings import SCENARIOS, simulate
from tests.games.parts import WITH_BOARD
from tinkertable.bots.builtin import LEVELS
from tinkertable.web.model.ratings import Rating, anchors, rate, suggested_level


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_truth_is_within_two_deviations_nineteen_times_in_twenty(scenario):
    for games, found in simulate("ingenious", scenario, players=100, counts=(5, 40)).items():
        assert found.covered >= 0.9, games
        assert found.error > found.deviation / 2  # Nor is the uncertainty much overstated.
    assert found.deviation < 110


@pytest.mark.parametrize("game", WITH_BOARD)
def test_every_level_has_an_anchor_above_the_last_and_is_suggested_near_it(game):
    levels = anchors(game)
    assert tuple(levels) == LEVELS
    assert all(one.value < other.value for one, other in itertools.pairwise(levels.values()))
    assert (
        tuple(suggested_level(game, Rating(each.value, 20)) for each in levels.values()) == LEVELS
    )


def test_a_draw_brings_two_ratings_closer():
    low, high = rate([Rating(1200, 100), Rating(1800, 100)], [0, 1], [1, 1])
    assert 1200 < low.value < high.value < 1800


def test_partners_rise_together():
    after = rate([Rating()] * 4, [0, 1, 0, 1], [3, 1, 3, 1])
    assert [each.value > Rating().value for each in after] == [False, True, False, True]
