"""The built-in card sets: what they hold, and that they are balanced."""

import hashlib
import json

import pytest

from benchmarks import balance
from tinkertable.games.gizmos.cards.cardset import BUILT_IN
from tinkertable.games.gizmos.cards.files import open_named
from tinkertable.games.gizmos.cards.lint import lint_cards
from tinkertable.lab import study
from tinkertable.lab.report import make_report

# Records name a set, so a released one must never change. Add a set with the next number.
DIGESTS = {
    "standard-1": "601f09a11f91c94e",
    "standard-2": "bcf54d7d25a7213c",
    "cascade-1": "f50001f6d13f7211",
    "cascade-2": "3b8a268c21da9d20",
    "clockwork-1": "f62f5ad02f1092d5",
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_released_set_never_changes(name):
    rows = json.dumps(open_named(name).rows)
    assert hashlib.sha256(rows.encode()).hexdigest()[:16] == DIGESTS[name]


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_set_gets_no_warning(name):
    assert lint_cards(open_named(name).card_set) == []


def test_cascade_is_standard_with_twenty_cards_that_cross_colours():
    standard = {card.id: card for card in open_named("standard").card_set.cards}
    cascade = open_named("cascade").card_set.cards
    assert {card.id: card.name for card in cascade} == {
        key: each.name for key, each in standard.items()
    }
    changed = [card for card in cascade if card.level and card != standard[card.id]]
    assert len(changed) == 20
    assert all(card.produces.trigger != card.produces.yields for card in changed)


def misses(case, bot, games):
    config = balance.config_for(case, bot, 1)
    report = make_report(study.run_study(config, games, study.strategy_matchups(config, games)))
    figures = [figure for column in balance.targets(report) for figure in column]
    return [figure.label for figure in figures if figure.status == "missed"] + report.outliers


def test_greedy_play_misses_no_target_in_the_set_that_it_tuned():
    assert misses(("standard-1", 2, "rising"), "greedy", 400) == []


@pytest.mark.full
@pytest.mark.parametrize("name", balance.SETS)
def test_club_play_misses_no_target(name):
    assert misses((name, 2, "even"), "club", 1000) == []
