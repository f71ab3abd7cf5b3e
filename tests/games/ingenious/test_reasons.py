"""The coach says of a move only what is so."""

import pytest

from tests.games.ingenious.scenes import scene
from tinkertable.core.moves import read_move

BLUE_LINE = "Bh6Bh7 Bh8Bh9 Ph10Oh11"


def said(game, text):
    move = read_move(game._variant, text)
    return [str(reason) for reason in game._variant.display.reasons(game.view(0), move)]


@pytest.mark.parametrize(
    ("markers", "options", "words"),
    [
        ({"*": 5, "R": 1}, {}, "raises your lowest colour, red, by 1"),
        ({"*": 5, "R": 1, "B": 1}, {}, "raises red, one of your lowest colours, by 1"),
        ({"*": 5, "B": 1}, {}, "scores 1 red"),
        ({}, {}, "scores 1 red"),
        ({"*": 5, "R": 1}, {"winner": "total"}, "scores 1 red"),
        ({"R": 5}, {"winner": "highest"}, "raises your highest colour, red, by 1"),
    ],
)
def test_points_are_told_by_what_decides_the_game(markers, options, words):
    assert said(scene(markers=markers, **options), "R:h4 G:h5") == [words]


def test_points_past_the_tracks_end_are_not_claimed():
    game = scene(BLUE_LINE, markers={"B": 17}, rules="published")
    assert said(game, "B:h5 O:g5")[:2] == ["scores 1 blue", "earns 1 bonus placement"]


def test_a_line_is_closed_only_when_no_end_stays_open():
    assert said(scene(BLUE_LINE), "O:h5 P:g5")[-1] == "closes the blue line"
    assert said(scene("Bh6Bh7 Bh8Bh9"), "O:h5 P:g5") == ["gets rid of a tile without scoring"]


def test_a_rivals_need_is_named_but_not_a_partners_or_ones_own():
    needy = {"*": 3, "B": 0}
    assert "that a rival needs" in said(scene(BLUE_LINE, markers=({}, needy)), "O:h5 P:g5")[-1]
    teams = scene(BLUE_LINE, markers=(needy, {}), players=4, teams=True)
    assert said(teams, "O:h5 P:g5")[-1] == "closes the blue line"
    assert "closes" not in said(scene(BLUE_LINE, players=1), "O:h5 P:g5")[-1]


def test_a_place_is_prepared_only_for_a_colour_that_stays_on_the_rack():
    words = "leaves a place worth 5 for the blue that you hold"
    assert said(scene(BLUE_LINE), "B:h5 O:g5")[-1] == words
    assert words not in said(scene(BLUE_LINE, rack="BO RG"), "B:h5 O:g5")


def test_a_swap_names_the_missing_colour():
    game = scene(rack="RG RR", markers={"*": 5, "P": 0}, rules="published")
    game.play("R:h4 G:h5")
    assert said(game, "swap") == ["trades in a rack that has no purple"]
    assert said(game, "keep") == ["keeps your rack, unseen"]
