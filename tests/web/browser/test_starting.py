"""The front page, the new-game form and the list of my games."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.parts import WITH_BOARD
from tests.web.browser.visitor import games_with_quick
from tinkertable.core.registry import load_game

MAX_FIRST_PAGE_BYTES = 300_000


def game_card(visitor, game):
    return visitor.page.get_by_role("region", name=load_game(game).title)


def open_form(visitor, game):
    game_card(visitor.open(), game).get_by_role("button", name="Friends & options").click()
    return visitor.dialog


def begin(visitor):
    visitor.button("Start the game").click()
    turn = visitor.settled()
    visitor.table = visitor.page.url.rpartition("/")[2]
    return turn


def summary(visitor):
    asked = {"tables": [{"id": visitor.table, "tokens": visitor.tokens()}]}
    return visitor.api("/app/summaries", asked)[0]


@pytest.mark.parametrize("game", games_with_quick("ingenious"))
def test_one_click_starts_a_game(visit, game):
    me = visit().open()
    game_card(me, game).get_by_role("button", name="Play with a bot").click()
    assert me.settled("mine") == "mine"
    expect(me.page).to_have_title(f"● Your turn · {load_game(game).title} · Tinkertable")


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.full), "fa"])
def test_the_first_page_is_small_and_all_from_one_host(visit, language):
    me = visit(language=language).open()
    expect(me.page.locator(".game-card")).to_have_count(len(WITH_BOARD))
    me.page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    loads = me.page.evaluate(
        """['navigation', 'resource'].flatMap((kind) => performance.getEntriesByType(kind))
            .map((load) => [load.name, Math.max(load.transferSize, load.decodedBodySize)])"""
    )
    assert all(address.startswith(me.url) for address, _ in loads)
    # Counted unpacked, so that the promise holds behind any proxy.
    assert 20_000 < sum(size for _, size in loads) < MAX_FIRST_PAGE_BYTES


@pytest.mark.full
def test_the_form_sets_seats_and_options_and_remembers_them(visit):
    me = visit()
    form = open_form(me, "ingenious")
    form.get_by_label("Your name").fill("Ada")
    form.get_by_label("Player 2", exact=True).select_option(label="Random bot")
    me.button("Add a player").click()
    form.get_by_role("switch", name="Draw the seat order").uncheck()
    me.button("Move player 2 earlier").click()
    form.get_by_role("radio", name="As in the box").check()
    form.get_by_text("All options").click()
    form.locator(".more").get_by_role("switch").first.check()
    begin(me)

    seats = summary(me)["seats"]
    assert [seat["bot"] or seat["name"] for seat in seats] == ["random", "Ada", "random"]
    options = me.api(f"/app/tables/{me.table}/frames/0")["options"]
    assert (options["rules"], options["must_score"]) == ("published", True)

    form = open_form(me, "ingenious")
    expect(form.get_by_label("Your name")).to_have_value("Ada")
    expect(form.get_by_role("radio", name="As in the box")).to_be_checked()
    expect(form.get_by_text("1 changed")).to_be_visible()
    expect(form.get_by_label("Player 3", exact=True)).to_have_value("Random bot")


@pytest.mark.full
def test_a_friend_who_is_listed_first_keeps_the_first_seat(visit):
    me = visit()
    form = open_form(me, "gizmos")
    form.get_by_label("Player 2", exact=True).select_option(label="A friend")
    form.get_by_role("switch", name="Draw the seat order").uncheck()
    me.button("Move player 2 earlier").click()
    assert begin(me) == "theirs"
    assert summary(me)["held"] == [1]
    expect(me.dialog).to_contain_text("Invite your friends")


@pytest.mark.full
def test_options_that_do_not_fit_are_refused_in_words(visit):
    me = visit().tolerate("status of 400")
    form = open_form(me, "ingenious")
    form.get_by_text("All options").click()
    form.locator(".more").get_by_role("switch").last.check()
    me.button("Start the game").click()
    expect(form.get_by_role("alert")).to_contain_text(re.compile("four", re.I))


@pytest.mark.full
def test_games_that_wait_for_me_come_first_and_can_be_deleted(visit):
    me = visit()
    waiting = me.start("gizmos").table
    me.start("gizmos", ["person", "person"]).finish_turn()
    links = me.open().page.locator(".table-list li a")
    expect(links).to_have_count(2)
    expect(links.first).to_have_attribute("href", f"#/t/{waiting}")
    expect(links.first).to_contain_text("Your turn")
    expect(links.last).to_contain_text("Waiting for a friend")

    me.button("Delete this table").first.click()
    me.button("Delete").click()
    expect(links).to_have_count(1)
    me.open(f"#/t/{waiting}")
    expect(me.page.get_by_role("alert")).to_contain_text("has been deleted")


@pytest.mark.full
def test_the_app_works_where_storage_is_forbidden(visit):
    me = visit()
    me.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('forbidden'); }")
    game_card(me.open(), "gizmos").get_by_role("button", name="Play with a bot").click()
    assert me.settled("mine") == "mine"
