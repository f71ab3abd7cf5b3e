"""The Gizmos board, played in a real browser against a real server."""

import re

import pytest
from playwright.sync_api import expect

import tinkertable as tt
from tests.web.browser.gizmos_player import (
    CONFIRM,
    KeyboardPlayer,
    Player,
    TouchPlayer,
    card,
    inventors,
)
from tests.web.browser.layout import resize

FULL = pytest.mark.full
# No level has more than three cards, so all of them are always face up.
CARDS = [
    card("pump", 1, "blue", name="Bilge Pump", produces="B"),
    card("well", 1, "blue", name="Well", red="1", produces="B"),
    card("soot", 1, "black", name="Soot", produces="B>K"),
    card("jig", 2, name="Jig", when_built="free build 2"),
    card("horn", 2, "green", name="Horn", when_built="reserve + choose 2"),
    card("vault", 2, "yellow", name="Vault", red="9", when_built="gain YY"),
    card("ark", 3, name="Ark", red="4", black="2", bonus="2"),
    *inventors("gain RRRRBBBB + gain GGGGYYYY + gain KK"),
]


def start_hot_seat(visitor, kind=Player, **options):
    """Two people at one screen, so that nothing moves unless the test says so."""
    seats, names = ("person", "person"), ("Ada", "Bo")
    visitor.start("gizmos", seats, names, **{"cards": CARDS, "start": "even"} | options)
    return kind(visitor)


def play_rounds(player, *moves):
    """Make each move for Ada without the board, and let Bo take red parts after each."""
    play_by_api(player.visitor, [each for move in moves for each in (move, "take RR")])


def overflowing(page):
    """Name whatever on the table has more in it than it shows."""
    areas = ".layout-board, .gz-contents, .gz-rival-cards, .gz-results"
    return page.locator(areas).evaluate_all(
        """(all) => all
            .filter((it) => it.scrollHeight > it.clientHeight + 2
                || it.scrollWidth > it.clientWidth + 2)
            .map((it) => it.parentElement.className + " > " + it.className)"""
    )


@pytest.mark.full
def test_a_whole_game_by_clicking_ends_with_sums_that_match_the_scores(visit):
    me = visit().start("gizmos", target=16)
    me.settled("mine")
    me.check_accessibility()
    Player(me).play_to_the_end()
    scores = me.api(f"/api/tables/{me.table}")["view"]["scores"]
    for seat, score in enumerate(scores):
        row = me.page.locator(f'[data-result="{seat}"] tr').first
        assert sum(map(int, row.locator("td > b").all_text_contents())) == score
        expect(row.locator(".gz-total")).to_have_text(str(score))
    me.check_accessibility()
    me.screenshot("gizmos-end")


@pytest.mark.full
def test_a_whole_game_by_keyboard_alone(visit):
    me = visit(dark=True).start("gizmos", target=16)
    KeyboardPlayer(me).play_to_the_end()
    me.check_accessibility()


@pytest.mark.full
def test_four_players_by_touch_on_a_phone_in_persian(visit):
    seats = ("greedy", "person", "greedy", "greedy")
    me = visit(phone=True, language="fa").start("gizmos", seats, ["علی"], target=16)
    me.settled("mine")
    deck, row = (
        me.page.locator(each).first.bounding_box() for each in (".gz-deck", ".gz-card-slot")
    )
    assert deck["x"] < row["x"], "The board does not mirror."
    expect(me.page.locator(".gz-rows .gz-name").first).to_have_text(re.compile("^[^A-Za-z]+$"))
    me.check_accessibility()
    TouchPlayer(me).play_to_the_end()
    me.page.locator(".gz-rival [data-expand]").first.tap()
    expect(me.dialog.locator(".gz-card-row.gz-inventor")).to_be_visible()
    me.check_accessibility()
    me.screenshot("gizmos-end-phone")


