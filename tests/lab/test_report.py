"""The lab finds what is planted, and raises no more false alarms than it says."""

import numpy as np
import pytest
from scipy import stats

from tests.games.gizmos.scenes import at_every_limit, card, inventors
from tests.lab import cases
from tinkertable.base.errors import OptionError
from tinkertable.core.registry import find_variant
from tinkertable.lab import exports, study
from tinkertable.lab.findings import report_findings
from tinkertable.lab.html.pages import report_page
from tinkertable.lab.report import FALSE_ALARM_RATE, make_report
from tinkertable.spec.variant import Variant


def problems(report):
    return [each.headline for each in report_findings(report) if each.tone == "problem"]


@pytest.mark.full
def test_three_planted_flaws_each_top_their_list():
    rows = cases.standard_with(
        phoenix=cases.FREE,
        ladle=cases.UNBUILDABLE,
        dreamer={"when_built": "choose 4"},
    )
    report = cases.report(5000, cards=rows, start="even")
    assert (report.cards[0].id, report.cards[0].flag) == ("phoenix", "strong")
    assert (report.roles[0].id, report.roles[0].flag) == ("dreamer", "strong")
    assert report.least_paid[0].id == "ladle"
    assert {each.id for each in report.outliers} == {"phoenix", "ladle"}
    for name in ("Wind-up Phoenix", "Long Ladle", "The Dreamer is too strong"):
        assert any(name in headline for headline in problems(report))


def test_free_card_too_small_to_have_a_lift_is_still_named():
    report = cases.report(2000, cards=cases.standard_with(top=cases.FREE))
    assert report.most_affordable[0].id == "top"
    assert "Humming Top is as good as free" in problems(report)


@pytest.mark.full
def test_huge_lift_does_not_make_the_rest_of_its_deck_look_weak():
    report = cases.report(3000, cards=cases.standard_with(phoenix=cases.FREE | {"bonus": "60"}))
    assert [each.id for each in report.outliers] == ["phoenix"]


@pytest.mark.full
@pytest.mark.parametrize("name", ["pump", "kiln", "sorter", "rocket"])
def test_free_card_of_any_level_has_the_greatest_lift(name):
    report = cases.report(20_000, cards=cases.standard_with(**{name: cases.FREE}))
    assert (report.cards[0].id, report.cards[0].flag) == (name, "strong")


@pytest.fixture(scope="module")
def flawless():
    """Reports on identical cards. Any lift counts, however small, so only chance is tested."""
    rows = cases.identical_cards()
    return [
        make_report(cases.study(150, cards=rows, seed=seed, target=10), min_lift=0)
        for seed in range(500)
    ]


@pytest.mark.full
def test_identical_cards_raise_no_more_false_alarms_than_stated(flawless):
    alarms = sum(any(each.flag for each in (*report.cards, *report.roles)) for report in flawless)
    assert stats.binomtest(alarms, len(flawless), FALSE_ALARM_RATE, "greater").pvalue > 0.05


@pytest.mark.full
@pytest.mark.parametrize("key", ["lift", "swing"])
def test_intervals_of_identical_cards_hold_zero_19_times_in_20(flawless, key):
    cards = [each for report in flawless for each in report.cards if key in each.figures]
    spans = np.array([each.figures[key].estimate.interval() for each in cards])
    assert len(spans) > 3000
    assert 0.935 < np.mean((spans[:, 0] <= 0) & (spans[:, 1] >= 0)) < 0.965


def test_lift_is_not_fooled_by_a_card_that_only_winners_can_afford():
    # The trophy scores what any level-1 card does, at a price that only the rich inventor pays.
    rows = [card(f"c{number}", 1, "RB") for number in range(30)]
    rows += [card("trophy", 1, "KKK"), *inventors(1, when_built="gain RBKKK", bonus="30")]
    rows += [{"id": "poor", "level": "inventor"}]
    report = cases.report(3000, cards=rows, start="even")
    trophy = next(each for each in report.cards if each.id == "trophy")
    assert trophy.figures["builder_wins"].value > 0.99
    assert abs(trophy.figures["swing"].value) < 0.01
    assert trophy.flag is None


def test_too_few_games_leave_the_findings_unsure():
    tones = {each.topic: each.tone for each in report_findings(cases.report(100, start="even"))}
    assert tones["cards"] == tones["roles"] == tones["seats"] == "unsure"


def test_rising_start_favours_the_last_seat():
    assert "The game favours seat 3" in problems(cases.report(300, players=4))


def test_strategy_that_wins_is_reported():
    rows = [card(f"c{number}", 1, "R", bonus="3") for number in range(40)]
    rows += [card(f"d{number}", 3, "RRRRBBBBGGGG") for number in range(9)]
    config = cases.config(cards=rows + inventors(), start="even")
    report = make_report(study.run_study(config, 200, study.strategy_matchups(config, 200)))
    strategies = report.sections["habits"].figures
    assert (strategies["cheapest"].value > 0.4, strategies["level_3"].value) == (True, 0)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("ingenious", 1, {}),
        ("ingenious", 1, {"rules": "published"}),
        ("ingenious", 3, {"must_score": True, "two_tiles": True, "winner": "total"}),
        ("ingenious", 4, {"teams": True, "rules": "published"}),
        ("gizmos", 3, {"target": 1}),
        ("gizmos", 2, {"cards": [card("only", 1, "K" * 30), *inventors(16)]}),
        pytest.param("gizmos", 4, {"cards": at_every_limit(), "target": 3}, marks=pytest.mark.full),
    ],
)
def test_any_options_make_a_whole_report(game, players, options):
    config = cases.config(game, players, **options)
    matchups = [
        study.Matchup("greedy_against_random", "greedy against random", "greedy", "random", 4),
        study.Matchup(
            "search_against_greedy", "search against greedy", "search:nodes=5", "greedy", 2
        ),
    ]
    report = make_report(study.run_study(config, 20, matchups))
    for row in exports.report_rows(exports.report_json(report)):
        assert "value" not in row or row["low"] <= row["value"] <= row["high"]
    assert sum(each.value for each in report.sections["endings"].figures.values()) == pytest.approx(
        1
    )
    if players > 1:
        assert sum(
            each.value for each in report.sections["seats"].figures.values()
        ) == pytest.approx(1)
    assert "nan" not in report_page(report, []).lower().replace("nance", "")


@pytest.mark.parametrize(
    ("given", "kept", "searches"),
    [
        ("master", "master:nodes=500", True),
        ("Master:nodes=90", "master:nodes=90", True),
        ("master:nodes=250000", "master:nodes=250000", True),
        ("search", "search:nodes=500", True),
        ("club:nodes=90", "club", False),
    ],
)
def test_a_bots_budget_is_kept_or_is_the_labs_own(given, kept, searches):
    config = study.new_config(find_variant("gizmos", 2, {}), given, 1)
    assert (config.bot, config.searches) == (kept, searches)


def test_game_without_statistics_is_refused_before_anything_is_played(monkeypatch):
    variant = find_variant("ingenious", 2, {})
    monkeypatch.setattr(type(variant), "statistics", Variant.statistics)
    with pytest.raises(OptionError, match="Ingenious has no statistics for the lab yet"):
        study.new_config(variant, "greedy", 1)
