"""Every screen of the app, in each size, theme and direction, passes axe-core."""

import pytest
from playwright.sync_api import expect

from tests.games.parts import WITH_BOARD
from tests.web.browser.visitor import HOME_NAME

full = pytest.mark.full
DEVICES = [
    pytest.param({"language": "en"}, id="laptop-en", marks=full),
    pytest.param({"language": "fa", "phone": True, "dark": True}, id="phone-fa-dark"),
    pytest.param({"language": "it", "phone": True}, id="phone-it", marks=full),
    pytest.param({"language": "fa", "dark": True}, id="laptop-fa-dark", marks=full),
]


def inspect_dialog(visitor, name, selector):
    expect(visitor.page.locator(f"dialog[open]{selector}").last).to_be_visible()
    visitor.inspect(name)
    visitor.page.keyboard.press("Escape")


@pytest.fixture
def me(request, visit, server):
    return visit(f"http://{HOME_NAME}:{server.port}", **request.param)


@pytest.fixture
def tag(request):
    return request.node.callspec.id


@pytest.mark.parametrize("me", DEVICES, indirect=True)
def test_screens_before_a_game(me, tag, visit):
    expect(me.open().page.locator(".game-card").first).to_be_visible()
    me.inspect(f"front-{tag}")
    me.click_icon("settings")
    inspect_dialog(me, f"settings-{tag}", "")
    me.click_icon("people")
    me.click_icon("add", me.dialog)
    me.screenshot(f"form-{tag}")
    me.dialog.locator("summary").click()
    me.dialog.locator(".setting").last.scroll_into_view_if_needed()
    inspect_dialog(me, f"options-{tag}", ".form")
    me.click_icon("book")
    inspect_dialog(me, f"rules-{tag}", ".prose")
    me.click_icon("learn")
    me.settled()
    me.inspect(f"tutorial-{tag}")

    host = visit().start("gizmos", ["person", "person", "greedy"])
    expect(me.open(f"#/t/{host.table}/join/{host.invite}").page.locator("form")).to_be_visible()
    me.inspect(f"join-{tag}")
    expect(me.open("#/t/none").page.get_by_role("alert")).to_be_visible()
    me.inspect(f"error-{tag}")


@full
@pytest.mark.parametrize("me", DEVICES, indirect=True)
def test_screens_at_a_table(me, tag, visit):
    me.start("ingenious", ["person"] * 3, names=["Ada", "علی"], open_invitation=True)
    inspect_dialog(me, f"invite-{tag}", ".inviting")
    me.inspect(f"curtain-{tag}")
    zoe = visit().sit(me.table, me.invite, ["Zoë"])
    me.page.locator(".curtain button").click()
    zoe.api(f"/app/tables/{me.table}/proposals", {"kind": "hints"}, zoe.tokens()[0])
    expect(me.page.locator(".banner.asking")).to_be_visible()
    me.settled("mine", "curtain")
    me.inspect(f"proposal-{tag}")
    me.click_icon("menu")
    me.inspect(f"menu-{tag}")
    me.click_icon("people", me.dialog)
    inspect_dialog(me, f"players-{tag}", ":has(.seats)")

    me.start("gizmos", ["greedy", "greedy"], names=[], target=5).settled("over")
    expect(me.page.locator(".result")).to_be_visible()
    me.inspect(f"result-{tag}")
    me.click_icon("play", me.page.locator(".result"))
    me.page.get_by_role("slider").fill("5")
    me.expect_moves(5)
    me.inspect(f"replay-{tag}")
    me.click_icon("log")
    me.inspect(f"log-{tag}")
    expect(me.open().page.locator(".table-list li a")).to_have_count(2)
    me.inspect(f"games-{tag}")