@pytest.mark.full
@pytest.mark.parametrize(("language", "phone"), [("it", True), ("en", False), ("fa", False)])
def test_the_tutorial_can_be_followed_to_a_win(visit, language, phone):
    me = visit(language=language, phone=phone).open("#/learn/gizmos")
    player, done = Player(me), me.page.locator(".progress .done")
    me.settled()
    real = tt.new_game("gizmos", cards="standard-1").view(0).to_json()["components"]
    script = "async () => (await import('/static/games/gizmos/tutorial.js')).default.record"
    assert tt.Game.from_record(me.page.evaluate(script)).view(0).to_json()["components"] == real
    for step in range(1, me.page.locator(".progress i").count()):
        expect(done).to_have_count(step)
        asks = not me.page.locator(".tutorial-next.primary").count()
        me.settled("mine" if asks else "theirs")
        me.screenshot(f"gizmos-tutorial-{language}-{step}")
        player.press(".tutorial-next")
        if asks:
            player.press(CONFIRM)
    expect(me.page.locator(".gz-winner")).to_have_attribute("data-result", "0")


def test_the_tutorial_refuses_another_move_and_then_takes_the_right_one(visit):
    me = visit().open("#/learn/gizmos")
    player = Player(me)
    player.press(".tutorial-next")
    me.settled("mine")
    player.choose("handful:RR")
    player.press(CONFIRM)
    expect(me.page.locator(".correction")).not_to_be_empty()
    player.choose("handful:BB")
    player.press(CONFIRM)
    me.expect_moves(2)


def test_nothing_is_played_until_the_selection_is_confirmed(visit):
    player = start_hot_seat(visit())
    player.choose("handful:GG")
    player.choose("card:pump")
    expect(player.page.locator(".gz-pawn")).to_have_count(1)
    expect(player.item("card:pump").locator(".gz-pawn")).to_be_visible()
    player.page.keyboard.press("Escape")
    expect(player.page.locator(".gz-pawn")).to_have_count(0)
    expect(player.item("card:pump")).to_be_focused()
    player.page.keyboard.down("Enter")
    player.page.keyboard.down("Enter")  # A key that is held down repeats.
    player.page.keyboard.up("Enter")
    expect(player.page.locator(CONFIRM)).to_be_focused()
    player.item("card:jig").dblclick()
    expect(player.item("card:jig").locator(".gz-pawn")).to_be_visible()
    assert player.visitor.api(f"/api/tables/{player.visitor.table}")["number"] == 0


@pytest.mark.full
def test_the_keys_work_from_the_start_and_from_the_top_bar(visit):
    player = start_hot_seat(visit())
    player.page.keyboard.press("ArrowDown")
    expect(player.page.locator(".gz-rows .gz-playable").first).to_be_focused()
    player.page.reload()
    player.visitor.settled("mine")
    player.page.keyboard.press("2")
    expect(player.item("handful:BB")).to_have_attribute("aria-pressed", "true")
    player.visitor.button("Rules").focus()
    player.page.keyboard.press("3")
    expect(player.item("handful:GG")).to_have_attribute("aria-pressed", "true")
    player.page.keyboard.press("Enter")
    player.visitor.expect_moves(1)


def test_a_card_shows_whether_it_can_be_built_and_what_is_lacking(visit):
    player = start_hot_seat(visit())
    for item in ("card:well", "inventor"):
        expect(player.item(item).locator(".gz-art")).to_be_visible()
    expect(player.item("card:well")).to_have_accessible_name(re.compile("You can build it"))
    expect(player.item("card:ark")).to_have_accessible_name(re.compile("lack 3 red and 1 black"))
    expect(player.item("card:ark").locator(".gz-lack")).to_have_text(["−3", "−1"])
    player.choose("card:ark")
    expect(player.prompt.locator("[data-play]")).to_have_text(["Reserve"])


@pytest.mark.parametrize(
    ("chain", "badge"), [pytest.param("endless", "+16", marks=FULL), ("once", "+8")]
)
def test_a_take_yields_what_its_preview_says_once_the_chain_has_run(visit, chain, badge):
    player = start_hot_seat(visit(motion=True), chain=chain)
    play_rounds(player, "build pump", "build well", "build soot")
    expect(player.item("handful:BB").locator(".gz-yield")).to_have_text(badge)
    player.choose("handful:BB")
    expect(player.page.locator(".gz-will-fire:visible")).to_have_count(3)
    blue, black = map(int, player.page.locator(".gz-change").all_text_contents())
    player.page.evaluate(
        """() => {
            window.flights = 0;
            const count = (changes) => changes.forEach((it) => flights += it.addedNodes.length);
            const air = document.querySelector(".gz-flights");
            new MutationObserver(count).observe(air, {childList: true});
        }"""
    )
    player.confirm()
    assert player.page.evaluate("flights") >= blue + black
    expect(player.page.locator(".gz-flights > *")).to_have_count(0)
    ada = player.page.locator('[data-seat="0"] .gz-store-summary')
    expect(ada).to_have_accessible_name(re.compile(f" {1 + blue} blue.* {1 + black} black"))


