"""Every screen can be read and tapped on a phone, upright and on its side, in each language."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.coach.test_coach import played
from tests.games.parts import WITH_BOARD
from tests.web.browser.layout import PHONE_SIZES, layout_problems, resize
from tests.web.browser.test_box import Keeper
from tests.web.browser.visitor import HOME_NAME, UNPAINTED, screenshot_folder
from tinkertable.core.replay import game_after, moves_of
from tinkertable.core.snapshot import count_moves
from tinkertable.web.tokens import new_secret

pytestmark = [pytest.mark.full, pytest.mark.parametrize("phone", ["en", "it", "fa"], indirect=True)]

NAMES = ["Alexandra", "Massimiliano", "Maria Antonietta della Rovere", "محمدرضا شجریان"]
WIDEST_NAME = "W" * 40
BAD_CARDS = b"id,name,level\nx,Perpetuum mobile,nine\n"
# Messages pass, and the pieces on a board lie over the names of its cells.
OVERLAYS = ".toasts, .offline, .ing-callouts, .ing-grid svg"
PALETTE_IS_CUT = """() => {
    const bottomOf = (name) => document.querySelector(name)?.getBoundingClientRect().bottom;
    return bottomOf(".ing-palette") > bottomOf(".layout-board") + 1;
}"""


class Phone:
    """Gathers the problems of many screens, so that one run shows them all."""

    def __init__(self, visitor, language):
        self.visitor, self.language, self.problems = visitor, language, []
        self._sizes = list(PHONE_SIZES)
        if not screenshot_folder():
            visitor.page.add_init_script(UNPAINTED)
        resize(visitor.page, *self._sizes[0])

    def measure(self, name):
        page = self.visitor.page
        # A phone has no pointer that stays behind to hover over whatever comes to lie under it.
        page.mouse.move(0, 0)
        for width, height in self._sizes:
            resize(page, width, height)
            screen = f"{name}-{self.language}-{width}"
            self.visitor.screenshot(screen)
            found = layout_problems(page, overlays=OVERLAYS)
            if page.evaluate(PALETTE_IS_CUT):
                found = [*found, "some tiles of the palette are out of sight"]
            self.problems += [f"{screen}: {problem}" for problem in found]
        # The next screen starts at the size that this one ended with.
        self._sizes.reverse()

    def measure_dialog(self, name, selector=""):
        expect(self.visitor.page.locator(f"dialog[open]{selector}").last).to_be_visible()
        self.measure(name)
        self.visitor.page.keyboard.press("Escape")

    def play_on(self, game, seats):
        """Go to a table that starts where a game stands, so that chance does not change it."""
        me = self.visitor
        asked = {"record": game.record(), "moves": count_moves(game), "seats": seats}
        made = me.api("/app/reviews/tables", asked)
        me.sit(made["id"], made["invite"], NAMES[:1])

    def check(self):
        if self.problems:
            pytest.fail("\n".join(self.problems), pytrace=False)


@pytest.fixture
def phone(request, visit, server):
    url = f"http://{HOME_NAME}:{server.port}"
    return Phone(visit(url, language=request.param, phone=True), request.param)


def test_the_screens_before_a_game(phone, visit):
    me, page = phone.visitor.tolerate("status of 400"), phone.visitor.page
    cards = me.open().page.locator(".game-card")
    expect(cards).to_have_count(len(WITH_BOARD))
    phone.measure("front")
    me.click_icon("settings")
    phone.measure_dialog("settings")
    for index in range(len(WITH_BOARD)):
        me.click_icon("people", cards.nth(index))
        me.click_icon("add", me.dialog)
        me.click_icon("add", me.dialog)
        me.dialog.locator(".seat-editor select").nth(1).select_option(index=0)
        me.dialog.locator(".seat-editor select").nth(2).select_option(index=1)
        me.dialog.locator(".seat-editor .toggle").click()
        me.dialog.locator(".pace-editor .segments input").nth(1 + index).check()
        me.dialog.locator("summary").click()
        for upload in me.dialog.locator("input[type=file]").all():
            upload.set_input_files(
                {"name": "cards.csv", "mimeType": "text/csv", "buffer": BAD_CARDS}
            )
            expect(me.dialog.locator(".gz-error")).to_contain_text("cards.csv")
            me.dialog.locator(".gz-upload-controls .button").first.click()
            phone.measure_dialog("card-set", ".wide")
        phone.measure_dialog(f"form-{index}", ".form")
        me.click_icon("book", cards.nth(index))
        phone.measure_dialog(f"rules-{index}", ".prose")
    me.open_record(
        '{"format": 1, "game": "ingenious", "players": 2, "options": {"winner": "x"}, "events": []}'
    )
    expect(page.locator(".toast")).to_contain_text(re.compile("winner.*lowest.*total.*highest"))
    phone.measure("refusal")

    host = visit().start("gizmos", ["person"] * 4, names=NAMES[1:], clock={"days": 3})
    expect(me.open(f"#/t/{host.table}/join/{host.invite}").page.locator("form")).to_be_visible()
    phone.measure("join")
    expect(me.open("#/t/none").page.locator("main [role=alert]")).to_be_visible()
    phone.measure("error")
    phone.check()


def test_the_screens_of_a_table_among_people(phone, visit):
    me, page = phone.visitor, phone.visitor.page
    me.start("ingenious", ["person"] * 4, names=NAMES[1:3], open_invitation=True, clock={"days": 3})
    phone.measure_dialog("invite", ".inviting")
    phone.measure("curtain")
    me.click_icon("menu")
    me.click_icon("people", me.dialog)
    me.dialog.locator(".seats .button").last.click()
    phone.measure_dialog("stand-in", ".narrow")
    me.dialog.locator(".seats .button").first.click()
    phone.measure_dialog("rename", ":has(form)")
    page.keyboard.press("Escape")
    friend = visit().sit(me.table, me.invite, [NAMES[0], NAMES[3]])
    page.locator(".curtain button").click()
    me.settled("mine")
    page.locator("button.ing-slot").first.press("Enter")
    phone.measure("ingenious")
    friend.api(f"/app/tables/{me.table}/proposals", {"kind": "hints"}, friend.tokens()[0])
    expect(page.locator(".banner.asking")).to_be_visible()
    phone.measure("proposal")
    me.click_icon("menu")
    phone.measure("menu")
    me.click_icon("people", me.dialog)
    phone.measure("players")
    me.click_icon("eye", me.dialog)
    phone.measure_dialog("link", ":has(.share)")
    page.keyboard.press("Escape")
    me.click_icon("menu")
    me.click_icon("trash", me.dialog)
    phone.measure_dialog("confirmation", ".narrow")
    expect(me.open().page.locator(".table-list li a")).to_have_count(1)
    phone.measure("games")
    phone.check()


def test_the_screens_of_a_player(phone, visit):
    me, page, friend = phone.visitor, phone.visitor.page, visit().open("#/nowhere")
    for visitor, name in ((me.open("#/nowhere"), NAMES[2]), (friend, WIDEST_NAME)):
        visitor.api("/app/player", {"key": new_secret(), "name": name})
    me.start("ingenious", ["person"] * 2, NAMES[2:3], clock={"seconds": 3600}, rated=True)
    friend.sit(me.table, me.invite, [WIDEST_NAME])
    me.finish_turn(), friend.move_by_api()
    friend.api(f"/app/tables/{me.table}/messages", {"text": "W" * 280}, friend.tokens()[0])
    me.click_icon("chat")
    phone.measure_dialog("chat")
    friend.api(f"/api/tables/{me.table}/resign", {}, friend.tokens()[0])
    expect(page.locator(".new-rating")).to_be_visible()
    phone.measure("resigned")
    me.api("/app/player/changes", {"on_ladder": True})
    made = friend.api(
        "/api/tables", {"game": "gizmos", "seats": ["person"] * 2, "clock": {"days": 1}}
    )
    friend.api(f"/api/tables/{made['id']}/seats", {"invite": made["invite"], "name": WIDEST_NAME})
    rival = {"player": friend.api("/app/player/opponents")[0]["id"]}
    friend.api(f"/app/tables/{made['id']}/challenges", rival, made["owner"])
    code = friend.api("/app/player/codes", {"kind": "link"})["code"]
    for name, address, part in [
        ("challenge", f"t/{made['id']}", ".terms"),
        ("sign-in", f"sign-in/{code}", ".toggle"),
        ("profile", "me", ".chart"),
        ("ladder", "ladder", ".own"),
        ("account", "account", ".share-link"),
    ]:
        expect(me.open(f"#/{address}").page.locator(part).first).to_be_visible()
        phone.measure(name)
    me.click_icon("phone")
    phone.measure_dialog("device-link")
    phone.check()


@pytest.mark.parametrize("game", WITH_BOARD)
def test_the_screens_of_each_game(phone, game):
    me, page = phone.visitor, phone.visitor.page
    me.open(f"#/learn/{game}").settled()
    phone.measure(f"tutorial-{game}")
    page.locator(".tutorial-next").click()
    me.settled("mine")
    phone.measure(f"tutorial-move-{game}")

    whole = played(game, ["greedy"] * 4, **({"teams": True} if game == "ingenious" else {}))
    late = game_after(whole, count_moves(whole) - 8)
    phone.play_on(late, ["person" if seat == late.to_move else "beginner" for seat in range(4)])
    me.settled("mine")
    phone.measure(f"late-{game}")
    me.click_icon("hint")
    expect(page.locator(".hints")).to_be_visible()
    phone.measure(f"hints-{game}")
    page.evaluate("heldSend = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; null")
    me.board.locator("button.primary:enabled").first.click()
    me.settled("theirs")
    phone.measure(f"waiting-{game}")
    page.evaluate("WebSocket.prototype.send = heldSend; null")

    last = game_after(whole, count_moves(whole) - 1)
    phone.play_on(last, ["person" if seat == last.to_move else "beginner" for seat in range(4)])
    ending = {
        "number": me.api(f"/api/tables/{me.table}")["number"],
        "move": str(moves_of(whole)[-1]),
    }
    me.api(f"/api/tables/{me.table}/moves", ending, me.tokens()[0])
    expect(page.locator(".result")).to_be_visible()
    me.api(f"/app/tables/{me.table}/rematch", {}, me.tokens()[0])
    phone.measure(f"result-{game}")

    me.open_record(json.dumps(whole.record() | {"names": NAMES}))
    me.expect_moves(0)
    me.click_icon("last")
    me.settled("over")
    phone.measure(f"replay-{game}")
    me.click_icon("log")
    phone.measure_dialog(f"log-{game}")

    names = [WIDEST_NAME, NAMES[1]]
    me.open_record(json.dumps(played(game, ["random"] * 2, 8).record() | {"names": names}))
    me.click_icon("graph")
    expect(page.locator(".breakdown")).to_be_visible()
    page.get_by_role("slider").press("Home")
    me.expect_moves(0)
    page.get_by_role("slider").blur()
    page.keyboard.press("1")
    me.board.locator("button.primary:enabled").first.click()
    expect(page.locator(".chances [aria-pressed=true]")).to_be_in_viewport(ratio=1)
    phone.measure(f"review-{game}")
    me.click_icon("play", page.locator(".move-review"))
    phone.measure_dialog(f"play-on-{game}")
    phone.check()


def test_the_screens_of_a_real_box_and_of_the_analysis_board(phone):
    me, page = phone.visitor, phone.visitor.page
    for index, game in enumerate(("ingenious", "gizmos")):
        me.click_icon("branch", me.open().page.locator(".game-card").nth(index))
        phone.measure_dialog(f"analysis-form-{game}")
        me.click_icon("box", page.locator(".game-card").nth(index))
        me.dialog.locator(".segments").first.locator("input").last.check()
        for field, name in zip(me.dialog.locator(".name-fields input").all(), NAMES, strict=True):
            field.fill(name)
        phone.measure(f"box-form-{game}")
        me.dialog.locator(".dialog-foot .button").click()
        if game == "gizmos":
            expect(page.locator(".outcomes")).to_be_visible()
            for _ in range(4):
                page.locator(".outcomes .button").first.click()
                expect(page.locator(".outcomes .busy")).to_have_count(0)
            phone.measure("box-deal")
        else:
            enter_a_few_tiles(phone)
        late = played(game, ["greedy"] * 4, 30)
        me.open(f"#/position/{late.view(late.to_move).to_text()}").settled("mine")
        page.locator(".best-moves .move-card").first.click()
        phone.measure(f"analysis-{game}")
        me.board.locator("button.primary:enabled").first.click()
        me.settled(after=0)
        phone.measure(f"analysis-next-{game}")
        me.click_icon("branch")
        phone.measure_dialog(f"variations-{game}")
        me.click_icon("edit")
        phone.measure_dialog(f"editor-{game}")
        me.click_icon("menu")
        me.click_icon("link", me.dialog)
        phone.measure_dialog(f"position-{game}")
    record = {"format": 2, "game": "ingenious", "players": 2, "events": ["R:h8 G:h9", "B:g8 B:g9"]}
    me.open_record(json.dumps(record))
    me.expect_moves(0)
    me.click_icon("graph")
    expect(page.locator(".chances small")).to_be_visible()
    phone.measure("review-unknown")
    phone.check()


def enter_a_few_tiles(phone):
    me, page, keeper = phone.visitor, phone.visitor.page, Keeper(phone.visitor)
    me.settled("mine")
    keeper.place("R:h4 G:h5")
    phone.measure("box")
    keeper.tile("B:l8 O:k8").tap()
    page.touchscreen.tap(*keeper.point("l8"))
    phone.measure("box-pointing")
    page.locator("[data-racks]").tap()
    page.locator("[data-piece=BO]").tap()
    phone.measure_dialog("box-rack")
    keeper.line(1, "correct")
    me.expect_moves(0)
    phone.measure("box-correcting")
    page.locator(".correcting .button").tap()
    me.click_icon("log")
    me.dialog.locator("li > button").first.tap()
    phone.measure_dialog("box-lines")
    me.click_icon("menu")
    phone.measure_dialog("box-menu")
