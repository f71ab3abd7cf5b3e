"""Whole games in Firefox and WebKit. `test_other_browsers.py` runs them, with no network."""

import os
from pathlib import Path

import pytest

import tinkertable as tt
from tests.web.browser import gizmos_player, ingenious_player
from tests.web.browser.driven_page import DrivenPage
from tests.web.browser.drivers import Firefox, WebKit
from tests.web.browser.visitor import LAPTOP, PHONE, Visitor

_WATCH = """() => {
    localStorage.setItem("tinkertable.pace", '"instant"');
    window.errors = [];
    console.error = (...said) => errors.push(said.join(" "));
    addEventListener("error", (event) => errors.push(event.message ?? `${event.target}`), true);
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}"""


class DrivenVisitor(Visitor):
    def __init__(self, browser, url):
        self.url, self.page = url, DrivenPage(browser)
        self.layout, self.board = map(self.page.locator, (".layout", ".layout-board"))

    def screenshot(self, name):
        if folder := os.environ.get("TINKERTABLE_SCREENSHOTS"):
            file = Path(folder) / f"{type(self.page.browser).__name__.lower()}-{name}.png"
            self.page.browser.screenshot(file)


@pytest.fixture(
    scope="module", params=[(Firefox, LAPTOP), (WebKit, PHONE)], ids=["firefox", "webkit"]
)
def driven(request, tmp_path_factory):
    kind, size = request.param
    with kind.open(tmp_path_factory.mktemp("home"), size) as browser:
        yield browser


@pytest.fixture
def me(driven, server):
    """The app changes pages by the fragment alone, so one watch sees every page after its start."""
    driven.navigate("about:blank")
    visitor = DrivenVisitor(driven, server.url).open("#/nowhere")
    visitor.page.evaluate(_WATCH)
    visitor.open("#/").page.wait_for_selector(".game-card .play")
    visitor.screenshot("front")
    yield visitor
    assert visitor.page.evaluate("() => errors") == []


def finished_game(me, results):
    me.page.wait_for_selector(results)
    game = tt.Game.from_record(me.api(f"/api/tables/{me.table}/record"))
    me.screenshot(f"{game.name}-end")
    assert game.is_over
    return game


def test_ingenious_by_clicks(me):
    player = ingenious_player.MousePlayer(me.start("ingenious"))

    def play(move):
        if me.moves in (20, 21):
            me.screenshot("ingenious")
        player.play_by_clicks(move)

    played = player.play_out(play)
    events = finished_game(me, ".ing-rank").view(None).events
    assert [event.text for event in events if event.seat == 0 and not event.by_chance] == played


def test_gizmos_by_clicks(me):
    player = gizmos_player.Player(me.start("gizmos"))
    turn = me.settled("mine", "over")
    while turn != "over":
        if 20 <= me.moves < 26:
            me.screenshot("gizmos")
        turn = player.decide()
    finished_game(me, ".gz-results")
