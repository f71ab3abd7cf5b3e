"""Gizmos for four on a phone, late in a game, when the table is at its fullest."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.gizmos_late_game import BUILT, HANDS, last_return, late_record, play_on
from tests.web.browser.gizmos_player import TouchPlayer
from tests.web.browser.layout import layout_problems, resize

pytestmark = pytest.mark.full

SIZES = ((360, 640), (390, 664), (640, 360), (844, 390))
SEATS = ["person", "beginner", "beginner", "beginner"]
NAMES = ["Alexandra"]
_SCROLLS = """() => [...document.querySelectorAll("html, .layout-board, .gz-results")]
    .filter((it) => it.scrollHeight > it.clientHeight + 1)
    .map((it) => `scrolls: ${it.className}`)"""
_PROMPT_COVERS_HAND = """() => {
    const [hand, prompt] = [".gz-hand", ".gz-prompt"]
        .map((it) => document.querySelector(it).getBoundingClientRect());
    return prompt.top < hand.bottom ? ["the prompt covers the hand"] : [];
}"""


def problems_at(me, name, sizes):
    found = []
    for width, height in sizes:
        resize(me.page, width, height)
        me.screenshot(f"gizmos-phone-{name}-{width}")
        here = layout_problems(me.page) + me.page.evaluate(_SCROLLS)
        here += me.page.evaluate(_PROMPT_COVERS_HAND)
        found += [f"{name} at {width} by {height}: {problem}" for problem in here]
    return found


@pytest.mark.parametrize("language", ["en", "it", "fa"])
def test_everything_can_be_read_and_tapped_and_nothing_scrolls(visit, language):
    me = play_on(visit(phone=True, language=language), late_record(), SEATS, NAMES)
    player, problems = TouchPlayer(me), []

    def measure(name, sizes=SIZES):
        problems.extend(problems_at(me, f"{language}-{name}", sizes))

    assert len(set(me.page.locator(".gz-player").all_inner_texts())) == 4
    expect(me.page.locator(".gz-last-move")).to_have_count(3)
    measure("turn")
    for seat, hand in enumerate(HANDS):
        player.press(f'[data-expand="{seat}"]')
        expect(me.dialog.locator(".gz-card-row .gz-name")).to_have_count(1 + hand + BUILT)
        measure(f"sheet-{seat}", {SIZES[0], SIZES[seat]})
        me.click_icon("close", me.dialog)
    for item in ("card:tide", "card:boiler", "handful:RBGY"):
        player.choose(item)
        measure(item.replace(":", "-"))

    play_on(me, late_record(), SEATS, NAMES, last_return(4))
    for colour in "RBG":
        player.press(f'.gz-pile[data-discard="{colour}"]')
    measure("return")

    play_on(me, late_record(), SEATS, NAMES)
    player.play("card:kettle", "build")
    player.play_to_the_end()
    measure("results")
    assert not problems, "\n".join(problems)


def test_tapping_an_enlarged_card_shut_selects_nothing(visit):
    me = play_on(visit(phone=True), late_record(), SEATS, NAMES)
    box, popover = me.page.locator(".gz-hand .gz-card").first.bounding_box(), ".gz-popover"
    finger, point = me.context.new_cdp_session(me.page), {"x": box["x"] + 20, "y": box["y"] + 20}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    shown = me.page.wait_for_selector(popover).bounding_box()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def middle_of(item):
        place = item.bounding_box()
        return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2

    def is_beneath(item):
        x, y = middle_of(item)
        return 0 < x - shown["x"] < shown["width"] and 0 < y - shown["y"] < shown["height"]

    beneath = next(filter(is_beneath, me.page.locator(".gz-playable[data-item]:visible").all()))
    x, y = middle_of(beneath)
    me.page.touchscreen.tap(x, y)
    expect(me.page.locator(popover)).to_have_count(0)
    # Had the first tap selected the card, this one would put it back.
    me.page.touchscreen.tap(x, y)
    expect(beneath).to_have_attribute("aria-pressed", "true")
