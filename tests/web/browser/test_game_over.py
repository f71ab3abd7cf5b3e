"""The end of a game, the rematch, replays and records."""

import json

import pytest
from playwright.sync_api import expect

import tinkertable as tt


def finished(visit, **options):
    """Two people, whose short game two bots have played out."""
    ada = visit(**options).start("gizmos", ["person", "person"], target=3)
    bea = visit().sit(ada.table, ada.invite, ["Bea"])
    for visitor in (ada, bea):
        visitor.api(f"/app/tables/{ada.table}/leave", {}, visitor.tokens()[0])
    ada.settled("over")
    return ada, bea


@pytest.mark.full
def test_a_win_is_celebrated_once_and_the_confetti_is_cleared_away(visit):
    me = visit(motion=True).start("ingenious", ["person"], rules="published")
    me.page.evaluate(
        """() => new MutationObserver(() => {
            window.thrown ||= document.querySelectorAll(".confetti i").length;
        }).observe(document.querySelector(".layout"), {childList: true})"""
    )
    with me.unpainted():
        while not me.move_by_api()["over"]:
            pass
        expect(me.page.locator(".result")).to_contain_text("Final score")
    assert me.page.evaluate("thrown") > 0
    expect(me.page.locator(".confetti")).to_have_count(0)
    me.page.reload()
    expect(me.page.locator(".result")).to_be_visible()
    assert me.page.locator(".confetti").count() == 0


@pytest.mark.full
def test_a_rematch_turns_the_seats_round(visit):
    ada, bea = finished(visit)
    old = ada.table
    ada.button("Rematch").click()
    expect(bea.page.get_by_role("alert").last).to_have_text("Ada started a rematch.")
    bea.button("Join the rematch").click()
    expect(bea.page).not_to_have_url(f"{bea.url}/#/t/{old}")
    expect(ada.page).to_have_url(bea.page.url)
    asked = {"tables": [{"id": bea.page.url.rpartition("/")[2], "tokens": bea.tokens()}]}
    assert bea.api("/app/summaries", asked)[0]["held"] == [0]


@pytest.mark.full
def test_a_record_is_downloaded_opened_and_replayed(visit):
    ada, _ = finished(visit)
    total = ada.moves
    with ada.page.expect_download() as download:
        ada.button("Download the record").click()
    text = download.value.path().read_text(encoding="utf-8")
    game = tt.Game.from_record(json.loads(text))
    verdicts = {(1, 2): "You win!", (2, 1): "Bea wins", (1, 1): "It is a draw"}
    expect(ada.page.locator(".result p")).to_have_text(verdicts[game.ranks])

    ada.open_record(text)
    ada.expect_moves(0)
    expect(ada.board).to_contain_text("Bea")
    ada.page.get_by_role("slider").fill("3")
    ada.expect_moves(3)
    ada.button("One move back").click()
    ada.expect_moves(2)
    ada.page.keyboard.press("End")
    assert (ada.settled("over"), ada.moves) == ("over", total)
    ada.page.locator(".log .move button").first.click()
    ada.expect_moves(1)
    ada.button("Play the moves").click()
    ada.settled(after=1)


@pytest.mark.full
def test_a_game_under_way_can_be_replayed_so_far(visit):
    me = visit().start("ingenious")
    me.play_hint()
    me.settled("mine")
    moves = me.moves
    me.open(f"#/t/{me.table}/replay").button("To the end").click()
    expect(me.page.locator(".counter")).to_contain_text(f"Move {moves} of {moves}")
    me.expect_moves(moves)
    expect(me.page.get_by_label("Point of view")).to_be_hidden()


@pytest.mark.parametrize(
    ("language", "content", "said"),
    [
        pytest.param("en", "hello", "stops being JSON at line 1", marks=pytest.mark.full),
        pytest.param("it", '{"format": 9}', "più recente", marks=pytest.mark.full),
        ("it", '{"format": 1, "game": "gizmos", "players": 2, "events": ["x"]}', "non è una mossa"),
    ],
)
def test_a_bad_record_is_refused_in_the_readers_language(visit, language, content, said):
    me = visit(language=language).tolerate("status of 400")
    me.open_record(content)
    expect(me.page.get_by_role("alert")).to_contain_text(said)
