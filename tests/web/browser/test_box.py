"""Keeping the score of a real game on a phone, and the analysis board."""

import json
import re

import pytest
from playwright.sync_api import expect

import tinkertable as tt
from tests.coach.test_coach import played
from tests.web.browser import gizmos_player
from tests.web.browser.ingenious_player import Player, halves
from tests.web.browser.layout import resize
from tinkertable.core.replay import game_after, moves_of
from tinkertable.games.ingenious import Position

POSITION = "ingenious; tiles=Rh4Gh5; markers=1,0,0,0,0,0/; racks=/RG,RR,BO,BY,OP,YP; turn=1"


class Keeper(Player):
    """Enters what happens on a real table, by touch."""

    def __init__(self, visitor):
        super().__init__(visitor)
        self.side = 0

    def begin(self, game="ingenious", names=("Ada", "Bo")):
        me = self.visitor.open()
        me.click_icon("box", self.page.locator(".game-card").nth(int(game == "gizmos")))
        expect(me.dialog.locator(".name-fields input")).to_have_count(len(names))
        for field, name in zip(me.dialog.locator(".name-fields input").all(), names, strict=True):
            field.fill(name)
        me.dialog.locator(".dialog-foot .button").tap()
        expect(self.page).to_have_url(re.compile("#/box/"))
        return self

    def point(self, cell):
        q, r = ord(cell[0]) - ord("h"), int(cell[1:]) - 8
        for _ in range(self.side):
            q, r = -r, q + r
        return super().point(f"{chr(ord('h') + q)}{r + 8}")

    def place(self, move, moves=None):
        """It takes four taps: the tile, the cell of each half, and Place."""
        me = self.visitor
        wanted = me.moves + 1 if moves is None else moves
        self.tile(move).tap()
        for _, cell in halves(move):
            self.page.touchscreen.tap(*self.point(cell))
        self.place_button.tap()
        me.expect_moves(wanted)
        me.settled()

    def pick(self, tiles, done=False):
        dialog = self.page.locator("dialog.piece-picker")
        for tile in tiles:
            dialog.locator(f"[data-piece={tile}]").tap()
        if done or len(tiles) != 1:
            dialog.locator(".dialog-foot .button").tap()
        expect(dialog).to_have_count(0)

    def line(self, number, action):
        me = self.visitor
        me.click_icon("log")
        me.dialog.locator("li > button").nth(number - 1).tap()
        me.dialog.locator(f"[data-action={action}]").tap()


def keeper(visit, **options):
    me = visit(phone=True, **options)
    resize(me.page, 390, 664)
    return Keeper(me)


def rack_of(game, seat):
    return list(Position.of(game.view(seat)).players[seat].rack)