@pytest.mark.full
def test_reserving_by_an_ability_and_picking_are_guided(visit):
    player = start_hot_seat(visit(), KeyboardPlayer)
    player.play("card:horn")
    expect(player.prompt).to_contain_text("Reserve a card")
    expect(player.page.locator(".gz-rows .gz-playable").first).to_be_focused()
    player.play("card:ark")
    expect(player.prompt).to_contain_text("Pick 2 parts")
    player.visitor.check_accessibility()
    player.page.keyboard.press("5")
    player.confirm()
    expect(player.prompt).to_contain_text("Pick a part")
    player.play("handful:G")
    expect(player.page.locator('[data-seat="0"] .gz-store-summary')).to_have_accessible_name(
        "Store, 7 of 20: 1 red, 1 blue, 2 green, 1 yellow and 2 black."
    )


@pytest.mark.full
def test_a_free_build_offers_only_what_it_allows_and_can_be_skipped(visit):
    player = start_hot_seat(visit(phone=True), TouchPlayer)
    play_rounds(player, "reserve ark", "reserve vault")
    player.play("card:jig")
    expect(player.prompt).to_contain_text("up to level 2 for free")
    expect(player.page.locator(".gz-playable")).to_have_attribute("data-card", "vault")
    expect(player.prompt.locator("[data-play]")).to_have_text(["Skip"])
    player.choose("card:vault")
    expect(player.page.locator(CONFIRM)).to_have_text("Build for free")
    player.press("[data-cancel]")
    player.confirm('[data-play="skip"]')
    expect(player.prompt).to_contain_text("Your turn, Bo")


@pytest.mark.parametrize("kind", [Player, pytest.param(KeyboardPlayer, marks=FULL)])
def test_parts_to_return_are_all_chosen_and_then_confirmed_once(visit, kind):
    player = start_hot_seat(visit(), kind)
    player.play("inventor")
    expect(player.prompt).to_contain_text("return 3 parts")
    expect(player.item("inventor")).to_have_accessible_name(re.compile("Turned"))
    for colour in "RRG":
        expect(player.page.locator(CONFIRM)).to_be_disabled()
        player.press(f'.gz-pile[data-discard="{colour}"]')
    player.press('.gz-discard[data-keep="R"]')
    player.press('.gz-pile[data-discard="K"]')
    player.visitor.check_accessibility()
    player.visitor.screenshot("gizmos-returning")
    assert player.visitor.moves == 1
    player.confirm()
    player.visitor.expect_moves(4)
    expect(player.page.locator('[data-seat="0"] .gz-store-summary')).to_have_accessible_name(
        "Store, 20 of 20: 4 red, 5 blue, 4 green, 5 yellow and 2 black."
    )


@pytest.mark.full
def test_the_last_round_is_announced(visit):
    player = start_hot_seat(visit(), target=1)
    player.play("card:pump")
    expect(player.page.locator(".gz-round")).to_have_text("Last round")
    expect(player.prompt).to_contain_text("Ada has built a gizmo")
    expect(player.page.locator("[aria-live]").filter(has_text="the last round")).to_have_count(1)


@pytest.mark.full
def test_a_card_is_put_in_words_on_hover_and_on_a_long_press(visit):
    words = "For each blue part you get, it makes a black one."
    player = start_hot_seat(visit())
    player.item("card:soot").hover()
    expect(player.page.locator(".gz-popover")).to_contain_text(words)

    player = start_hot_seat(visit(phone=True))
    box = player.item("card:soot").bounding_box()
    finger = player.visitor.context.new_cdp_session(player.page)
    point = {"x": box["x"] + 30, "y": box["y"] + 30}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    expect(player.page.locator(".gz-popover")).to_contain_text(words)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(player.page.locator(".gz-popover")).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".gz-pawn")).to_have_count(0)


