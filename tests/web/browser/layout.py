"""Measures a page as it stands: what cannot be read on it, and what is too small to tap."""

from pathlib import Path

PHONE_SIZES = ((360, 640), (390, 664), (667, 375))
MIN_TEXT_PX = 11
MIN_TARGET_PX = 40
LONGEST_WORD = 20

_MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def layout_problems(page, *, ignore="", overlays=".toasts, .offline"):
    """List the page's problems, each a line that starts with its kind.

    The kinds are "small text", "cut off", "broken word", "covered", "scrolls sideways" and "small
    target". Text that scrolling can bring into view is not cut off, and a word of more than
    `LONGEST_WORD` letters may break. Under a modal dialog, only the dialog is measured.

    `ignore` is a selector for parts to leave out, and `overlays` for those that may cover text.
    """
    limits = {"minText": MIN_TEXT_PX, "minTarget": MIN_TARGET_PX, "longestWord": LONGEST_WORD}
    return page.evaluate(_MEASURE, {**limits, "ignore": ignore, "overlays": overlays})


def resize(page, width, height):
    """Change the screen's size, and wait for what the page draws in answer."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(
        "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
    )
