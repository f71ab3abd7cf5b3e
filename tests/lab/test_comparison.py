"""Verdicts on two configs."""

import itertools

import pytest

from tests.games.gizmos.scenes import card
from tests.lab import cases
from tinkertable.lab import comparison
from tinkertable.lab.comparison import compare, comparison_findings, play_both

NAMES = ("old", "new")


def compared(games, a, b):
    return compare(NAMES, [cases.study(games, **a), cases.study(games, **b)])


def test_even_start_is_better_balanced():
    assert compared(600, {}, {"start": "even"}).verdict == "b"


def test_broken_card_is_named_and_loses_the_verdict():
    broken = cases.standard_with(phoenix=cases.FREE, pump={"name": "Only renamed"})
    comparison = compared(1500, {"start": "even"}, {"start": "even", "cards": broken})
    assert [change.component.id for change in comparison.changes] == ["phoenix"]
    assert comparison.verdict == "a"
    assert (
        comparison_findings(comparison)[0].headline == "Wind-up Phoenix, lift in points: B is worse"
    )


def test_broken_card_that_only_one_side_has_counts_against_it():
    more = [*cases.standard_with(), card("gift", 3, bonus="9")]
    comparison = compared(1000, {"start": "even", "cards": more}, {"start": "even"})
    assert [(change.a.id, change.b) for change in comparison.changes] == [("gift", None)]
    assert comparison.verdict == "b"


def test_broken_inventor_gets_no_credit_for_drowning_the_seats_advantage():
    comparison = compared(1500, {}, {"cards": cases.standard_with(dreamer={"bonus": "30"})})
    assert all(pair.differs for pair in comparison.pairs if pair.topic == "seats")
    assert comparison.verdict == "a"


def test_gain_on_one_count_and_loss_on_another_is_mixed():
    broken = cases.standard_with(ladle=cases.UNBUILDABLE)
    assert compared(600, {}, {"start": "even", "cards": broken}).verdict == "mixed"


@pytest.mark.full
def test_sides_that_are_alike_are_too_close_to_call_19_times_in_20():
    studies = [cases.study(100, seed=seed, target=6) for seed in range(120)]
    verdicts = [compare(NAMES, studies[at : at + 2]).verdict for at in range(0, 120, 2)]
    assert verdicts.count("too close") >= 57


def test_clock_stops_play_and_the_count_repeats_it(monkeypatch):
    configs = [cases.config(), cases.config(start="even")]
    monkeypatch.setattr(comparison.time, "monotonic", itertools.count().__next__)
    timed = play_both(configs, 10**6, 6, 1, lambda done: None)
    games = timed[0].tally.games
    assert 20 < games == timed[1].tally.games < 1000
    counted = play_both(configs, games, None, 2, lambda done: None)
    assert all(
        (a.tally.specific == b.tally.specific).all() for a, b in zip(timed, counted, strict=True)
    )
