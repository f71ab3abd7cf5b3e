"""Each rule of Ingenious, by name."""

import pytest

import tinkertable as tt
from tests.games.ingenious.scenes import continued, markers_of, position, scene, texts


def error_code(game, move):
    with pytest.raises(tt.IllegalMoveError) as caught:
        game.play(move)
    return caught.value.code


@pytest.mark.parametrize(("players", "cells"), [(1, 91), (2, 91), (3, 127), (4, 169)])
def test_board_grows_with_the_players(players, cells):
    start = position(tt.new_game("ingenious", players))
    assert len(start.free) == cells - 6
    assert start.board == {"h3": "R", "m3": "G", "m8": "B", "h13": "O", "c13": "Y", "c8": "P"}


def test_seats_draw_whole_racks_in_order():
    events = tt.new_game("ingenious", 3).view(None).events
    assert [event.seat for event in events] == [0] * 6 + [1] * 6 + [2] * 6


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("place R:h3 G:h4", "start_symbol"),
        ("place R:h8 G:h9", "cell_taken"),
        ("place R:h2 G:i2", "off_board"),
        ("place R:a1 G:a2", "off_board"),
        ("place R:h4 G:h6", "not_neighbours"),
        ("place R:h4 G:h4", "not_neighbours"),
        ("place R:h4 G:i5", "not_neighbours"),
        ("place G:h4 G:h5", "not_on_rack"),
        ("pass", "must_place"),
        ("swap", "no_swap_offered"),
        ("draw RG", "no_draw_due"),
    ],
)
def test_tile_goes_from_the_rack_to_two_free_neighbours(move, code):
    assert error_code(scene("Bh8Bg8"), move) == code


def test_tile_need_not_touch_or_score():
    game = scene()
    game.play("place R:h8 G:h9")
    assert markers_of(game) == {}
    assert position(game).players[0].rack_size == 6


def test_each_half_scores_its_lines_until_another_colour_or_a_gap():
    game = scene("Rh7Rh6 Bh5Rh4 Ri8Pi9 Rk8Pk9 Rg9Pf9 Gh10Gh11")
    game.play("place R:h8 G:h9")
    assert markers_of(game) == {"R": 4, "G": 2}


def test_start_symbols_count_in_lines():
    game = scene("Rh4Pg4")
    game.play("place R:h5 G:h6")
    assert markers_of(game) == {"R": 2}


def test_halves_of_a_double_do_not_count_each_other():
    game = scene("Rh7Pg7 Rh10Pg11")
    game.play("place R:h8 R:h9")
    assert markers_of(game) == {"R": 2}


def test_equal_tiles_and_a_turned_double_make_one_move():
    game = scene(rack="RG RG RR", only="h8 h9")
    assert sorted(texts(game)) == ["place R:h8 G:h9", "place R:h8 R:h9", "place R:h9 G:h8"]


def test_basic_track_passes_127():
    game = scene("Rh7Rh6", markers={"R": 127})
    game.play("place R:h8 G:h9")
    assert markers_of(game) == {"R": 129}


def offered_swap(markers, rack="RR RR RR RB RB RB"):
    """Play, then draw a red and blue tile."""
    game = continued(scene(rack=rack, markers=markers), "place R:h8 R:h9", "draw RB")
    return texts(game) == ["swap", "keep"]


def test_swap_is_offered_when_the_rack_lacks_the_lowest_colour():
    assert offered_swap({"*": 1, "G": 0})
    assert not offered_swap({"*": 1, "B": 0})


def test_swap_needs_every_tied_lowest_colour_missing():
    assert offered_swap({"*": 1, "G": 0, "Y": 0})
    assert not offered_swap({"*": 1, "G": 0, "B": 0})


def test_basic_swap_counts_the_tile_just_drawn():
    assert not offered_swap({"*": 1, "B": 0}, rack="RR RR RR RG RG RG")


def test_swap_shows_the_rack_and_returns_it_only_after_drawing():
    racks = ("RR RR RR RB RB RB", "RR RR OY")
    game = scene(rack=racks, markers={"*": 1, "G": 0}, rules="published")
    game.play("place R:h8 R:h9")
    assert error_code(game, "place R:f8 R:f9") == "swap_answer_due"
    with pytest.raises(tt.RecordError, match="event 3"):
        continued(game, "swap", "draw RR")
    game = continued(game, "swap", *["draw BP"] * 6)
    assert position(game).players[0].rack == ("BP",) * 6
    assert game.view(1).events[-7].shown == ("RR", "RR", "RB", "RB", "RB")
    assert position(game, 1).unseen["RR"] == 2
    assert game.to_move == 1  # although the new rack lacks green too


