"""Whole games of Ingenious in the browser: by mouse, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

import tinkertable as tt
from tests.web.browser.ingenious_player import KeyboardPlayer, MousePlayer, TouchPlayer, halves
from tinkertable.games.ingenious.display.position import Position


def check_the_end(visitor, played):
    """The server's record holds the moves that were meant, and the page shows its result."""
    game = tt.Game.from_record(visitor.api(f"/api/tables/{visitor.table}/record"))
    view = game.view(None)
    assert [
        event.text for event in view.events if event.seat == 0 and not event.by_chance
    ] == played
    laid = sum(event.text.startswith("place") for event in view.events)
    expect(visitor.board.locator(".ing-tiles > g")).to_have_count(laid)
    teams = [each for seat, each in enumerate(Position.of(view).players) if each.team == seat]
    markers = [str(marker) for team in teams for marker in team.markers.values()]
    expect(visitor.board.locator(".ing-value")).to_have_text(markers)
    seat_ranks = sorted(game.ranks[team.team] for team in teams)
    ranks = [seat_ranks.index(rank) + 1 for rank in seat_ranks]
    expect(visitor.board.locator(".ing-rank")).to_have_text([str(rank) for rank in ranks])
    visitor.check_accessibility()


@pytest.mark.full
def test_a_whole_game_of_tiles_placed_where_they_first_fit(visit):
    me = visit().start("ingenious")
    player, played = KeyboardPlayer(me), []
    while me.settled("mine", "over") == "mine":
        before = me.moves
        player.press("1")
        played.append(player.held or "keep")
        if played[-1] == "keep":
            player.play("keep")
        else:
            player.press("Enter")
        me.settled(after=before)
    check_the_end(me, played)


@pytest.mark.full
def test_a_whole_game_by_clicking_dragging_and_rotating(visit):
    me = visit().start("ingenious", rules="published")
    me.check_accessibility()
    player = MousePlayer(me)
    check_the_end(me, player.play_out(player.play))
    me.screenshot("ingenious-end")
    me.open(f"#/t/{me.table}/replay").expect_moves(0)
    for key, moves in [("ArrowRight", 1), ("Home", 0)]:
        me.page.keyboard.press(key)
        me.expect_moves(moves)
        expect(me.board.locator(".ing-tiles > g")).to_have_count(moves)
    expect(me.board.locator(".ing-value")).to_have_text(["0"] * 12)


@pytest.mark.full
def test_a_whole_game_of_four_by_touch_on_a_phone(visit):
    me = visit(phone=True).start("ingenious", seats=["person", "greedy", "random", "greedy"])
    player = TouchPlayer(me)

    def play(move):
        zoom = halves(move) and me.moves % 3 == 0
        if zoom:
            x, y = player.point(halves(move)[0][1])
            player.pinch(x, y)
            expect(player.zoom_button).to_have_attribute("aria-pressed", "true")
        player.play(move)
        if zoom:
            player.zoom_button.tap()

    me.check_accessibility()
    check_the_end(me, player.play_out(play))
    me.screenshot("ingenious-phone-end")


@pytest.mark.full
def test_a_whole_game_by_keyboard_alone(visit):
    me = visit(dark=True).start("ingenious", two_tiles=True, must_score=True)
    player = KeyboardPlayer(me)
    player.tab_to(player.grid)
    check_the_end(me, player.play_out(player.play))


@pytest.mark.full
@pytest.mark.parametrize(
    ("players", "options"),
    [
        (1, {"rules": "published"}),
        (3, {"winner": "highest", "two_tiles": True, "rules": "published", "must_score": True}),
        (4, {"teams": True, "rules": "published", "winner": "total"}),
    ],
)
def test_whole_games_under_other_options(visit, players, options):
    seats = ["person", *["greedy"] * (players - 1)]
    me = visit(motion=players == 1).start("ingenious", seats=seats, **options)
    player = MousePlayer(me)
    check_the_end(me, player.play_out(player.play))
