"""The further abilities on the board."""

import pytest
from playwright.sync_api import expect

from tests.games.gizmos.scenes import card, inventors
from tests.web.browser.gizmos_player import TouchPlayer
from tests.web.browser.layout import layout_problems, resize

pytestmark = pytest.mark.full


def test_a_trigger_is_previewed_animated_and_logged(visit):
    powers = {"whenever": "build: gain B + lose G + score 2", "lasting": "store up 9 + discount R"}
    rows = [card("toy", 1, "RR", bonus="-4"), card("far", 3, "K" * 9), *inventors(**powers)]
    me = visit(motion=True).start(
        "gizmos", ("person", "person"), ("Ada", "Bo"), cards=rows, target=1
    )
    toy = me.board.locator('[data-item="card:toy"]')
    expect(toy).to_contain_text("With your discounts it costs 1 red.")
    expect(me.board.locator(".gz-store .gz-store-count")).to_have_text("5/29")
    toy.click()
    expect(me.board.locator(".gz-phrase-triggered")).to_contain_text("Sets off i")
    expect(me.board.locator(".gz-phrase-given_up [role=img]")).to_have_accessible_name("1 green")
    me.inspect("gizmos-trigger")
    me.board.locator('[data-play="build toy"]').click()
    expect(me.layout).to_contain_text("got 1 blue; returned 1 green; scored 2 points")
    me.board.locator('[data-seat="1"] [data-item="inventor"]').click()
    me.board.locator('[data-play="invent"]').click()
    expect(me.board.locator('[data-result="0"] tr').first.locator("b, .gz-points")).to_have_text(
        ["1", "0", "0", "2", "-4", "−1"]
    )


@pytest.mark.parametrize("language", ["it", "fa"])
def test_clockwork_is_played_to_its_end_on_a_phone(visit, language):
    me = visit(phone=True, language=language).start("gizmos", cards="clockwork", target=4)
    resize(me.page, 360, 640)
    me.screenshot(f"gizmos-clockwork-phone-{language}")
    problems = layout_problems(me.page)
    TouchPlayer(me).play_to_the_end()
    assert not problems + layout_problems(me.page)