@pytest.mark.full
def test_the_browsers_language_chooses_and_the_user_can_overrule_it(visit):
    me = visit(language="fa-IR").start("ingenious")
    root = me.page.locator("html")
    expect(root).to_have_attribute("dir", "rtl")
    assert me.page.title().startswith("● نوبت شماست")
    me.click_icon("menu")
    me.click_icon("settings", me.dialog)
    me.page.get_by_role("radio", name="تیره").check()
    expect(root).to_have_attribute("data-theme", "dark")
    me.page.get_by_role("radio", name="Italiano").click()
    expect(me.button("Consiglio")).to_be_visible()
    for name, value in {"lang": "it", "dir": "ltr", "data-theme": "dark"}.items():
        expect(root).to_have_attribute(name, value)


@full
@pytest.mark.parametrize("game", WITH_BOARD)
def test_a_tutorial_asks_for_no_move_while_it_only_explains(visit, game):
    me = visit().open(f"#/learn/{game}")
    expect(me.board).to_contain_text("Nothing to play just yet")
    me.button("Next").click()
    me.settled("mine")
    expect(me.board).not_to_contain_text("Nothing to play just yet")


@full
def test_a_game_is_set_up_by_keyboard_alone(visit):
    me = visit().open()
    expect(me.page.locator(".game-card").first).to_be_visible()

    def tab_to(control):
        for _ in range(30):
            me.page.keyboard.press("Tab")
            if control.evaluate("(control) => control === document.activeElement"):
                return
        pytest.fail("The Tab key does not reach the control.")

    tab_to(me.button("Friends & options").first)
    me.page.keyboard.press("Enter")
    seat = me.dialog.get_by_label("Player 2", exact=True)
    tab_to(seat)
    me.page.keyboard.press("ArrowDown")
    expect(seat).to_have_value("Casual bot")
    expect(seat).to_be_focused()
    tab_to(me.button("Start the game"))
    me.page.keyboard.press("Enter")
    me.settled("mine")
    expect(me.board).to_contain_text("Casual bot")


@pytest.mark.full
def test_the_focus_is_never_lost_to_a_dialog_a_curtain_or_a_removed_control(visit):
    me = visit().start("ingenious", ["person"] * 2, names=["Ada", "Bea"])
    expect(me.page.locator(".curtain .card")).to_be_focused()
    me.button("I am Ada").press("Enter")
    expect(me.board.locator(":focus")).to_have_count(1)
    me.button("Menu").press("Enter")
    me.button("Settings").press("Enter")
    expect(me.dialog).to_contain_text("Pace of the bots")
    me.button("Close").press("Enter")
    expect(me.button("Menu")).to_be_focused()

    me.open().button("Friends & options").first.click()
    me.button("Add a player").press("Enter")
    me.button("Remove player 3").press("Enter")
    expect(me.dialog.get_by_label("Player 1", exact=True)).to_be_focused()


@full
def test_arrowing_through_a_seats_list_changes_no_other_seat(visit):
    me = visit().open()
    box = me.page.get_by_role("region", name="Gizmos")
    expect(box).to_contain_text("not the boxed one")
    me.click_icon("people", box)
    expect(me.dialog).to_contain_text("not the boxed one")
    mine, other = (me.dialog.get_by_label(f"Player {seat}", exact=True) for seat in (1, 2))
    for key in ["ArrowUp"] * 4 + ["ArrowDown"] * 2:
        other.press(key)
        expect(mine).to_have_value("Me")
    expect(other).to_have_value("Beginner bot")

    mine.press("ArrowDown")
    expect(me.dialog.get_by_role("status")).to_contain_text("You have no seat")
    other.select_option(label="Me")
    expect(mine).to_have_value("Someone at this screen")
    expect(me.dialog.get_by_role("status")).to_be_empty()


@full
@pytest.mark.parametrize("game", WITH_BOARD)
def test_the_games_keys_work_after_the_bar_was_used(visit, game):
    me = visit().start(game)
    for use in (me.button("Moves").click, lambda: me.button("Moves").press("Enter")):
        me.settled("mine")
        moves = me.moves
        use()
        me.page.keyboard.press("1")
        me.page.keyboard.press("Enter")
        me.settled(after=moves)
