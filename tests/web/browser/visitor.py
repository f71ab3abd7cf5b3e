"""One person's browser, and the steps that many tests take with it."""

import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.browser import MODULES
from tests.games.parts import WITH_BOARD

HOME_NAME = "table.test"
PATIENCE_MS = 90_000  # A game's first use compiles it.
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
# Painting takes longer than laying out, and only a screenshot needs it.
UNPAINTED = """const sheet = new CSSStyleSheet();
    sheet.replaceSync("html, dialog::backdrop { opacity: 0 }");
    document.adoptedStyleSheets.push(sheet);"""

_REMEMBER = """for (const [key, value] of Object.entries(%s))
    if (location.origin !== "null" && !localStorage.getItem(`tinkertable.${key}`))
        localStorage.setItem(`tinkertable.${key}`, JSON.stringify(value));"""
_WIDEST = """Math.max(...[...document.querySelectorAll("html, dialog, .dialog-body, .bar")]
    .map((part) => part.scrollWidth))"""


def games_with_quick(quick):
    """Every game, as a test's parameters. All but one run only in the full check."""
    return [
        pytest.param(game, marks=() if game == quick else pytest.mark.full) for game in WITH_BOARD
    ]


class Visitor:
    """Motion is reduced and bots do not pause, unless `motion` is true."""

    def __init__(
        self, browser, url, *, phone=False, language="en", dark=False, motion=False, **context
    ):
        self.url = url
        self.table = None
        self.context = browser.new_context(
            viewport=PHONE if phone else LAPTOP,
            is_mobile=phone,
            has_touch=phone,
            device_scale_factor=2 if phone and screenshot_folder() else 1,
            locale=language,
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
            **context,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        remembered = {"muted": True} if motion else {"muted": True, "pace": "instant"}
        self.context.add_init_script(_REMEMBER % json.dumps(remembered))
        self._errors, self._tolerated = [], []
        self.context.on("console", self._on_console)
        self.context.on("weberror", lambda event: self._errors.append(str(event.error.stack)))
        self.page = self.context.new_page()
        self.layout = self.page.locator(".layout")
        self.board = self.page.locator(".layout-board")
        self.dialog = self.page.locator("dialog[open]").last

    def _on_console(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")

    def tolerate(self, pattern):
        """Allow what Chromium itself logs for an error or an outage that the test brings about."""
        self._tolerated.append(pattern)
        return self

    def errors(self):
        return [
            text for text in self._errors if not any(re.search(p, text) for p in self._tolerated)
        ]

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/{fragment}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click_icon(self, icon, within=None):
        """Find a control by its icon, which is the same in every language."""
        (within or self.page).locator(f".button:has(.icon-{icon}):visible").first.click()

    def open_record(self, text):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
        self.open().page.locator("input[type=file]").set_input_files(file)

    def api(self, path, body=None, token=None):
        """Ask the server from the page. With a body it is a POST."""
        return self.page.evaluate(
            """async ([path, body, token]) => {
                const api = await import("/static/net/api.js");
                return body ? api.post(path, body, token) : api.get(path, token);
            }""",
            [path, body, token],
        )

    def start(
        self,
        game,
        seats=("person", "greedy"),
        names=("Ada",),
        open_invitation=False,
        clock=None,
        rated=False,
        **options,
    ):
        """Make a table with the seats in order, sit on its first people's seats, and go there."""
        self.open("#/nowhere")
        terms = {"options": options, "clock": clock, "rated": rated}
        made = self.api("/api/tables", {"game": game, "seats": list(seats)} | terms)
        self.invite = made["invite"]
        invitation = {"invite": self.invite} if open_invitation else {}
        self._save_tokens(made["id"], owner=made["owner"], **invitation)
        return self.sit(made["id"], made["invite"], names)

    def sit(self, table, invite, names):
        """Take the next free seats without the joining screen, and go to the table."""
        if not self.page.url.startswith(self.url):
            self.open("#/nowhere")
        claims = [{"invite": invite, "name": name} for name in names]
        tokens = [self.api(f"/api/tables/{table}/seats", claim)["token"] for claim in claims]
        self._save_tokens(table, tokens=tokens)
        return self.go_to(table)

    def go_to(self, table):
        self.table = table
        self.open(f"#/t/{table}")
        self.settled()
        return self

    def _save_tokens(self, table, **tokens):
        script = "async ([id, all]) => (await import('/static/net/tokens.js')).saveTokens(id, all)"
        self.page.evaluate(script, [table, tokens])

    def tokens(self):
        script = "async (id) => (await import('/static/net/tokens.js')).tokensOf(id).tokens"
        return self.page.evaluate(script, self.table)

    def settled(self, *turns, after=None):
        """Wait for the board to be at rest, and say whose turn it shows.

        A turn is "mine", "theirs", "over" or "curtain". With `after`, the board must show another
        number of moves than that.
        """
        wanted = ", ".join(f"[data-turn={turn}]" for turn in turns or _TURNS)
        moved = "" if after is None else f":not([data-moves='{after}'])"
        return self.page.wait_for_selector(f".layout:is({wanted}){moved}").get_attribute(
            "data-turn"
        )

    @property
    def moves(self):
        """How many moves the board shows."""
        return int(self.layout.get_attribute("data-moves"))

    def expect_moves(self, moves):
        expect(self.layout).to_have_attribute("data-moves", str(moves))

    def move_by_api(self, token=None):
        """Play the first legal move of a seat, without the board. Give the table's answer."""
        token, path = token or self.tokens()[0], f"/api/tables/{self.table}"
        number = self.api(path, token=token)["number"]
        move = self.api(f"{path}/legal-moves", token=token)[0]
        return self.api(f"{path}/moves", {"number": number, "move": move}, token)

    def finish_turn(self):
        """Move without the board until seat 0's turn is over. Give the table's number."""
        while (answer := self.move_by_api())["to_move"] == 0:
            pass
        return answer["number"]

    def choose_hint(self):
        """Ask for a hint, which any board takes as its choice. Give the button that confirms it."""
        self.button("Hint").click()
        confirm = self.board.locator("button.primary:enabled:not([aria-disabled=true])").first
        expect(confirm).to_be_visible()
        return confirm

    def play_hint(self):
        moves = self.moves
        self.choose_hint().click()
        self.settled(after=moves)

    @contextmanager
    def unpainted(self):
        """Spare a long run of moves its painting, unless screenshots are kept."""
        if not screenshot_folder():
            self.page.evaluate(f"() => {{ {UNPAINTED} }}")
        yield
        self.page.evaluate("() => { document.adoptedStyleSheets = []; }")

    def inspect(self, name):
        """Check a screen, and keep a screenshot."""
        self.screenshot(name)
        self.check_accessibility()

    def check_accessibility(self):
        """Fail on any serious finding of axe-core, and on a page wider than its screen."""
        source = MODULES / "axe-core" / "axe.min.js"
        if not source.exists():
            pytest.fail("axe-core is missing. Install it with: npm ci", pytrace=False)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(source.read_text(encoding="utf-8") + "; null")
        findings = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        serious = [
            f"{finding['id']}: {node['html'][:200]}: {node['failureSummary']}"
            for finding in findings["violations"]
            for node in finding["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
        assert not serious, "\n".join(serious)
        width = self.page.evaluate(_WIDEST)
        assert width <= self.page.viewport_size["width"], f"Something is {width} pixels wide."

    def screenshot(self, name, vision="none"):
        """Save a screenshot if TINKERTABLE_SCREENSHOTS names a folder.

        `vision` may be "deuteranopia", "protanopia", "tritanopia" or "achromatopsia".
        """
        if folder := screenshot_folder():
            session = self.context.new_cdp_session(self.page)
            session.send("Emulation.setEmulatedVisionDeficiency", {"type": vision})
            self.page.screenshot(path=Path(folder) / f"{name}.png")
            session.send("Emulation.setEmulatedVisionDeficiency", {"type": "none"})


_TURNS = ("mine", "theirs", "over", "curtain")


def screenshot_folder():
    return os.environ.get("TINKERTABLE_SCREENSHOTS")
