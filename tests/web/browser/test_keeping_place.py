"""Replays, reviews and tutorials keep their place through reloads, other tabs and lost requests."""

import json

import pytest
from playwright.sync_api import expect

from tests.coach.test_coach import played

pytestmark = pytest.mark.full


def record_of(*names):
    return json.dumps(played("ingenious", ["greedy"] * 2, 6).record() | {"names": names})


def test_a_record_keeps_its_tab_and_its_move(visit):
    me = visit()
    me.open_record(record_of("Ada", "beginner"))
    me.page.get_by_role("slider").fill("3")
    me.page.get_by_label("Point of view").select_option(label="As Beginner bot saw it")
    me.expect_moves(3)
    other = me.context.new_page()
    other.goto(me.url)
    file = {"name": "b.json", "mimeType": "text/json", "buffer": record_of("Cy", "Di").encode()}
    other.locator("input[type=file]").set_input_files(file)
    expect(other.locator(".layout-board")).to_contain_text("Cy")

    me.page.reload()
    me.expect_moves(3)
    expect(me.page.get_by_label("Point of view")).to_have_value("As Beginner bot saw it")
    me.click_icon("graph")
    expect(me.page.locator(".graph-legend")).to_contain_text("Ada")
    me.page.get_by_role("slider").fill("4")
    me.expect_moves(4)
    me.page.reload()
    expect(me.page.locator(".move-review h2")).to_contain_text("Move 5: Ada")
    me.page.go_back()
    me.expect_moves(3)


def test_a_review_outlasts_lost_and_refused_requests(visit):
    me = visit().tolerate("ERR_FAILED|status of 429")
    me.open_record(record_of("Ada", "Bo"))
    me.expect_moves(0)
    busy = {"status": 429, "json": {"code": "busy", "message": "Busy.", "params": {}}}
    me.page.route("**/app/reviews", lambda route: route.abort(), times=1)
    me.page.route("**/app/reviews", lambda route: route.fulfill(**busy), times=1)
    me.click_icon("graph")
    expect(me.page.locator(".breakdown")).to_be_visible()
    me.page.get_by_role("slider").press("Home")
    me.expect_moves(0)

    me.page.route("**/app/frames", lambda route: route.abort())
    me.button("One move on").click()
    expect(me.page.locator(".offline")).to_be_visible()
    place = me.page.locator(".counter, .move-review h2")
    expect(place).to_contain_text(["Move 1 of 6", "Move 1: Ada"])
    me.page.unroute("**/app/frames")
    expect(place).to_contain_text(["Move 2 of 6", "Move 2: Bo"])
    expect(me.page.locator(".offline")).to_be_hidden()


def test_a_tutorial_keeps_its_step_and_goes_back_during_a_move(visit):
    me = visit(motion=True).open("#/learn/ingenious")
    progress = me.page.locator(".progress")
    me.button("Next").click()
    me.settled("mine")
    me.page.reload()
    expect(progress).to_have_accessible_name("Step 2 of 9")

    me.button("Show me").click()
    me.page.clock.install()
    me.page.clock.pause_at("2100-01-01")
    me.button("Place").dispatch_event("click")
    expect(me.board.locator(".ing-tiles > g")).to_have_count(1)
    me.button("Previous step").dispatch_event("click")
    expect(progress).to_have_accessible_name("Step 1 of 9")
    me.page.clock.resume()
    expect(me.board).to_contain_text("Nothing to play just yet")
    me.button("Next").click()
    assert (me.settled("mine"), me.moves) == ("mine", 0)
    expect(progress).to_have_accessible_name("Step 2 of 9")