@pytest.mark.full
def test_a_whole_game_is_entered_by_touch_with_a_correction_and_a_hint_and_reviewed(visit):
    real = played("ingenious", ["greedy"] * 2, seed=5, rules="published")
    moves = [str(move) for move in moves_of(real)]
    assert {"swap", "keep"} & {*moves} == {"swap"}
    ada = keeper(visit).begin()
    me, page = ada.visitor, ada.page
    follower = visit().open("#" + page.url.partition("#")[2])
    me.settled("mine")
    # The third tile goes in the wrong way round, which is seen three moves later.
    (first, one), (second, other) = halves(moves[2])
    assert first != second
    for move in [*moves[:2], f"{first}:{other} {second}:{one}", *moves[3:6]]:
        ada.place(move)
    ada.line(3, "correct")
    me.expect_moves(2)
    ada.place(moves[2], moves=6)

    me.click_icon("hint")
    known = rack_of(game_after(real, 6), 0)
    ada.pick(known)
    expect(page.locator(".hints .move-card").first).to_be_visible()
    hinted = page.locator(".hints .move-card").first.get_attribute("data-move")
    assert hinted in game_after(real, 6).view(0).legal_moves()
    ada.expect_held(hinted)
    page.locator(".hints header .button").tap()
    page.reload()
    me.expect_moves(6)

    for number, move in enumerate(moves[6:], 6):
        before, after = game_after(real, number), game_after(real, number + 1)
        if move != "swap":
            ada.place(move)
        elif before.to_move == 0:
            expect(page.locator("button[value=swap]")).to_have_attribute("aria-disabled", "false")
            page.locator("button[value=swap]").tap()
        else:
            page.locator("[data-line=swap]").tap()
            ada.pick(rack_of(before, 1)[: number % 2 * 6], done=True)
        me.expect_moves(number + 1)
        if before.to_move == 0 and not after.is_over:
            known = [] if move == "swap" else known
            if move != "swap":
                known.remove("".join(colour for colour, _ in halves(move)))
            drawn = rack_of(after, 0)
            for tile in known:
                drawn.remove(tile)
            if drawn:
                ada.pick(drawn)
            known += drawn
    for each in (me, follower):
        expect(each.page.locator(".ing-results")).to_be_visible()
        expect(each.page.locator(".ing-score strong")).to_have_text([*map(str, real.scores)])

    page.locator(".result .button").tap()
    expect(page.locator(".breakdown")).to_be_visible()
    for number, basis in ((1, 1), (6, 0)):
        page.get_by_role("slider").press("Home")
        for _ in range(number):
            page.get_by_role("slider").press("ArrowRight")
        me.expect_moves(number)
        expect(page.locator(".basis")).to_have_count(basis)
        expect(page.locator(".chances small")).to_have_count(basis)
    expect(me.open().page.locator(".table-list li a")).to_contain_text("Ada and Bo")


@pytest.mark.full
def test_a_turned_board_takes_the_same_moves_and_names_those_that_no_longer_fit(visit):
    ada = keeper(visit).begin()
    me, page = ada.visitor, ada.page
    me.settled("mine")
    ada.place("R:h4 G:h5")
    for _ in range(2):
        me.click_icon("turn")
    ada.side = 2
    ada.place("B:l8 O:k8")
    ada.place("R:g4 Y:g5")
    ada.line(1, "correct")
    me.expect_moves(0)
    ada.place("R:h4 G:g5", moves=2)
    expect(page.locator(".banner.misfit")).to_contain_text(re.compile("Line 3 .* g5 is already"))
    me.inspect("box-misfit")
    me.click_icon("undo")
    me.expect_moves(3)
    ada.line(1, "correct")
    me.expect_moves(0)
    me.click_icon("undo")
    me.expect_moves(3)
    ada.line(1, "correct")
    me.expect_moves(0)
    ada.place("R:h4 G:g5", moves=2)
    page.reload()
    expect(page.locator("button:has(.icon-undo)")).to_have_attribute("aria-disabled", "true")
    me.click_icon("menu")
    with page.expect_download() as download:
        me.click_icon("download", me.dialog)
    assert len(json.loads(download.value.path().read_text())["events"]) == 3
    page.locator(".banner.misfit .primary").tap()
    me.settled("mine")
    ada.place("R:g4 Y:f5", moves=3)
    me.click_icon("log")
    expect(me.dialog.locator("li")).to_have_text(
        [re.compile(cells) for cells in ("h4 .* g5", "Bo.* l8 .* k8", "g4 .* f5")]
    )
    me.inspect("box-lines")


@pytest.mark.full
def test_four_taps_enter_the_tile_whatever_was_touched_or_held_before(visit):
    ada = keeper(visit).begin()
    me, page = ada.visitor, ada.page
    me.settled("mine")
    page.touchscreen.tap(*ada.point("h5"))
    ada.place("R:h4 G:h5")
    page.locator("[data-line=swap]").tap()
    expect(me.dialog.locator(".held-pieces > *")).to_have_count(5)
    expect(me.dialog.locator("[data-piece][aria-disabled=false]")).to_have_count(1)
    page.keyboard.press("Escape")
    me.click_icon("hint")
    ada.pick(["BO"] * 6)
    page.locator(".hints header .button").tap()
    page.locator(".ing-slot").first.tap()
    for cell in ("l8", "k8"):
        page.touchscreen.tap(*ada.point(cell))
    ada.expect_held("place B:l8 O:k8")
    ada.line(2, "correct")
    expect(me.dialog.locator(".held-pieces > button")).to_have_count(6)


