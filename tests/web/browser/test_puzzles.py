"""Puzzles, as people meet them in the browser."""

import pytest
from playwright.sync_api import expect

from tests.coach.test_coach import played
from tests.web.browser.gizmos_player import Player
from tests.web.browser.ingenious_player import MousePlayer, TouchPlayer
from tests.web.browser.test_coach import PHONE, open_review
from tinkertable.coach.puzzles import judge, puzzles_of

pytestmark = pytest.mark.full


def shown_puzzle(me, address):
    with me.page.expect_response("**/app/puzzles/*") as posed:
        me.open(address)
    me.settled("mine")
    return puzzles_of(address.split("/")[2])[posed.value.json()["puzzle"]["id"]]


def outcome(me):
    return me.page.locator("[data-outcome]")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_a_wrong_answer_is_met_on_the_board_and_may_be_put_right(visit, device):
    me = visit(**device)
    puzzle = shown_puzzle(me, "#/puzzles/ingenious/rated/block")
    player = (TouchPlayer if device else MousePlayer)(me)
    me.inspect(f"puzzle-task-{len(device)}")
    wrong = next(
        move for move in puzzle.view.legal_moves() if judge(puzzle, move).outcome == "wrong"
    )
    player.play(str(wrong))
    expect(outcome(me)).to_have_attribute("data-outcome", "wrong")
    me.settled("theirs", "over", after=1)
    me.inspect(f"puzzle-wrong-{len(device)}")
    rating = me.page.locator(".puzzle-score b").inner_text()
    me.page.locator(".tutorial-foot .primary").click()
    me.settled("mine")
    player.play(puzzle.answers[0])
    expect(outcome(me)).to_have_attribute("data-outcome", "right")
    expect(me.page.locator(".puzzle-score b")).to_have_text(rating)
    me.inspect(f"puzzle-right-{len(device)}")
    me.page.locator(".tutorial-foot .primary").click()
    expect(outcome(me)).to_have_count(0)
    me.settled("mine")


@pytest.mark.parametrize("device", [{}, {"phone": True}], ids=["laptop", "phone"])
def test_the_front_page_leads_to_the_days_puzzle_whose_answer_can_be_asked_for(visit, device):
    me = visit(**device).open()
    me.page.get_by_role("region", name="Gizmos").get_by_role("link", name="Puzzles").click()
    me.settled("mine")
    me.button("Answer").click()
    expect(outcome(me)).to_contain_text("The answer")
    me.inspect(f"puzzle-answer-{len(device)}")
    me.button("Next puzzle").click()
    expect(me.page.locator(".bar-status")).to_have_text("Rated puzzles")
    me.settled("mine")
    Player(me).choose("inventor")
    me.board.locator("button.primary:enabled").first.click()
    expect(outcome(me)).to_be_visible()
    me.inspect(f"puzzle-gizmos-{len(device)}")


def test_a_review_leads_to_its_mistakes(visit):
    me = visit().open("#/puzzles/ingenious/mistakes")
    expect(me.page.get_by_role("heading", name="No mistakes are waiting")).to_be_visible()
    me.inspect("puzzle-no-mistakes")
    open_review(me, played("ingenious", ["random", "greedy"], 8))
    expect(me.page.locator(".expected-line")).to_contain_text("Bo")
    me.inspect("review-with-line")
    me.button("Learn from these mistakes").click()
    expect(me.page.get_by_text("In the game, you chose")).to_be_visible()
    me.settled("mine")
    me.inspect("puzzle-mistake")
