"""Warnings about playable card sets."""

import pytest

from tests.games.gizmos.scenes import card, inventors
from tinkertable.games.gizmos.cards.cardset import read_rows
from tinkertable.games.gizmos.cards.lint import lint_cards


def warnings(*gizmos):
    found = lint_cards(read_rows([*gizmos, *inventors()]))
    return [(each.code, each.params.get("cards") or each.params["card"]) for each in found]


def test_card_that_costs_more_than_a_store_holds():
    assert warnings(card("a", 1, "R" * 20), card("b", 2, "RBG" * 7)) == [("costs_too_much", "b")]


@pytest.mark.parametrize(
    ("source", "helps"),
    [
        ({"when_built": "gain K"}, True),
        ({"when_built": "choose 1"}, True),
        ({"produces": "R>K"}, True),
        ({"produces": "K"}, False),
        ({"when_built": "gain R"}, False),
    ],
)
def test_black_cost_needs_a_source(source, helps):
    expected = [] if helps else [("no_black_source", "a")]
    assert warnings(card("a", 3, "KK"), card("b", 1, "R", **source)) == expected


@pytest.mark.parametrize(
    ("other", "worse"),
    [
        (card("b", 1, "R", when_built="gain G"), True),
        (card("b", 1, "RB", when_built="reserve + gain GG"), True),
        (card("b", 1, "RB", when_built="gain G", bonus="1"), True),
        (card("b", 1, "RB", when_built="gain G"), False),
        (card("b", 1, "Y", when_built="gain G"), False),
        (card("b", 1, "R", when_built="gain Y"), False),
    ],
)
def test_strictly_worse_card(other, worse):
    found = warnings(card("a", 1, "RB", when_built="gain G"), other)
    assert found == [("strictly_worse", "a")] * worse


def test_colour_sets_cards_apart_once_a_bonus_counts_it():
    rivals = card("a", 1, "RB"), card("b", 1, "R", colour="blue")
    assert warnings(*rivals) == [("strictly_worse", "a")]
    assert warnings(*rivals, card("c", 2, bonus="1 per red gizmo")) == []


@pytest.mark.parametrize(
    ("links", "cost", "loop"),
    [
        (["B", "B"], "RR", "c0 and c1"),
        (["B>G", "G>R", "R>B"], "RR", "c0, c1 and c2"),
        (["B", "B"], "RRRRR", None),
        (["B", "B>G"], "R", None),
    ],
)
def test_cheap_production_loop(links, cost, loop):
    gizmos = [card(f"c{at}", 1, cost, produces=link) for at, link in enumerate(links)]
    assert warnings(*gizmos) == ([("cheap_loop", loop)] if loop else [])


def test_a_warning_names_the_row_and_is_given_once_for_all_copies():
    rows = [card("a"), card("b", 2, "R" * 21, copies="3"), *inventors()]
    (found,) = lint_cards(read_rows(rows))
    assert str(found).startswith("row 2: b can never be paid for")


@pytest.mark.parametrize("lasting", ["store up 1", "discount R", "discount R on level-2"])
def test_a_lasting_ability_brings_a_card_within_reach(lasting):
    assert warnings(card("a", 1, lasting=lasting), card("b", 2, "R" * 21)) == []


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ({"whenever": "build blue: gain R"}, "does_nothing"),
        ({"lasting": "discount G"}, "does_nothing"),
        ({"when_built": "reserve", "lasting": "no reserve"}, "does_nothing"),
        ({"whenever": "reserve: lose R + score 1"}, "free_points"),
    ],
)
def test_a_further_ability_that_cannot_be_meant(cells, code):
    assert warnings(card("a", 1, "R", **cells), card("b", 2, "R")) == [(code, "a")]


def test_a_drawback_makes_a_card_worse_and_not_better():
    assert warnings(card("a", 1, "R", bonus="-1"), card("b", 1, "R")) == [("strictly_worse", "a")]
