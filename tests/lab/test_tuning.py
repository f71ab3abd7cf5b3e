"""Tuning mends costs that are wrong, and leaves the rest alone."""

import pytest

from tests.lab import cases
from tinkertable.lab.tuning import tune, tuning_findings


@pytest.mark.full
def test_tuning_flattens_a_free_card_and_an_unbuildable_one():
    rows = cases.standard_with(phoenix=cases.FREE, ladle=cases.UNBUILDABLE)
    tuning = tune(cases.config(cards=rows), 2000, 5, 1)
    assert {each.id for each in tuning.before.outliers} == {"phoenix", "ladle"}
    assert {old.id for old, _ in tuning.changes} == {"phoenix", "ladle"}
    assert tuning.after.outliers == []
    assert any("went from 2 to 0" in each.detail for each in tuning_findings(tuning))


def test_flawless_set_is_left_alone():
    assert tune(cases.config(cards=cases.identical_cards()), 500, 3, 1).changes == []


@pytest.mark.full
def test_card_that_no_cost_mends_is_said_to_be_still_out():
    rows = cases.standard_with(phoenix={"bonus": "99"})
    findings = tuning_findings(tune(cases.config(cards=rows), 1000, 2, 1))
    assert any(each.headline.startswith("Still out: Wind-up Phoenix") for each in findings)
