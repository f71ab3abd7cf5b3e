"""A game goes on through reloads, lost connections and a server that dies."""

import pytest
from playwright.sync_api import expect

from tests.games.parts import WITH_BOARD
from tests.web.browser.relay import Relay

OUTAGE = "WebSocket connection to .* failed"


@pytest.fixture
def relay(server):
    between = Relay(server.port)
    yield between
    between.close()


@pytest.fixture
def table(visit, relay):
    """Ada is to move and connected directly. Bea's phone is behind the relay."""
    ada = visit().start("ingenious", ["person", "person"])
    return ada, visit(relay.url, phone=True).tolerate(OUTAGE).sit(ada.table, ada.invite, ["Bea"])


@pytest.mark.full
def test_a_reload_keeps_the_seat_and_the_log(visit):
    me = visit().start("gizmos")
    me.play_hint()
    me.settled("mine")
    moves, log = me.moves, me.page.locator(".log").inner_text()
    me.page.reload()
    assert (me.settled(), me.moves) == ("mine", moves)
    assert me.page.locator(".log").inner_text() == log


def test_a_dropped_connection_is_shown_and_recovers(table, relay):
    ada, bea = table
    relay.cut()
    expect(bea.page.get_by_text("Reconnecting")).to_be_visible()
    moves = ada.finish_turn()
    relay.restore()
    assert (bea.settled("mine"), bea.moves) == ("mine", moves)
    expect(bea.page.get_by_text("Reconnecting")).to_be_hidden()


@pytest.mark.full
def test_a_phone_that_wakes_on_a_dead_socket_is_shown_what_it_missed(table, relay):
    ada, bea = table
    relay.lose_all()
    moves = ada.finish_turn()
    assert bea.moves == 0
    bea.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    expect(bea.page.get_by_text("while you were away")).to_be_visible()
    assert (bea.settled("mine"), bea.moves) == ("mine", moves)
    bea.button("Moves").click()
    expect(bea.dialog.locator(".missed")).to_have_count(moves)


@pytest.mark.full
def test_a_take_back_during_an_outage_reaches_the_log(visit, relay):
    me = visit().start("ingenious")
    watcher = visit(relay.url).tolerate(OUTAGE).go_to(me.table)
    me.play_hint()
    me.settled("mine")
    watcher.expect_moves(me.moves)
    relay.cut()
    me.button("Undo").click()
    me.expect_moves(0)
    me.move_by_api()
    me.settled("mine", after=0)
    relay.restore()
    expect(watcher.page.locator(".log li")).to_have_text(
        me.page.locator(".log li").all_text_contents()
    )


@pytest.mark.full
@pytest.mark.parametrize("received", [False, True], ids=["move lost", "answer lost"])
def test_a_move_made_on_a_failing_connection_is_played_once(visit, relay, received):
    me = visit(relay.url).tolerate(OUTAGE).start("gizmos")
    confirm = me.choose_hint()
    (relay.lose_answers if received else relay.lose_all)()
    confirm.click()
    relay.cut()
    relay.restore()
    me.settled("mine", after=0)
    log = me.api(f"/app/tables/{me.table}/frames/{me.moves}")["log"]
    assert [entry["seat"] for entry in log].count(0) == 1
    expect(me.page.locator(".toast.error")).to_have_count(0)


@pytest.mark.full
@pytest.mark.parametrize("game", WITH_BOARD)
def test_a_move_made_offline_shows_as_waiting_and_outlasts_the_page(visit, relay, game):
    me = visit(relay.url, phone=True).tolerate(OUTAGE).start(game, ["person"] * 2)
    other = visit().sit(me.table, me.invite, ["Bea"])
    me.button("Hint").click()
    other.button("Agree").click()
    expect(me.page.locator(".move-card").first).to_be_visible()
    confirm = me.choose_hint()
    relay.cut()
    confirm.click()
    expect(me.board).to_contain_text("Waiting to send: ")
    assert me.settled() == "theirs"
    me.screenshot(f"waiting-{game}")
    me.page.goto("about:blank")
    relay.restore()
    me.go_to(me.table)
    expect(me.page.get_by_text("has now been played")).to_be_visible()
    other.expect_moves(1)


def lose_the_next_answer(visitor, path):
    def lose(route):
        route.fetch()
        route.abort()

    visitor.tolerate("ERR_FAILED").page.route(f"**{path}", lose, times=1)


@pytest.mark.full
def test_a_lost_answer_costs_no_seat_and_nobody_is_seated_twice(visit):
    ada = visit().start("gizmos", ["person"] * 3)
    bea, invitation = visit(), f"#/t/{ada.table}/join/{ada.invite}"
    other_tab = bea.context.new_page()
    other_tab.goto(f"{bea.url}/{invitation}")
    expect(other_tab.get_by_role("button", name="Take a seat")).to_be_visible()
    lose_the_next_answer(bea, "/seats")
    bea.open(invitation).button("Take a seat").click()
    expect(bea.page.get_by_role("alert")).to_contain_text("does not answer")
    for page in (bea.page, other_tab):
        page.get_by_role("button", name="Take a seat").click()
        expect(page.locator(".banner")).to_contain_text("One seat is still free.")
        expect(page.get_by_role("button", name="Undo")).to_be_visible()

    lose_the_next_answer(bea, "/seats")
    bea.open().page.locator(".game-card .button.primary").first.click()
    expect(bea.page.locator(".toast.error")).to_be_visible()
    bea.page.reload()
    bea.page.locator(".table-list li a", has_text="Beginner bot").click()
    assert bea.settled("mine") == "mine"


@pytest.mark.full
def test_the_browser_resumes_by_itself_after_the_server_is_killed(visit, own_server):
    me = visit(own_server.url).tolerate(OUTAGE).start("gizmos")
    me.play_hint()
    me.settled("mine")
    moves, confirm = me.moves, me.choose_hint()
    own_server.kill()
    expect(me.page.get_by_text("Reconnecting")).to_be_visible()
    confirm.click()
    own_server.start()
    me.settled("mine", after=moves)
    assert me.page.locator(".log .move").count() == me.moves > moves
