"""The test's error rate and the ratings' intervals hold, on simulated results with known odds."""

import math
from collections import Counter

import numpy as np
import pytest

from tinkertable.arena.outcomes import Forfeit, Outcome
from tinkertable.arena.ratings import estimate
from tinkertable.arena.schedule import Schedule
from tinkertable.arena.sequential import SequentialTest
from tinkertable.arena.standings import Standings


def verdicts(runs, rounds, shares, odds, error_rate=0.05, margin=0.02):
    rng, found = np.random.default_rng(1), Counter()
    for _ in range(runs):
        test = SequentialTest(error_rate, margin)
        for share in rng.choice(shares, rounds, p=odds).tolist():
            test.add(share)
            if test.verdict:
                break
        found[test.verdict] += 1
    return found


@pytest.mark.full
@pytest.mark.parametrize(
    ("shares", "odds"),
    [([0, 0.5, 1], [0.25, 0.5, 0.25]), ([0, 1], [0.5, 0.5]), ([0, 0.625], [0.2, 0.8])],
    ids=["coins", "sweeps", "skewed"],
)
@pytest.mark.parametrize("error_rate", [0.05, 0.3])
def test_equal_bots_are_called_different_no_more_than_stated(shares, odds, error_rate):
    runs, rounds = 400, 1000
    found = verdicts(runs, rounds, shares, odds, error_rate)
    assert found["stronger"] + found["weaker"] <= error_rate * runs
    if error_rate > 0.05:
        assert found["stronger"] + found["weaker"] > 0  # It is not safe by never answering.


def test_a_real_edge_is_found_in_its_direction():
    assert verdicts(50, 1000, [0, 0.5, 1], [0.16, 0.48, 0.36]) == {"stronger": 50}
    assert verdicts(50, 1000, [0, 0.5, 1], [0.36, 0.48, 0.16]) == {"weaker": 50}


def test_bots_are_even_only_within_the_margin():
    assert verdicts(50, 1000, [0, 0.5, 1], [0.25, 0.5, 0.25], margin=0.1)["even"] >= 45
    assert verdicts(100, 1000, [0, 0.5, 1], [0.16, 0.48, 0.36], margin=0.1)["even"] <= 5


def simulated(elo, teams, games, rng, echo):
    """Rank by the model that Elo assumes. With `echo`, a deal's games all end alike."""
    schedule = Schedule(len(elo), teams, teams)
    standings = Standings(schedule, games, None)
    for game in range(games):
        if not echo or game % schedule.games_per_deal == 0:
            form = np.array(elo) * math.log(10) / 400 + rng.gumbel(size=len(elo))
        bots = schedule.seats(game)
        ranks = tuple(1 + sum(form[other] > form[bot] for other in bots) for bot in bots)
        standings.add(Outcome(game + 1, bots, (0,) * teams, ranks, None))
    return standings


@pytest.mark.full
@pytest.mark.parametrize(
    ("elo", "teams", "echo"),
    [((0, 0), 2, False), ((100, -100), 2, True), ((200, 0, -50, -150), 4, False)],
)
def test_intervals_cover_the_true_rating(elo, teams, echo):
    rng, runs = np.random.default_rng(2), 200
    tables = (simulated(elo, teams, 80, rng, echo) for _ in range(runs))
    firsts = [standings.bot_stats("abcd"[: len(elo)], resamples=39)[0] for standings in tables]
    assert np.mean([bot.rating_low <= elo[0] <= bot.rating_high for bot in firsts]) >= 0.87
    spread = np.std([bot.rating for bot in firsts])
    assert np.mean([bot.rating_high - bot.rating_low for bot in firsts]) < 6 * spread


def stats_of(teams, bots, *endings):
    schedule = Schedule(bots, teams, teams)
    standings = Standings(schedule, len(endings), None)
    for game, (scores, ranks, forfeit) in reversed(list(enumerate(endings))):
        standings.add(Outcome(game + 1, schedule.seats(game), scores, ranks, forfeit))
    return standings.bot_stats("abc"[:bots])


def test_a_sweep_has_a_finite_rating_and_an_interval_with_width():
    a, b = stats_of(2, 2, *[((1, 0), (1, 2), None), ((0, 1), (2, 1), None)] * 10)
    assert (a.score, b.score, a.rating) == (1, 0, -b.rating)
    assert 0.7 < a.score_low < 0.95
    assert 0 < a.rating_low < a.rating < a.rating_high < 2000


def test_a_tie_is_half_a_point_and_a_split_win():
    bots = stats_of(3, 3, ((5, 5, 2), (1, 1, 3), None))
    assert [(bot.score, bot.wins, bot.mean_points) for bot in bots] == [
        (0.75, 0.5, 5),
        (0.75, 0.5, 5),
        (0, 0, 2),
    ]


def test_a_forfeit_loses_to_all_and_says_nothing_of_the_rest():
    bots = stats_of(3, 3, ((9, 0, 0), (3, 1, 1), Forfeit(0, "raised", "")))
    assert [(bot.score, bot.forfeits, bot.mean_points) for bot in bots] == [
        (0, 1, None),
        (1, 0, None),
        (1, 0, None),
    ]


def test_solo_games_are_compared_on_their_deal():
    lost = Forfeit(0, "raised", "")
    bots = stats_of(1, 3, ((4,), (1,), None), ((7,), (1,), None), ((9,), (1,), lost))
    assert [(bot.score, bot.wins) for bot in bots] == [(0.5, 0), (1, 1), (0, 0)]


def test_anchored_ratings_follow_from_the_scores_against_the_anchors():
    def deals(first, second, won, lost):
        return {(((first, second), 1), ((second, first), 0)): won} | {
            (((first, second), 0), ((second, first), 1)): lost
        }

    played = deals(0, 1, 7600, 2400) | deals(0, 2, 2400, 7600)  # 76% is a lead of 200.
    _, elo = estimate(played, 3, anchors={1: 1300, 2: 1700})
    assert elo.values == pytest.approx([1500, 1300, 1700], abs=0.5)
    assert 1485 < elo.lows[0] < 1497
    assert 1503 < elo.highs[0] < 1515
    assert elo.lows[1:] == pytest.approx(elo.highs[1:])
    _, elo = estimate(deals(0, 1, 7600, 2400), 2, anchors={1: 1000})
    assert elo.values == pytest.approx([1200, 1000], abs=0.5)
