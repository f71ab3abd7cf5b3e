"""Plays Gizmos on the board as a person would, knowing only what the page shows."""

import itertools

from playwright.sync_api import expect

CONFIRM = ".gz-prompt .primary"
AFFORDABLE = ".gz-card.gz-playable"
HANDFULS = ("RBGY", "RR", "BB", "GG", "YY")


def card(card_id, level, colour="red", **cells):
    return {"id": card_id, "level": str(level), "colour": colour} | cells


def inventors(ability, count=2):
    """Inventors that are all alike, so that it does not matter who is dealt which."""
    return [{"id": f"inv{at}", "level": "inventor", "when_built": ability} for at in range(count)]


class Player:
    """Uses a mouse. The other kinds differ only in how they press something."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.page = visitor.page
        self.prompt = self.page.locator(".gz-prompt")
        self._handfuls = itertools.cycle(HANDFULS)

    def press(self, selector):
        self.page.locator(selector).first.click()

    def item(self, name):
        return self.page.locator(f'[data-item="{name}"]')

    def choose(self, item):
        self.press(f'[data-item="{item}"]')

    def confirm(self, button=CONFIRM):
        before = self.visitor.moves
        self.press(button)
        return self.visitor.settled("mine", "over", after=before)

    def play(self, item, verb=None):
        self.choose(item)
        return self.confirm(f'[data-play^="{verb}"]' if verb else CONFIRM)

    def store(self):
        counts = self.page.locator(".gz-pile b").all_text_contents()
        return dict(zip("RBGYK", map(int, counts), strict=True))

    def decide(self):
        """Build whatever can be built, and otherwise gather parts."""
        self.page.wait_for_selector(".gz-active")
        phase = self.prompt.get_attribute("data-phase")
        if phase == "discard":
            while self.page.locator(CONFIRM).is_disabled():
                store = self.store()
                most = max(store, key=store.get)
                self.press(f'.gz-pile[data-discard="{most}"]')
        elif self.page.locator(AFFORDABLE).count():
            self.choose(self.page.locator(AFFORDABLE).first.get_attribute("data-item"))
        else:
            self.choose("handful:K" if phase == "pick" else f"handful:{next(self._handfuls)}")
        return self.confirm()

    def play_to_the_end(self):
        turn = self.visitor.settled("mine", "over")
        with self.visitor.unpainted():
            while turn != "over":
                turn = self.decide()
        expect(self.page.locator(".gz-results")).to_be_visible()


class TouchPlayer(Player):
    def press(self, selector):
        self.page.locator(selector).first.tap()


class KeyboardPlayer(Player):
    """Reaches everything with Tab and the arrows, and presses Enter."""

    _NEXT_KEY = """(selector) => {
        const [goal, here] = [document.querySelector(selector), document.activeElement];
        if (goal === here) return "Enter";
        const group = goal.closest("[data-group]");
        if (!group?.contains(here)) {
            const ahead = here.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING;
            return ahead ? "Tab" : "Shift+Tab";
        }
        const [to, from] = [goal.getBoundingClientRect(), here.getBoundingClientRect()];
        if (Math.abs(to.y - from.y) > 20) return to.y > from.y ? "ArrowDown" : "ArrowUp";
        return to.x > from.x ? "ArrowRight" : "ArrowLeft";
    }"""

    def press(self, selector):
        for _ in range(40):
            key = self.page.evaluate(self._NEXT_KEY, selector)
            self.page.keyboard.press(key)
            if key == "Enter":
                return
        raise AssertionError(f"The keyboard does not reach {selector}.")
