"""The measure of a page's layout finds each kind of problem, and nothing in a sound page."""

import pytest

from tests.web.browser.layout import layout_problems

NARROW = "width: 60px; white-space: nowrap"
OVER = "position: absolute; inset: 0; height: 60px"
LONG = "Several words in a row"


def drawing(width):
    return f'<svg viewBox="0 0 100 50" width="{width}"><text y="30" font-size="16">h4</text></svg>'


FAULTY = [
    ("small text", '<p style="font-size: 10px">Tiny</p>'),
    ("small text", '<div style="scale: 0.5"><p>Shrunk</p></div>'),
    ("small text", drawing(50)),
    ("cut off", f'<p style="{NARROW}; overflow: hidden; text-overflow: ellipsis">{LONG}</p>'),
    ("cut off", f'<div style="width: 90px; height: 24px; overflow: hidden"><p>{LONG}</p></div>'),
    ("cut off", f'<div style="overflow: auto"><p style="margin-left: -30px">{LONG}</p></div>'),
    ("cut off", '<p style="position: fixed; top: 100%">Below</p>'),
    ("cut off", f'<select style="width: 60px; height: 40px"><option>{LONG}</option></select>'),
    ("broken word", '<p style="width: 40px; overflow-wrap: anywhere">Alexandra</p>'),
    ("covered", f'<p>Under</p><div style="{OVER}; background: red; pointer-events: none"></div>'),
    ("covered", f'<p>{LONG}</p><p style="{OVER}">Other words on top of them</p>'),
    ("scrolls sideways", '<div style="width: 500px; height: 10px"></div>'),
    ("scrolls sideways", '<div style="overflow: auto"><p style="width: 500px">Wide</p></div>'),
    ("small target", '<button style="width: 80px; height: 34px">Low</button>'),
]
SOUND = f"""
    <p>A sentence with <a href="#">a link</a>.</p><div style="{OVER}"></div>{drawing(100)}
    <div style="width: 90px; height: 24px; overflow: auto"><p>{LONG}</p></div>
    <p style="{NARROW}; overflow: hidden; clip-path: inset(50%)">{LONG}</p>
    <label style="display: block; height: 40px"><input type="checkbox">Label</label>
    <details><summary style="height: 40px">More</summary><p style="font-size: 5px">Off</p></details>
    <p style="margin-top: 900px">Further down</p>"""


@pytest.mark.full
def test_each_kind_of_problem_is_found_and_a_sound_page_has_none(browser):
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:

        def kinds(body):
            page.set_content(f"<!doctype html><style>body, p {{ margin: 0 }}</style>{body}")
            return [problem.split(":")[0] for problem in layout_problems(page)]

        for kind, body in FAULTY:
            assert kinds(body) == [kind], body
        assert kinds(SOUND) == []
