"""The Ingenious board in chosen positions: previews, gestures, announcements and the ending."""

import re

import pytest
from playwright.sync_api import expect

import tinkertable as tt
from tests.web.browser.ingenious_player import (
    KeyboardPlayer,
    MousePlayer,
    TouchPlayer,
    greedy_game,
    halves,
    load_position,
)
from tests.web.browser.layout import layout_problems, resize
from tinkertable.games.ingenious.display.choices import Effects
from tinkertable.games.ingenious.display.position import Position

TUTORIAL_MOVES = [
    "place R:h4 G:i4",
    "place R:h6 B:i6",
    "place R:g5 R:g6",
    "place G:j5 Y:k5",
    "swap",
    "place G:e11 O:d12",
    "place R:k9 R:k10",
]


def find(wanted, players=2, **options):
    """Search games between bots for a position. Give it, and the move that a bot makes there."""
    for seed in range(1000):
        game = tt.new_game("ingenious", players=players, seed=seed, **options)
        bot = tt.new_bot("greedy", seed=seed)
        while not game.is_over:
            view = game.view(game.to_move)
            move = str(bot.choose(view))
            if wanted(view, move):
                return game, move
            game.play(move)
    pytest.fail("No game reached such a position.")


def scores_on_many_lines(view, move):
    return sum(len(half.lines) for half in view.preview(move).halves) >= 3


def on_screen(visitor, selector):
    """Whether all such elements lie wholly within the window."""
    return visitor.page.eval_on_selector_all(
        selector,
        """(all) => all.length > 0 && all.every((element) => {
            const { left, top, right, bottom, height } = element.getBoundingClientRect();
            return height > 8 && Math.min(left, top, innerWidth - right, innerHeight - bottom) >= 0;
        })""",
    )


@pytest.mark.full
def test_the_tutorial_corrects_a_wrong_move_and_leads_to_an_ending(visit):
    me = visit(motion=True).open("#/learn/ingenious")
    player = MousePlayer(me)
    me.button("Next").click()
    me.settled("mine")
    player.play("place R:h8 G:i8")
    expect(me.page.get_by_role("alert").filter(has_text="Red goes")).to_be_visible()
    me.page.keyboard.press("Escape")
    me.check_accessibility()
    for step, move in enumerate(TUTORIAL_MOVES, start=2):
        expect(me.page.locator(".progress .done")).to_have_count(step)
        me.settled("mine")
        if step == 5:
            expect(me.board.locator(".ing-value").first).to_have_text("8")
        player.play(move)
    expect(me.board.get_by_role("heading", name="Final standing")).to_be_visible()


def test_lines_and_points_are_shown_and_spoken_before_a_tile_is_played(visit):
    game, move = find(scores_on_many_lines)
    preview = game.preview(move)
    me = load_position(visit(), game)
    player, before = MousePlayer(me), me.moves
    player.click_to(move)
    expect(me.board.locator(".ing-line")).to_have_count(sum(len(h.lines) for h in preview.halves))
    labels = me.board.locator(".ing-points").all_text_contents()
    assert sorted(labels) == sorted(f"+{half.points}" for half in preview.halves if half.points)
    gains = [f"+{gain}" for gain in preview.gains.values()]
    expect(me.board.locator(".ing-gain:not(:empty)")).to_have_text(gains)
    spoken = me.page.locator("[aria-live], [role=status]")
    expect(spoken.filter(has_text=str(preview).removeprefix("scores "))).to_have_count(1)
    me.check_accessibility()
    for vision in ("none", "deuteranopia", "tritanopia", "achromatopsia"):
        me.screenshot(f"ingenious-preview-{vision}", vision)
    assert me.moves == before


def test_the_points_of_a_dragged_tile_fly_to_their_tracks(visit):
    game, move = find(scores_on_many_lines)
    me = load_position(visit(motion=True), game)
    player, before = MousePlayer(me), me.moves
    player.drag_to(move)
    me.page.evaluate(
        """() => {
            window.flown = [];
            const note = (changes) => flown.push(...changes.flatMap((it) => [...it.addedNodes]));
            const board = document.querySelector(".ingenious");
            new MutationObserver(note).observe(board, {childList: true});
        }"""
    )
    player.place_button.click()
    me.expect_moves(before + 1)
    gains = [f"+{gain}" for gain in game.preview(move).gains.values()]
    assert me.page.evaluate("flown.map((it) => it.textContent)") == gains
    expect(me.board.locator(".ing-flight, .ing-spark")).to_have_count(0)


