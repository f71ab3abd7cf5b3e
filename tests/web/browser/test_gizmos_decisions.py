"""Returning or picking several parts is one decision: on the board, in the log and to the coach."""

import pytest
from playwright.sync_api import expect

from tests.coach.test_decisions import BEFORE_PICKING, BEFORE_RETURNING, RECORD, game_at
from tests.web.browser.gizmos_late_game import play_on
from tests.web.browser.gizmos_player import CONFIRM, Player
from tests.web.browser.test_coach import open_review

pytestmark = pytest.mark.full


def sit_at(me, moves):
    seats = ["person" if seat == game_at(moves).to_move else "greedy" for seat in range(2)]
    return Player(play_on(me, RECORD, seats, ["Ada"], moves))


def made_since(me, moves, count):
    log = me.api(f"/app/tables/{me.table}/frames/{moves + count}")["log"]
    return [entry["move"] for entry in log[moves:]]


def test_four_parts_go_back_with_two_presses_and_one_line_of_the_log(visit):
    me = visit()
    player, lines = sit_at(me, BEFORE_RETURNING), me.page.locator(".log .move")
    expect(lines.filter(has_text="returned")).to_have_text(["returned 3 green"])
    player.press('.gz-many[data-discard="GGGG"]')
    me.screenshot("gizmos-many-at-once")
    player.confirm()
    expect(lines.filter(has_text="returned")).to_have_text(["returned 3 green", "returned 4 green"])


@pytest.mark.parametrize(("at", "count"), [(BEFORE_RETURNING, 4), (BEFORE_PICKING, 3)])
def test_a_hint_for_several_parts_is_played_with_one_press(visit, at, count):
    me = visit()
    player = sit_at(me, at)
    me.click_icon("hint")
    second = me.page.locator(".hints .move-card").nth(1)
    second.click()
    expect(second).to_have_attribute("aria-pressed", "true")
    moves = second.get_attribute("data-move")
    expect(me.page.locator(CONFIRM)).to_have_attribute("data-play", moves)
    player.confirm()
    assert made_since(me, at, count) == moves.split(",")


def test_a_review_steps_over_a_return_and_weighs_a_try_whole(visit):
    me = open_review(visit(), game_at(BEFORE_RETURNING + 5))
    player, slider = Player(me), me.page.get_by_role("slider")
    slider.fill(str(BEFORE_RETURNING + 2))
    me.expect_moves(BEFORE_RETURNING)
    expect(me.page.locator(".move-card").first).to_contain_text("Return 4 green")
    expect(me.page.locator(".gz-hint")).to_be_visible()
    while me.page.locator(".gz-discard").count():
        player.press(".gz-discard")
    for colour in "RBYG":
        player.press(f'.gz-pile[data-discard="{colour}"]')
    player.press(CONFIRM)
    tried = me.page.locator(".move-card", has_text="Your try")
    expect(tried).to_contain_text("Return 1 red, 1 blue, 1 green and 1 yellow")
    slider.press("ArrowRight")
    me.expect_moves(BEFORE_RETURNING + 4)
