"""Print and play, from the workshop and from the command line."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.games.gizmos.scenes import card, inventors
from tests.web.browser.test_workshop import field, start_from
from tests.web.browser.visitor import screenshot_folder
from tinkertable.cli.cards import print_and_play
from tinkertable.games.gizmos.cards.export import export_bytes

pytestmark = pytest.mark.full

WORDIEST = card(
    "wordiest",
    3,
    "RBGYK" * 99,
    "yellow",
    name="W" * 200,
    when_built=" + ".join(["free build 3", "gain RRBBGGYK"] * 2),
    produces="Y>RBGY",
    whenever="build yellow: " + " + ".join(["lose RRBBGGYK"] * 4),
    lasting=" + ".join(["discount RRBBGGYK on level-3"] * 3),
    bonus=" + ".join(["-99 for most level-3 gizmos"] * 3),
    flavour="W" * 200,
)
# In millimetres: each card's size, and how near to its cutting line anything in it comes.
_MEASURE = """() => [...document.querySelectorAll(".gz-cards > div:has(.gz-full)")].map((cell) => {
    const line = cell.getBoundingClientRect(), boxes = [];
    const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (const range = new Range(); walker.nextNode(); boxes.push(...range.getClientRects()))
        range.selectNode(walker.currentNode);
    const room = boxes.flatMap((box) =>
        [box.x - line.x, line.right - box.right, box.y - line.y, line.bottom - box.bottom]);
    return [line.width, line.height, Math.min(...room)].map((px) => Math.round(px * 2.646) / 10);
})"""


def printed(me, name):
    """Give the number of pages, and the first one's size in points."""
    folder = screenshot_folder()
    pdf = me.page.pdf(prefer_css_page_size=True, path=folder and Path(folder) / f"{name}.pdf")
    size = re.search(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", pdf)
    return len(re.findall(rb"/Type /Page\b", pdf)), tuple(map(int, size.groups()))


@pytest.mark.parametrize("language", ["en", "it", "fa"])
def test_the_wordiest_legal_card_stays_inside_its_cutting_line(visit, tmp_path, language):
    three = card("three", 2, "RRBK", when_built="free build 2 + choose 2", produces="R", bonus="1")
    cards, page = tmp_path / "cards.csv", tmp_path / "print.html"
    cards.write_bytes(export_bytes(cards, [WORDIEST, three, *inventors(2)]))
    print_and_play(str(cards), page)
    me = visit(language=language)
    me.page.goto(page.as_uri())
    expect(me.page.locator(".gz-full")).to_have_count(4)
    me.screenshot(f"print-page-{language}")
    me.page.emulate_media(media="print")
    for width, height, room in me.page.evaluate(_MEASURE):
        assert (width, height) == (63, 88)
        assert room >= 1.9
    assert printed(me, f"print-{language}") == (2 + 2 + 2, (594, 841))  # cards, parts, rules


def test_a_whole_set_prints_with_backs_and_then_only_what_differs(visit):
    me = start_from(visit(dark=True), 2)
    field(me, "red").fill("7")
    me.button("Print").click()
    me.dialog.get_by_role("radio", name="Letter").check()
    me.inspect("print-dialog")
    assert printed(me, "print-clockwork") == (2 * 12 + 2 * 2 + 2, (612, 792))
    front, back = (each.locator("> div").first for each in me.page.locator(".gz-cards").all()[:2])
    me.page.emulate_media(media="print")
    sides = [each.bounding_box() for each in (front, back)]
    middles = [side["x"] + side["width"] / 2 for side in sides]
    assert sum(middles) == pytest.approx(me.page.viewport_size["width"], abs=1)
    me.page.emulate_media(media="null")
    me.dialog.get_by_label("Cards").select_option(label="Those that differ from Clockwork")
    expect(me.page.locator(".gz-sheets .gz-name")).to_have_text(["Quenching Tub"])
    assert printed(me, "print-changed")[0] == 2
