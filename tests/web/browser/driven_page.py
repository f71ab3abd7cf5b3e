"""As much of Playwright's page as the visitor and the players use, on a browser of `drivers.py`."""

import json

from tests.web.browser.visitor import PATIENCE_MS

_WAIT = """async (selector, patience, ready) => {
    for (const end = Date.now() + patience; Date.now() < end; ) {
        const found = document.querySelector(selector);
        if (found && ready(found)) return found;
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`${selector} is not there, or not ready: ${document.body.innerText}`);
}"""
_MIDDLE = """(element) => {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
_CLICKABLE = f"""(element) => !element.matches(":disabled, [aria-disabled=true]") &&
    element.contains(document.elementFromPoint(...({_MIDDLE})(element)))"""


class DrivenPage:
    def __init__(self, browser):
        self.browser, self.url = browser, ""
        self.mouse = Mouse(browser)

    def goto(self, url):
        self.browser.navigate(url)
        self.url = url

    def evaluate(self, function, argument=None):
        call = f"({function})({json.dumps(argument)})"
        return json.loads(
            self.browser.evaluate(f"(async () => JSON.stringify(await {call} ?? null))()")
        )

    def locator(self, selector):
        return Locator(self, selector)

    def wait_for_selector(self, selector):
        found = self.locator(selector)
        found.evaluate("() => null")
        return found


class Locator:
    """The first element that a selector finds, once there is one."""

    def __init__(self, page, selector):
        self._page, self._selector = page, selector
        self.first = self

    def locator(self, selector):
        return Locator(self._page, f"{self._selector} {selector}")

    def evaluate(self, function, argument=None, ready="() => true"):
        found = f"await ({_WAIT})({json.dumps(self._selector)}, {PATIENCE_MS}, {ready})"
        return self._page.evaluate(f"async (given) => ({function})({found}, given)", argument)

    def all_text_contents(self):
        texts = "(selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent)"
        return self._page.evaluate(texts, self._selector)

    def count(self):
        return len(self.all_text_contents())

    def get_attribute(self, name):
        return self.evaluate("(element, name) => element.getAttribute(name)", name)

    def is_disabled(self):
        return self.evaluate("(element) => element.matches(':disabled, [aria-disabled=true]')")

    def bounding_box(self):
        return self.evaluate("(element) => element.getBoundingClientRect()")

    def click(self):
        self._page.mouse.click(*self.evaluate(_MIDDLE, ready=_CLICKABLE))


class Mouse:
    def __init__(self, browser):
        self._browser = browser

    def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._browser.perform({"type": "pointer", "id": "mouse", "actions": steps})
