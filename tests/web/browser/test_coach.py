"""Levels, hints and the review, as people meet them in the browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.coach.test_coach import played
from tests.web.browser.visitor import games_with_quick

full = pytest.mark.full
PHONE = {"language": "fa", "phone": True, "dark": True}


def open_review(visitor, game):
    visitor.open_record(
        json.dumps(game.record() | {"names": ["Ada", "Bo", "Cy", "Di"][: game.players]})
    )
    visitor.click_icon("graph")
    expect(visitor.page.locator(".breakdown")).to_be_visible()
    visitor.settled()
    return visitor


@full
def test_the_front_page_offers_the_levels_and_remembers_one(visit):
    me = visit().open()
    box = me.page.get_by_role("region", name="Gizmos")
    expect(box.get_by_label("Level of the bots")).to_have_value("Beginner")
    box.get_by_label("Level of the bots").select_option(label="Club")
    me.page.reload()
    box.get_by_role("button", name="Play with a bot").click()
    me.settled("mine")
    expect(me.board).to_contain_text("Club bot")


@pytest.mark.parametrize("game", games_with_quick("ingenious"))
@pytest.mark.parametrize("device", [{}, pytest.param(PHONE, marks=full)], ids=["laptop", "phone"])
def test_any_of_the_hints_can_be_chosen_and_played(visit, game, device):
    me = visit(**device).start(game)
    me.click_icon("hint")
    cards = me.page.locator(".hints .move-card")
    cards.nth(1).click()
    expect(cards.nth(1)).to_have_attribute("aria-pressed", "true")
    move = cards.nth(1).get_attribute("data-move")
    me.inspect(f"hints-{game}-{len(device)}")
    me.board.locator("button.primary:enabled").first.click()
    me.settled(after=0)
    assert me.api(f"/app/tables/{me.table}/frames/1")["log"][0]["move"] == move
    expect(cards).to_have_count(0)


@full
def test_no_hint_shows_in_front_of_the_curtain(visit):
    me = visit().start("ingenious", ["person"] * 2, names=["Ada", "Bo"])
    first, second = me.tokens()
    asked = me.api(f"/app/tables/{me.table}/proposals", {"kind": "hints"}, first)
    agreed = {"proposal": asked["proposal"]["id"], "agree": True}
    me.api(f"/app/tables/{me.table}/answers", agreed, second)
    expect(me.page.locator(".log")).to_contain_text("Hints are now allowed.")
    with me.page.expect_response("**/hint"):
        me.button("Hint").click()
    expect(me.page.locator(".busy")).to_have_count(0)
    assert me.page.locator(".move-card").count() == 0
    me.page.locator(".curtain button").click()
    expect(me.page.locator(".move-card").first).to_be_visible()


@pytest.mark.full
def test_a_review_opens_on_the_costliest_move_and_weighs_a_try(visit):
    me = open_review(visit(), played("gizmos", ["random", "greedy"], target=6))
    worst = me.page.locator(".costly button").first
    expect(worst).to_have_attribute("aria-current", "step")
    me.expect_moves(int(worst.locator("small").inner_text()) - 1)
    expect(me.board.locator(".gz-hint")).to_have_text("Better")
    grade = worst.locator(".grade").inner_text()
    expect(me.page.locator(".move-review .grade")).to_have_text(grade)
    expect(me.page.locator(".accuracy li", has_text=grade).locator("b")).not_to_have_text("0")
    me.inspect("review-gizmos")
    me.page.locator(".move-card").first.click()
    expect(me.board.locator(".gz-hint")).to_have_text("Played")

    me.page.get_by_role("slider").press("Home")
    me.expect_moves(0)
    expect(me.page.get_by_role("slider")).to_be_focused()
    weighed = [card.get_attribute("data-move") for card in me.page.locator(".move-card").all()]
    other = next(parts for parts in ("RR", "BB", "GG") if f"take {parts}" not in weighed)
    me.board.locator(f'[data-item="handful:{other}"]').click()
    me.board.locator("button.primary:enabled").first.click()
    expect(me.page.locator(f'.move-card[data-move="take {other}"]')).to_contain_text("Your try")
    expect(me.board.locator(".gz-hint")).to_have_text("Your try")
    assert me.moves == 0
    me.screenshot("review-tried")


@full
def test_a_finished_table_is_reviewed_and_played_on(visit):
    me = visit().start("ingenious", ["random", "greedy"], names=[])
    me.page.locator(".result").get_by_role("link", name="Review").click()
    expect(me.page.locator(".breakdown")).to_be_visible()
    expect(me.board.locator(".ing-hint")).to_be_visible()
    me.inspect("review-ingenious")
    me.page.get_by_role("slider").fill("6")
    me.expect_moves(6)
    me.button("Play on from here").click()
    me.dialog.get_by_label("Against").select_option(label="Casual")
    me.button("Start the game").click()
    expect(me.board).to_contain_text("Casual bot")
    assert (me.settled("mine"), me.moves) == ("mine", 6)
    me.play_hint()


@full
def test_a_game_under_way_has_no_review(visit):
    me = visit().tolerate("status of 409").start("ingenious")
    me.open(f"#/t/{me.table}/review")
    expect(me.page.get_by_role("alert")).to_contain_text("until the game is over")


@full
@pytest.mark.parametrize(
    ("name", "players", "options", "device", "lines"),
    [
        ("ingenious", 1, {"rules": "published"}, PHONE, 1),
        ("ingenious", 4, {"teams": True}, {"language": "it"}, 1),
        ("gizmos", 4, {"target": 5}, {"language": "fa", "dark": True}, 4),
        ("gizmos", 3, {"target": 5}, {"language": "it", "phone": True}, 3),
    ],
)
def test_a_review_has_a_line_for_each_team_that_needs_one(
    visit, name, players, options, device, lines
):
    me = open_review(visit(**device), played(name, ["beginner"] * players, **options))
    expect(me.page.locator(".graph-line")).to_have_count(lines)
    me.inspect(f"review-{name}-{players}")
    me.page.locator(".breakdown").scroll_into_view_if_needed()
    me.screenshot(f"review-{name}-{players}-below")
    me.page.get_by_role("slider").press("End")
    me.settled("over")