@pytest.mark.full
def test_a_hint_is_selected_and_waits_to_be_confirmed(visit):
    me = visit().start("gizmos")
    me.button("Hint").click()
    expect(me.page.locator(".gz-hint")).to_be_visible()
    expect(me.page.locator(".gz-pawn")).to_be_visible()
    assert me.moves == 0
    assert Player(me).confirm() == "mine"


@pytest.mark.full
def test_a_spectator_and_a_replay_show_the_table_and_take_no_input(visit):
    player = start_hot_seat(visit())
    spectator = visit().go_to(player.visitor.table)
    player.play("card:pump")
    expect(spectator.page.locator('[data-seat="0"] .gz-gizmo')).to_have_count(1)
    player.visitor.open(f"#/t/{spectator.table}/replay")
    player.page.get_by_role("slider").fill("0")
    expect(player.page.locator('.gz-rows [data-card="pump"]')).to_be_visible()
    for page in (spectator.page, player.page):
        page.locator('[data-item="card:jig"]').click()
        expect(page.locator(".gz-popover")).to_contain_text("Jig")
        expect(page.locator(".gz-pawn, .gz-playable, [data-play]")).to_have_count(0)


@pytest.mark.full
@pytest.mark.parametrize("players", [2, 3, 4])
def test_full_machines_and_four_cards_in_each_hand_need_no_scrolling_on_a_laptop(visit, players):
    cards = [card(f"c{at}", 1 + at % 3, produces="K") for at in range(90)] + inventors("", 4)
    me = visit().start("gizmos", ["person"] * players, ["Ada"] * players, cards=cards)
    play_by_api(me, ["reserve"] * 4 * players + ["build"] * (16 * players - 1))
    me.screenshot(f"gizmos-full-{players}")
    for size in ((1366, 768), (1280, 640)):
        resize(me.page, *size)
        assert overflowing(me.page) == []


@pytest.mark.parametrize("phone", [pytest.param(False, marks=FULL), True])
def test_a_users_cards_stay_text_and_within_the_screen(visit, phone):
    names = ["<b>Zoë</b>", "علی " * 40, "歯車", "x" * 200, "constructor"]
    cells = {
        "when_built": "gain RRBBGGYK + choose 8 + free build 3 + reserve",
        "produces": "R>K",
        "bonus": "99 per 99 level-3 gizmos",
        **dict.fromkeys(("red", "blue", "green", "yellow", "black"), "99"),
    }
    cards = [card(f"c{at}", 1, name=names[at % 5], **cells) for at in range(20)]
    cards += [card("constructor", 3, name=names[0]), card("__proto__", 3), *inventors("")]
    me = visit(phone=phone).start("gizmos", ["person"] * 2, names[:1] * 2, cards=cards)
    play_by_api(me, [r"reserve c\d"] * 18 + ["build __proto__", "take"])
    expect(me.page.locator('[data-item="card:constructor"] .gz-name')).to_have_text(names[0])
    expect(me.page.locator(".gz-hand .gz-card")).to_have_count(9)
    Player(me).choose(me.page.locator(".gz-hand .gz-card").last.get_attribute("data-item"))
    expect(me.page.locator(".gz-phrase-lacking")).to_be_visible()
    assert me.board.evaluate("(board) => board.scrollWidth <= board.clientWidth")
    me.check_accessibility()
    me.screenshot(f"gizmos-own-cards-{phone}")


def play_by_api(me, patterns):
    """Play the last legal move that fits each pattern, leaving cards in hand where they are."""
    me.open("#/nowhere")  # so that the board need not draw each of them
    me.page.evaluate(
        """async ([path, tokens, patterns]) => {
            const api = await import("/static/net/api.js");
            let table = await api.get(path);
            for (const pattern of patterns) {
                const { number, to_move, view } = table;
                const { hand } = view.position.players[to_move];
                const move = (await api.get(`${path}/legal-moves`, tokens[to_move])).findLast(
                    (move) => move.match(pattern) && !hand.includes(move.split(" ")[1]));
                table = await api.post(`${path}/moves`, { number, move }, tokens[to_move]);
            }
        }""",
        [f"/api/tables/{me.table}", me.tokens(), patterns],
    )
    me.go_to(me.table).expect_moves(len(patterns))
