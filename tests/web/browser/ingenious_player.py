"""Plays on the Ingenious board as a person does: with a mouse, by touch or by keyboard."""

import json
import math
import re

from playwright.sync_api import expect

import tinkertable as tt

_ON_SCREEN = """(svg, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""
_HELD = "(board) => board.querySelector('[data-move]')?.dataset.move"


def halves(move):
    """Give (colour, cell) for each half of a placement."""
    return re.findall(r"(\w):(\w+)", move)


def axial(cell):
    return ord(cell[0]) - ord("h"), int(cell[1:]) - 8


def greedy_game(players=2, seed=0, until=lambda game: False, **options):
    """Play in the library until a test holds, or to the end."""
    game = tt.new_game("ingenious", players=players, seed=seed, **options)
    bot = tt.new_bot("greedy", seed=seed)
    while not game.is_over and not until(game):
        game.play(bot.choose(game.view(game.to_move)))
    return game


def load_position(visitor, game, seat=None):
    """Put any position on the board, playable on the real engine, as a tutorial of one step."""
    record = game.record()
    moves = sum(not event.startswith("draw") for event in record["events"])
    seat = (game.to_move or 0) if seat is None else seat
    tutorial = (
        f"export default {{record: {json.dumps(record)}, seat: {seat}, "
        f"steps: [{{text: 'blurb', at: {moves}, accept: () => true}}]}};"
    )
    visitor.page.route(
        "**/ingenious/tutorial.js",
        lambda route: route.fulfill(body=tutorial, content_type="text/javascript"),
    )
    visitor.page.goto("about:blank")
    visitor.open("#/learn/ingenious").expect_moves(moves)
    return visitor


class Player:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.grid = self.page.locator(".ing-grid")
        self.prompt = self.page.locator(".ing-prompt")
        self.place_button = self.page.locator(".ing-place")
        self.rotate_button = self.page.locator(".ing-rotate")
        self.flip_button = self.page.locator(".ing-flip")
        self.zoom_button = self.page.locator(".ing-zoom")

    def point(self, cell):
        q, r = axial(cell)
        return self.grid.locator("> svg").evaluate(
            _ON_SCREEN, [math.sqrt(3) * (q + r / 2), 1.5 * r]
        )

    def tile(self, move):
        colours = "".join(colour for colour, _ in halves(move))
        return self.page.locator(f"[data-tile={colours}]").first

    def top_of(self, move):
        """Give a point on the first half of a move's tile, on the rack."""
        box = self.tile(move).bounding_box()
        return box["x"] + box["width"] * 0.4, box["y"] + box["height"] * 0.3

    @property
    def held(self):
        """The move that the tile in hand would make."""
        return self.grid.evaluate(_HELD)

    def expect_held(self, move):
        expect(self.grid.locator("[data-move]")).to_have_attribute("data-move", move)

    def hint(self):
        """Ask the server for a good move."""
        visitor = self.visitor
        return visitor.api(f"/app/tables/{visitor.table}/hint", {}, visitor.tokens()[0])["move"]

    def turn_to(self, move, rotate, flip):
        """Turn the tile about its cell until it lies as the move says."""
        for _ in range(2):
            for _ in range(6):
                if self.held == move:
                    return
                rotate()
            flip()
        raise AssertionError(f"{move} cannot be reached; the hand shows {self.held}.")

    def play_out(self, play):
        """Play a table's game to its end."""
        visitor, played = self.visitor, []
        with visitor.unpainted():
            while visitor.settled("mine", "over") == "mine":
                before, move = visitor.moves, self.hint()
                play(move)
                visitor.settled(after=before)
                played.append(move)
        return played


class MousePlayer(Player):
    def click_to(self, move):
        if self.tile(move).get_attribute("aria-pressed") != "true":
            self.tile(move).click()
        self.page.mouse.click(*self.point(halves(move)[0][1]))
        self.turn_to(move, self.rotate_button.click, self.flip_button.click)

    def drag_to(self, move):
        mouse = self.page.mouse
        mouse.move(*self.top_of(move))
        mouse.down()
        mouse.move(*self.point(halves(move)[0][1]), steps=2)
        mouse.up()
        press = self.page.keyboard.press
        self.turn_to(
            move, lambda: press("r"), lambda: mouse.click(*self.point("h8"), button="right")
        )

    def play_by_clicks(self, move):
        if halves(move):
            self.click_to(move)
            self.place_button.click()
        else:
            self.visitor.board.locator(f"button[value={move}]").click()

    def play(self, move):
        if not halves(move) or self.visitor.moves % 4 < 2:
            self.play_by_clicks(move)
        else:
            self.drag_to(move)
            self.page.mouse.click(*self.point(halves(move)[1][1]))


class TouchPlayer(Player):
    def __init__(self, visitor):
        super().__init__(visitor)
        self._session = visitor.context.new_cdp_session(self.page)

    def swipe(self, *paths):
        """Move one finger along each path of points, all at once."""
        for step, points in enumerate(zip(*paths, strict=True)):
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            self._touch("touchMove" if step else "touchStart", touches)
        self._touch("touchEnd", [])

    def pinch(self, x, y):
        """Spread two fingers, one above the other, about a point."""
        self.swipe(*([(x, y + side * gap) for gap in (6, 9, 12)] for side in (-1, 1)))

    def _touch(self, kind, touches):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap(self, cell):
        self.page.touchscreen.tap(*self.point(cell))

    def tap_to(self, move):
        self.tile(move).tap()
        self.tap(halves(move)[0][1])
        self.turn_to(move, self.rotate_button.tap, self.flip_button.tap)

    def play(self, move):
        if halves(move):
            self.tap_to(move)
            self.place_button.tap()
        else:
            self.visitor.board.locator(f"button[value={move}]").tap()


class KeyboardPlayer(Player):
    def press(self, key):
        self.page.keyboard.press(key)

    def tab_to(self, target):
        for _ in range(40):
            if target.evaluate("(element) => element === document.activeElement"):
                return
            self.press("Tab")
        raise AssertionError("The Tab key does not reach it.")

    def walk(self, start, end):
        (q, r), (to_q, to_r) = axial(start), axial(end)
        # By way of the middle column, since the rows grow shorter towards the top and bottom.
        self._across(-(r // 2) - q)
        for _ in range(abs(to_r - r)):
            self.press("ArrowDown" if to_r > r else "ArrowUp")
        self._across(to_q + to_r // 2)

    def _across(self, cells):
        for _ in range(abs(cells)):
            self.press("ArrowRight" if cells > 0 else "ArrowLeft")

    def play(self, move):
        if halves(move):
            self.press(str(int(self.tile(move).get_attribute("data-slot")) + 1))
            self.walk(self.grid.get_attribute("data-cell"), halves(move)[0][1])
            self.turn_to(move, lambda: self.press("r"), lambda: self.press("f"))
        else:
            button = self.visitor.board.locator(f"button[value={move}]")
            expect(button).to_be_enabled()
            if move == "swap":
                self.press("Shift+Tab")
            expect(button).to_be_focused()
        self.press("Enter")