def test_the_wheel_and_the_keys_turn_a_tile_and_find_places_for_it(visit):
    game = tt.new_game("ingenious", seed=1)
    player = MousePlayer(load_position(visit(), game))
    tile = next(tile for tile in Position.of(game.view(0)).players[0].rack if tile[0] != tile[1])
    first, second = tile
    player.click_to(f"place {first}:h8 {second}:i8")
    player.page.mouse.move(*player.point("h8"))
    player.page.mouse.wheel(0, 100)
    player.expect_held(f"place {first}:h8 {second}:h9")
    for key, one, other in [("Shift+R", "h8", "i8"), ("f", "i8", "h8"), ("n", "j8", "i8")]:
        player.page.keyboard.press(key)
        player.expect_held(f"place {first}:{one} {second}:{other}")
    for _ in range(4):
        player.page.keyboard.press("s")
        assert game.preview(player.held).gains
    player.page.keyboard.press("Escape")
    expect(player.place_button).to_be_disabled()
    player.page.mouse.dblclick(*player.point("h8"))  # brings a tile, which nobody chose to play
    expect(player.place_button).to_be_enabled()
    assert player.visitor.moves == 0


@pytest.mark.full
def test_only_the_place_button_lets_a_finger_play(visit):
    game, move = find(scores_on_many_lines, players=4)
    me = load_position(visit(phone=True), game)
    player, before, cell = TouchPlayer(me), me.moves, halves(move)[0][1]
    sent = []
    me.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    (x, y), (to_x, to_y) = player.top_of(move), player.point(cell)
    player.swipe([(x, y), (x, y - 30), (to_x, to_y + 44)])  # carried above the finger
    expect(player.grid).to_have_attribute("data-cell", cell)
    for _ in range(3):
        player.tap(cell)
    player.swipe([player.point(cell), player.point("h8"), player.point(cell)])
    apart = player.point("i8")[0] - player.point("h8")[0]
    player.pinch(*player.point(cell))
    assert player.point("i8")[0] - player.point("h8")[0] > 1.5 * apart
    player.turn_to(move, player.rotate_button.tap, player.flip_button.tap)
    me.screenshot("ingenious-phone-zoomed")
    assert sent == []
    player.place_button.tap()
    me.expect_moves(before + 1)


@pytest.mark.full
def test_a_tile_is_held_only_where_the_rules_allow_it(visit):
    options = {"rules": "published", "must_score": True, "two_tiles": True}
    me = visit()
    for phase, reason in [("opening", "no tile touches yet"), ("second", "not touch your first")]:
        game, _ = find(lambda view, _, phase=phase: Position.of(view).phase == phase, **options)
        player = KeyboardPlayer(load_position(me, game))
        expect(player.prompt).to_contain_text(reason)
        player.press("1")
        for key in "nrnfnnrsrfnn":
            player.press(key)
            assert player.held in game.legal_moves()
        player.walk(player.grid.get_attribute("data-cell"), "h8")
        expect(player.prompt).to_contain_text("Not there")
        expect(player.place_button).to_be_disabled()


@pytest.mark.full
def test_a_bonus_is_promised_announced_and_asked_for(visit):
    def earns_one(view, move):
        effects = Effects.of(view, move)
        return effects.bonuses == 1 and effects.phase == "place"

    game, move = find(earns_one, rules="published")
    me = load_position(visit(), game)
    player = MousePlayer(me)
    player.click_to(move)
    expect(player.prompt).to_contain_text("Bonus")
    game.play(move)
    load_position(me, game)
    expect(player.prompt).to_contain_text("Bonus tile!")
    expect(me.board.locator(".ing-callout")).to_contain_text("earned a bonus tile")
    me.screenshot("ingenious-bonus")


@pytest.mark.full
def test_a_swap_shows_the_old_rack_to_the_others(visit):
    game, _ = find(lambda _, move: move == "swap")
    seat = game.to_move
    rack = Position.of(game.view(seat)).players[seat].rack
    me = load_position(visit(phone=True), game)
    expect(me.button("Keep")).to_be_enabled()
    me.check_accessibility()
    me.screenshot("ingenious-swap-offer")
    game.play("swap")
    shown = load_position(me, game, 1 - seat).board.locator(".ing-callout [data-colours]")
    assert shown.evaluate_all("(all) => all.map((tile) => tile.dataset.colours)") == list(rack)