def test_game_ends_when_no_two_free_cells_are_neighbours():
    game = scene(only="h8 h9 f8")
    game.play("place R:h8 G:h9")
    assert game.is_over
    assert position(game).players[0].rack_size == 5
    assert error_code(game, "pass") == "game_over"


@pytest.mark.parametrize(
    ("winner", "first", "second", "scores", "ranks"),
    [
        ("lowest", {"*": 30, "R": 2}, {"*": 3}, (2, 3), (2, 1)),
        ("lowest", {"*": 9, "R": 2, "G": 4}, {"*": 5, "P": 2}, (2, 2), (2, 1)),
        ("lowest", {"*": 5, "R": 2}, {"*": 5, "P": 2}, (2, 2), (1, 1)),
        ("total", {"*": 30, "R": 2}, {"*": 3}, (152, 18), (1, 2)),
        ("total", {"*": 2, "R": 8}, {"*": 3}, (18, 18), (2, 1)),
        ("highest", {"R": 9}, {"*": 8}, (9, 8), (1, 2)),
        ("highest", {"*": 4, "R": 9}, {"P": 9, "B": 5}, (9, 9), (2, 1)),
    ],
)
def test_winner_and_tie_breaks(winner, first, second, scores, ranks):
    game = scene(markers=(first, second), winner=winner)
    assert (game.scores, game.ranks) == (scores, ranks)


def test_two_firsts_are_followed_by_a_third():
    assert scene(markers=({"*": 2}, {"*": 1}, {"*": 2}), players=3).ranks == (1, 3, 1)


def test_must_score_refuses_a_tile_that_counts_nothing():
    assert error_code(scene(must_score=True), "place R:h8 G:h9") == "must_score"


def test_must_score_accepts_a_point_that_the_cap_wastes():
    game = scene(markers={"R": 18}, must_score=True, rules="published")
    game.play("place R:h4 G:h5")
    assert markers_of(game) == {"R": 18}


def test_passing_draws_nothing_and_a_round_of_passes_ends_the_game():
    game = scene(rack=("RG", "BO"), only="h8 h9", must_score=True)
    assert texts(game) == ["pass"]
    game.play("pass")
    assert position(game).players[0].rack == ("RG",) * 6
    assert not game.is_over
    game.play("pass")
    assert game.is_over


def test_second_tile_may_not_neighbour_the_first():
    game = scene(two_tiles=True)
    game.play("place R:h8 G:h9")
    assert error_code(game, "place R:h10 R:h11") == "touches_first_tile"
    game.play("place R:h11 R:h12")
    assert position(game).players[0].rack_size == 6


def test_turn_goes_on_without_a_second_tile_that_has_no_place():
    game = scene(only="h8 h9 h10 h11", two_tiles=True, markers={"*": 1, "P": 0})
    game.play("place R:h8 G:h9")
    assert game.to_move == 1


def test_teams_share_markers_and_ranks_but_not_racks():
    game = scene(players=4, teams=True)
    game.play("place R:h4 G:h5")
    assert markers_of(game, 2) == {"R": 1}
    assert game.ranks == (1, 3, 1, 3)
    assert position(game, 0).players[2].rack is None


def test_teams_need_four_players():
    with pytest.raises(tt.OptionError, match="four players"):
        tt.new_game("ingenious", 2, teams=True)


def test_first_tile_opens_at_a_symbol_that_no_tile_neighbours():
    game = scene(rack=("RG RG BO OY YP", "RG RB"), opening="0,1", rules="published")
    assert error_code(game, "place R:h8 G:h9") == "must_open"
    game.play("place R:h4 G:h5")
    assert error_code(game, "place R:g4 G:g5") == "must_open"
    game.play("place R:l8 G:k8")


def test_opening_duty_lapses_when_no_symbol_is_left():
    beside_each = "Oh4Ph5 Ol4Pk4 Ol8Pk8 Yh12Ph11 Yd12Pe12 Yd8Pe8"
    game = scene(beside_each, opening="0", rules="published")
    assert "place R:h8 G:h9" in texts(game)