@pytest.mark.full
def test_a_move_whose_answer_is_lost_is_entered_once(visit):
    ada = keeper(visit).begin()
    ada.visitor.tolerate("ERR_FAILED").settled("mine")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ada.page.route("**/lines", lose_the_answer, times=1)
    ada.place("R:h4 G:h5")
    ada.place("B:l8 O:k8")
    ada.visitor.click_icon("undo")
    ada.visitor.expect_moves(1)


@pytest.mark.full
def test_printed_gizmos_take_each_card_as_it_is_dealt(visit):
    ada = keeper(visit).begin("gizmos")
    me, page, real = ada.visitor, ada.page, tt.new_game("gizmos", seed=1)
    events = real.record()["events"]
    expect(page.locator(".outcomes h2")).to_have_text("Which inventor does Ada have?")
    me.inspect("box-gizmos-inventor")
    for event in events:
        page.locator(f'[data-line="{event}"]').tap()
    me.settled("mine")
    ada.line(4, "correct")
    page.locator(f'[data-line="{events[4]}"]').tap()
    expect(page.locator(".banner.misfit")).to_contain_text("Line 5 no longer fits")
    me.inspect("box-gizmos-misfit")
    me.click_icon("undo")
    expect(page.locator(".outcomes")).to_have_count(0)
    me.settled("mine")
    card = events[2].split()[1]
    real.play(f"reserve {card}")
    player = gizmos_player.TouchPlayer(me)
    player.choose(f"card:{card}")
    player.press('[data-play^="reserve"]')
    dealt = real.record()["events"][-1]
    page.locator(".outcomes input").fill(
        real.view(0).to_json()["components"]["cards"][dealt[5:]]["name"]
    )
    page.locator(f'[data-line="{dealt}"]').tap()
    me.expect_moves(1)
    expect(player.item(f"card:{dealt[5:]}")).to_be_visible()


@pytest.mark.full
def test_a_link_opens_a_position_whose_variations_are_saved_and_opened_again(visit, tmp_path):
    me = visit().open(f"#/position/{POSITION}")
    page, player = me.page, Player(me)
    me.settled("mine")
    expect(page.locator(".ing-tiles > *")).to_have_count(1)
    cards = page.locator(".best-moves[aria-busy=false] .move-card")
    moves = []
    for choice in (0, 1):
        moves.append(cards.nth(choice).get_attribute("data-move"))
        cards.nth(choice).click()
        player.expect_held(moves[-1])
        player.place_button.click()
        me.expect_moves(1)
        expect(page.locator(".best-moves")).to_contain_text("Enter this player’s rack")
        me.click_icon("back")
        me.expect_moves(0)
    page.locator(".variation button").click()
    me.expect_moves(1)
    me.inspect("analysis")
    page.reload()
    expect(page.locator(".variation [aria-current]")).to_be_visible()
    me.button("Make main line").click()
    me.click_icon("menu")
    with page.expect_download() as download:
        me.click_icon("download", me.dialog)
    download.value.save_as(tmp_path / "study.json")
    saved = json.loads((tmp_path / "study.json").read_text())
    assert [node["events"][0] for node in saved["tree"][1:]] == moves[::-1]
    assert tt.View.from_record(saved, 1).to_move == 0
    other = visit()
    other.open_record(json.dumps(saved))
    expect(other.page.locator(".variations li")).to_have_count(2)