@pytest.mark.full
def test_passes_and_tiles_that_cannot_be_placed_are_announced(visit):
    me = visit()
    game, _ = find(lambda _, move: move == "pass", must_score=True)
    player = MousePlayer(load_position(me, game))
    expect(player.prompt).to_contain_text("You must pass")
    player.play("pass")
    expect(me.board).to_contain_text(re.compile("passed: no tile could|Nobody could score"))
    game, move = find(lambda view, move: Effects.of(view, move).lapsed, two_tiles=True)
    load_position(me, game)
    player.play(move)
    expect(me.board.locator(".ing-callout").last).to_contain_text("No second tile could be placed")


@pytest.mark.full
def test_a_hint_is_laid_ready_and_a_spectator_sees_no_rack(visit):
    me = visit().start("ingenious", seats=["person", "greedy", "greedy"])
    player = MousePlayer(me)
    with me.page.expect_response("**/hint") as answer:
        me.button("Hint").click()
    player.expect_held(answer.value.json()["move"])
    player.place_button.click()
    me.settled("mine", after=0)
    spectator = visit().go_to(me.table)
    expect(spectator.board.locator(".ing-pin")).to_have_text(["1", "2", "3"])
    expect(spectator.board.locator(".ing-slot")).to_have_count(6)
    expect(spectator.board.locator("[data-colours], .ing-place:visible")).to_have_count(0)
    spectator.screenshot("ingenious-spectator")


@pytest.mark.full
@pytest.mark.parametrize("winner", ["lowest", "total", "highest"])
def test_the_results_name_the_marker_that_broke_a_tie(visit, winner):
    games = (greedy_game(seed=seed, rules="published", winner=winner) for seed in range(5000))
    game = next(game for game in games if len(set(game.scores)) == 1 and 2 in game.ranks)
    players = Position.of(game.view(None)).players
    first, second = (
        sorted(players[game.ranks.index(rank)].markers.values(), reverse=winner == "highest")
        for rank in (1, 2)
    )
    best, next_best = next(pair for pair in zip(first, second, strict=True) if len(set(pair)) == 2)
    results = load_position(visit(), game).board.locator(".ing-results")
    expect(results).to_contain_text(f"Level at {game.scores[0]}")
    expect(results).to_contain_text(f"decides: {best} against {next_best}.")
    expect(results.locator(".deciding")).to_contain_text([str(best), str(next_best)])


@pytest.mark.full
@pytest.mark.parametrize(("players", "options"), [(2, {}), (4, {}), (4, {"teams": True})])
def test_nothing_that_matters_scrolls_on_any_screen(visit, players, options):
    me = visit().start("ingenious", seats=["person"] + ["random"] * (players - 1), **options)
    for width, height in [(1280, 600), (1920, 1000), (820, 1100), (740, 360), (360, 640)]:
        resize(me.page, width, height)
        me.screenshot(f"ingenious-{players}{'-teams' * len(options)}-at-{width}")
        assert on_screen(me, ".ing-grid, .ing-track, .ing-slot, .ing-place"), (width, height)


@pytest.mark.full
def test_the_board_does_not_mirror_in_persian(visit):
    game = greedy_game(until=lambda game: len(game.record()["events"]) > 50 and game.to_move == 0)
    me = load_position(visit(language="fa", phone=True), game)
    player = TouchPlayer(me)
    assert player.point("c8")[0] < player.point("m8")[0]
    values = me.board.locator(".ing-value")
    assert values.nth(0).bounding_box()["x"] < values.nth(5).bounding_box()["x"]
    expect(values).to_have_text([re.compile("^[۰-۹]+$")] * 12)
    me.check_accessibility()
    me.screenshot("ingenious-persian")
    marker = "(item) => getComputedStyle(item).listStyleType"
    me.click_icon("book")
    assert me.dialog.locator("ol li").first.evaluate(marker) == "persian"


@pytest.mark.full
def test_any_cell_can_be_found_by_its_name(visit):
    game = greedy_game(4, until=lambda game: len(game.record()["events"]) > 60)
    me = load_position(visit(phone=True), game)
    edge = me.board.locator(".ing-edge-labels text:visible")
    assert sorted(edge.all_text_contents()) == sorted([*"abcdefghijklmno", *map(str, range(1, 16))])
    names, position = me.board.locator(".ing-cell-names text:visible"), Position.of(game.view(None))
    me.board.locator(".ing-zoom").click()
    expect(names).to_have_count(len(position.free) + len(position.board))
    me.screenshot("ingenious-zoomed")
    assert [each for each in layout_problems(me.page) if each.startswith("small")] == []
    me.board.locator(".ing-zoom").click()
    resize(me.page, 820, 1100)
    assert sorted(names.all_text_contents()) == sorted(position.free)