def test_opening_duty_stays_after_a_pass():
    laid, racks = "Pl4Pm4 Ph12Ph11 Pd12Pe12 Pd8Pe8", ("GG GY", "RB RG")
    game = scene(laid, racks, opening="0,1", rules="published", must_score=True)
    game.play("pass")
    game.play("place R:h4 G:h5")
    assert (position(game).phase, texts(game)) == ("opening", ["pass"])


def test_marker_stops_at_18_and_earns_a_bonus_before_drawing():
    game = scene("Rh7Rh6 Rh5Pg5", markers={"R": 16}, rules="published")
    game.play("place R:h8 G:h9")
    now = position(game)
    assert (markers_of(game), now.phase, now.players[0].rack_size) == ({"R": 18}, "bonus", 5)
    assert "pass" not in texts(game)
    game.play("place R:i8 R:i7")
    assert game.to_move == 1


def test_two_markers_earn_two_bonuses_and_a_bonus_earns_another():
    game = scene("Rh7Pi6 Gh10Pi10 Bf7Pe7", markers={"R": 17, "G": 17, "B": 17}, rules="published")
    game.play("place R:h8 G:h9")
    assert position(game).bonuses == 2
    game.play("place B:f8 O:f9")
    assert position(game).bonuses == 2


def test_bonus_comes_after_the_second_tile_and_may_neighbour_any():
    game = scene("Rh7Pi6", markers={"R": 17}, rules="published", two_tiles=True)
    game.play("place R:h8 G:h9")
    assert position(game).phase == "second"
    game.play("place B:f8 O:f9")
    game.play("place O:g8 P:g9")


def test_bonus_lapses_and_no_swap_is_offered_on_an_empty_rack():
    game = scene("Rh7Pi6", "RG", {"R": 17, "G": 18}, rules="published", phase="bonus")
    game.play("place R:h8 G:h9")
    assert (game.to_move, position(game).players[0].rack_size) == (1, 6)


def test_six_markers_at_the_end_win_at_once():
    game = scene("Rh7Pi6", markers={"*": 18, "R": 17}, rules="published")
    game.play("place R:h8 G:h9")
    assert (game.is_over, game.ranks) == (True, (1, 2))


def test_published_swap_comes_before_drawing_and_is_not_offered_twice():
    game = scene(rack="RR RB", markers={"*": 1, "G": 0}, rules="published")
    game.play("place R:h8 R:h9")
    assert (texts(game), position(game).players[0].rack) == (["swap", "keep"], ("RB",) * 5)
    game.play("keep")
    assert (game.to_move, position(game).players[0].rack_size) == (1, 6)


@pytest.mark.parametrize(("before", "after", "bonuses"), [(17, 18, 1), (18, 22, 0), (34, 36, 1)])
def test_team_track_stops_at_18_for_both_halves_and_ends_at_36(before, after, bonuses):
    laid = "Rh7Rh6 Rh10Rh11"
    game = scene(laid, markers={"R": before}, players=4, teams=True, rules="published")
    game.play("place R:h8 R:h9")
    assert (markers_of(game), position(game).bonuses) == ({"R": after}, bonuses)


def test_published_solo_holds_one_tile_with_no_bonus_or_swap():
    game = scene("Rh7Rh6", rack="RG", markers={"R": 17}, players=1, rules="published")
    game.play("place R:h8 G:h9")
    now = position(game)
    assert (markers_of(game), now.phase, now.track) == ({"R": 18}, "place", 36)
    assert now.players[0].rack_size == 1


def test_basic_solo_plays_by_the_ordinary_rules():
    assert position(tt.new_game("ingenious", 1)).players[0].rack_size == 6


@pytest.mark.parametrize("text", ["PLACE  g:H5 r:H4 ", "R:h4 G:h5", "place R : h۴, G:h5"])
def test_moves_are_read_leniently_and_written_in_one_form(text):
    game = scene()
    game.play(text)
    assert "place R:h4 G:h5" in game.record()["events"]


def test_preview_gives_the_lines_and_the_capped_gain():
    game = scene("Rh7Rh6 Ri8Pj7 Gh10Pi10", markers={"R": 16}, rules="published")
    preview = game.preview("place R:h8 G:h9")
    assert [half.lines for half in preview.halves] == [(("i8",), ("h7", "h6")), (("h10",),)]
    assert (preview.gains, preview.bonuses) == ({"R": 2, "G": 1}, 1)
    assert str(preview) == "scores 2 red and 1 green, and earns 1 bonus placement"
