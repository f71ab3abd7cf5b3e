"""Gizmos away from the board: its names and art, its rules, and choosing cards."""

import re

import pytest
from playwright.sync_api import expect

from tinkertable.games.gizmos.cards.cardset import BUILT_IN, find_set

FOLDER = "/static/games/gizmos"
CARDS = [card for name in BUILT_IN for card in find_set(name).cards]
HEADER = "id,name,level,colour,red,when_built\n"
INVENTORS = "".join(f"inv{at},,inventor,,,\n" for at in range(4))


def module(me, path):
    return me.page.evaluate("async (path) => (await import(path)).default", f"{FOLDER}/{path}")


def open_options(me):
    me.open()
    me.page.locator('.game-card:has([src*="gizmos"]) .game-card-more button').first.click()
    me.dialog.locator("summary").click()


def upload(me, text):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()}
    me.dialog.locator("input[type=file]").set_input_files(file)
    return me.dialog.locator(".gz-upload-report li")


def test_every_built_in_card_has_art_of_its_own_and_a_name_in_each_language(visit):
    me = visit().open()
    paths = module(me, "pieces/card-art-paths.js")
    assert set(paths) == {card.id for card in CARDS}
    assert len(set(paths.values())) == len(paths)
    for language in ("it", "fa"):
        assert set(module(me, f"strings/card-names/{language}.js")) == {card.name for card in CARDS}


@pytest.mark.parametrize(
    ("language", "seven"),
    [*(pytest.param(each, "7", marks=pytest.mark.full) for each in ("en", "it")), ("fa", "۷")],
)
def test_the_rules_follow_the_tables_options(visit, language, seven):
    me = visit(language=language, dark=language == "it").start("gizmos", target=7)
    me.button(me.page.evaluate("import('/static/i18n.js').then(({t}) => t('rules'))")).click()
    expect(me.dialog.locator(".gz-rules")).to_contain_text(f" {seven} ")
    if language == "it":
        me.check_accessibility()
    me.dialog.locator(".gz-example").evaluate("(it) => it.scrollIntoView()")
    me.screenshot(f"gizmos-rules-{language}")


@pytest.mark.full
def test_an_uploaded_set_is_warned_of_and_then_played(visit):
    me = visit()
    open_options(me)
    found = upload(me, f"{HEADER}toy,<i>Toy</i>,1,red,1,\nmoon,Moon,2,red,30,\n{INVENTORS}")
    expect(found).to_have_text([re.compile("Row 3: moon can never be paid for: it costs 30 parts")])
    me.check_accessibility()
    me.screenshot("gizmos-upload")
    me.dialog.locator(".dialog-foot .primary").click()
    me.settled()
    expect(me.board.locator('[data-item="card:moon"]')).to_be_visible()


@pytest.mark.full
def test_a_bad_file_gets_all_its_errors_in_the_readers_language(visit):
    me = visit(language="it", phone=True).tolerate("status of 400")
    open_options(me)
    found = upload(me, f"{HEADER}toy,Toy,1,bleu,1,\ntop,Top,1,red,x,\n{INVENTORS}")
    expect(found).to_have_text(
        [
            re.compile('Riga 2, «colour»: "bleu" non è un colore.* Intendevi «blue»?'),
            re.compile('Riga 3, «red»: "x" non è un numero intero da 0 a 99'),
        ]
    )
    me.check_accessibility()
    expect(found.last).to_be_in_viewport()
    me.screenshot("gizmos-upload-refused")
    expect(upload(me, "")).to_have_text([re.compile("Non c’è una tabella di carte")])


def test_cascade_comes_with_chains_that_fire_once_and_the_start_has_its_figures(visit):
    me = visit()
    open_options(me)
    expect(me.dialog.locator(".note")).to_contain_text(re.compile(r"last of 2 players won \d+%"))
    cards, chain = (me.dialog.get_by_label(name, exact=True) for name in ("Cards", "Chains"))
    cards.select_option(label="Cascade")
    expect(chain).to_have_value("Each gizmo once")
    me.dialog.get_by_role("radio", name="Standard").check()
    expect(cards).to_have_value("Standard")
    expect(chain).to_have_value("Until the store is full")


@pytest.mark.full
def test_the_whole_set_is_shown(visit):
    me = visit(dark=True)
    open_options(me)
    me.dialog.get_by_label("Cards", exact=True).select_option(label="Clockwork")
    me.button("See the cards").click()
    expect(me.dialog.locator(".gz-full")).to_have_count(108)
    me.screenshot("gizmos-set")
    me.button("Print and play").click()
    expect(me.page.locator(".gz-sheets .gz-full")).to_have_count(108)
    me.page.keyboard.press("Escape")
    expect(me.page.locator(".gz-sheets")).to_have_count(0)