@pytest.mark.full
def test_a_position_is_set_up_by_hand_and_played_on_with_a_friend(visit):
    me = visit().tolerate("status of 400").open()
    page = me.page
    me.click_icon("branch")
    me.dialog.locator(".dialog-foot .button").click()
    me.settled("mine")
    me.click_icon("edit")
    board = Player(me)
    board.grid = me.dialog.locator(".ing-editor > div").first
    me.dialog.locator("[data-piece=BY]").click()
    for cell in ("h8", "h9", "f8", "g8", "f8"):
        page.mouse.click(*board.point(cell))
    me.dialog.locator("[data-piece=RR]").click()
    for slot in range(6):
        me.dialog.locator(".held-pieces").nth(1).locator("button").nth(slot).click()
    me.dialog.locator(".counts input").nth(2).fill("7")
    me.dialog.get_by_label("To move").select_option(index=1)
    me.button("Analyse it").click()
    expect(me.dialog.locator(".correction")).to_contain_text("only 5 RR tiles")
    me.inspect("editor-ingenious")
    me.dialog.locator(".held-pieces").nth(1).locator("button").first.click()
    me.button("Analyse it").click()
    expect(page.locator(".best-moves .move-card").first).to_be_visible()
    me.click_icon("menu")
    me.click_icon("link", me.dialog)
    expect(me.dialog.locator("input").first).to_have_value(
        "ingenious; players=2; tiles=Bh8Yh9; markers=0,0,7,0,0,0/0,0,0,0,0,0; "
        "racks=?,?,?,?,?,?/RR,RR,RR,RR,RR,?; turn=1"
    )
    page.keyboard.press("Escape")
    me.click_icon("menu")
    me.click_icon("play", me.dialog)
    me.dialog.locator("select").select_option(label="A friend")
    me.button("Start the game").click()
    expect(page.locator("dialog.inviting")).to_be_visible()
    expect(page.locator(".ing-tiles > *")).to_have_count(1)
    expect(page.locator(".ing-slot[data-tile=RR]")).to_have_count(5)


@pytest.mark.full
def test_gizmos_is_analysed_from_a_replay_and_set_up_by_hand(visit):
    me, game = visit(), played("gizmos", ["greedy"] * 2, 12)
    page = me.page
    me.open_record(json.dumps(game.record()))
    me.expect_moves(0)
    me.click_icon("forward")
    me.expect_moves(1)
    me.click_icon("branch")
    expect(page.locator(".variations li")).to_have_count(12)
    me.expect_moves(1)
    me.settled("mine")
    gizmos_player.Player(me).play("inventor")
    expect(page.locator(".variation")).to_have_count(1)
    me.click_icon("first")
    me.expect_moves(0)
    me.click_icon("edit")
    me.dialog.locator("[data-pile=machines] select").first.select_option(index=1)
    me.dialog.locator(".counts input").first.fill("9")
    me.inspect("editor-gizmos")
    me.button("Analyse it").click()
    expect(page.locator(".variations li")).to_have_count(0)
    me.settled("mine")
    assert gizmos_player.Player(me).store()["R"] == 9
    me.inspect("analysis-gizmos")


def test_a_table_under_way_has_no_way_to_the_analysis_board(visit):
    me = visit().start("ingenious")
    me.finish_turn()
    me.open(f"#/t/{me.table}/replay").expect_moves(0)
    expect(me.page.locator(".icon-log")).to_be_visible()
    expect(me.page.locator(".icon-branch")).to_have_count(0)


@pytest.mark.full
def test_a_link_to_an_impossible_position_says_why_in_the_readers_language(visit):
    me = visit(language="it").tolerate("status of 400").open("#/position/ingenious;tiles=Rh4Gh6")
    expect(me.page.locator("main [role=alert]")).to_contain_text(re.compile("Tessera .*h4.* h6"))
    me.open().click_icon("branch")
    for text, words in (
        ("gizmos; inventors=smith/clerk", "La fila di livello 1"),
        ("ingenious; markers=-1,0,0,0,0,0/", "markers deve"),
    ):
        me.dialog.locator("input.field").first.fill(text)
        me.dialog.locator(".dialog-foot .button").click()
        expect(me.page.locator(".toasts")).to_contain_text(words)
