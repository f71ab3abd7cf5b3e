"""What is too new for the oldest browsers is caught, and a still older browser is told so."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from scripts.browser import ROOT, find_node

pytestmark = pytest.mark.full

# Each line, and what is wrong with it.
STYLES = {
    ".a { & b { color: red } }": "nesting",
    ".a { b { color: red } }": "nesting",
    ".a { color: red; .b:hover { color: red } }": "nesting",
    ".a { @media print { color: red } }": "nesting",
    ".a { justify-content: safe center }": "justify-content.safe",
    ".a { user-select: none }": "user-select",
    ".a { -webkit-user-select: none; user-select: none }": None,
    ".a { --ink: light-dark(red, blue) }": "light-dark",
    ".a { color: rgb(from red r g b) }": "relative_syntax",
    ".a { width: 2cap }": "cap",
    ".a:popover-open { color: red }": "popover-open",
    "@starting-style { .a { color: red } }": "starting-style",
    "@supports (text-wrap: balance) { .a { text-wrap: balance } }": None,
    ".a:has(b) { height: 100dvh; color: color-mix(in srgb, red, blue) }": None,
}
SCRIPTS = {
    "Object.groupBy([1], String);": "Object.groupBy",
    "new Set([1]).union(new Set());": "Set.union",
    "new Map().keys().toArray();": "Iterator.toArray",
    "const { withResolvers } = Promise;": "withResolvers",
    "URL.canParse('a');": "canParse",
    "document.querySelector('div')?.showPopover();": "showPopover",
    "requestIdleCallback(String);": "requestIdleCallback",
    "document.body.addEventListener('scrollend', String);": "scrollend",
    "h('div', { popover: 'auto' });": "popover",
    "await 1;": "top_level",
    "({ union() {} }).union([1].toSorted().at(0));": None,
}


def test_the_checker_finds_what_is_too_new_and_nothing_else(tmp_path):
    files = {
        "a.css": STYLES,
        "a.js": SCRIPTS,
        "b.js": {"/a/v;": "syntax"},
        "old-browser.js": {"let a = () => 1;": "syntax"},
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines))
    command = [find_node(), ROOT / "scripts" / "browser-support.js", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    for name, lines in files.items():
        for number, (line, wrong) in enumerate(lines.items(), 1):
            said = "".join(re.findall(f"^{name}:{number}: .*", done.stderr, re.M))
            assert wrong in said if wrong else not said, (line, done.stderr)
    notice = (ROOT / "src/tinkertable/web/static/index.html").read_text(encoding="utf-8").lower()
    for browser, version in re.findall(r"(ios|safari|firefox|chrome) ([\d.]*\d)", done.stdout):
        assert f"{browser} {version}+" in notice


@pytest.mark.parametrize("reads_modules", [True, False])
def test_an_older_browser_is_told_so_in_each_language(visit, reads_modules):
    visitor = visit(phone=True).tolerate("^$")  # A syntax error comes with no stack.
    page, asked = visitor.page, []
    page.add_init_script("CSS.supports = () => false" if reads_modules else "delete window.CSS")
    if not reads_modules:
        page.route(
            "**/main.js", lambda route: route.fulfill(body="?", content_type="text/javascript")
        )
    page.on("request", lambda request: asked.append(request.url))
    visitor.open()
    for language in ("en", "it", "fa"):
        expect(page.get_by_role("alert").locator(f"p[lang={language}]")).to_be_in_viewport()
    visitor.inspect("old-browser")
    assert [url for url in asked if "/app/" in url] == []
