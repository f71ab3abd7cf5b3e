"""The coach says of a move only what is so."""

import pytest

from tests.games.gizmos.scenes import card, scene
from tinkertable.core.moves import read_move

PUMP = card("pump", produces="B>B", name="Pump")
DEAR = card("dear", 2, "RRRR", name="Dear")


def said(game, text):
    move = read_move(game._variant, text)
    return [str(reason) for reason in game._variant.display.reasons(game.view(0), move)]


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ("RR", "makes Dear affordable"),
        ("R", "leaves you 1 red short of Dear"),
        ("RRRR", "brings 2 red"),
        ("RR" + "K" * 18, "brings 2 red"),  # Some must go back.
    ],
)
def test_a_take_is_told_by_the_card_that_it_brings_in_reach(parts, words):
    assert said(scene(offered=[DEAR], parts=parts), "take RR") == [words]


def test_a_card_that_is_yet_to_be_dealt_is_never_named():
    row = [card(name, cost="KK", when_built="gain RR") for name in "abc"]
    game = scene(offered=[*row, card("hidden", cost="RR")], parts="KK")
    assert not [words for words in said(game, "build a") if "hidden" in words.lower()]
    assert "brings 2 red" in said(game, "build a")


@pytest.mark.parametrize(
    ("built", "chain", "words"),
    [
        ([], "endless", "starts making blue from blue"),
        ([PUMP | {"id": "twin"}], "endless", "makes a loop that fills your store with blue"),
        ([PUMP | {"id": "twin"}], "once", "starts making blue from blue"),
    ],
)
def test_a_second_producer_is_a_loop_only_where_chains_are_endless(built, chain, words):
    assert said(scene(built, [PUMP], chain=chain), "build pump") == ["scores 1 point", words]


def test_a_card_is_denied_only_to_a_rival_who_could_pay():
    game = scene(offered=[DEAR, card("cheap", cost="RR", name="Cheap")])
    assert said(game, "reserve dear") == ["keeps Dear for you"]
    assert said(game, "reserve cheap") == ["takes Cheap from a rival who could pay for it"]


def test_production_and_the_last_round_are_told():
    assert said(scene([PUMP]), "take BB") == ["sets off gizmos for 2 more parts"]
    assert said(scene(hand=[PUMP], target=1), "build pump")[0] == "makes this round the last"
