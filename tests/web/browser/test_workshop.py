"""Designing cards in the browser: editing, keeping, playing, and the lab."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.games.gizmos.cards.test_pictures import SVG, png
from tests.games.gizmos.cards.test_workbooks import with_column
from tests.web.browser.layout import layout_problems, resize
from tinkertable.games.gizmos.cards.files import open_file

pytestmark = pytest.mark.full


def field(me, column):
    return me.page.locator(f'.gz-card-form [name="{column}"]')


def choose_file(me, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    me.page.locator("input[type=file]").set_input_files(file)


def start_from(me, built_in=0):
    me.open("#/workshop/gizmos").page.locator(".gz-shelf .actions button").nth(built_in).click()
    expect(me.page.locator(".gz-status b")).to_be_visible()
    return me


def test_a_set_is_edited_kept_downloaded_and_played(visit, tmp_path):
    me = visit().open()
    me.page.get_by_role("link", name="Card workshop").click()
    me.button("Standard").click()
    drawn, status = me.page.locator(".gz-drawn .gz-full"), me.page.locator(".gz-status")
    field(me, "name").fill("<b>Bell</b>")
    field(me, "flavour").fill("It tolls.")
    field(me, "whenever").fill("bild: score 1")
    expect(me.page.locator(".gz-field-whenever .gz-error")).to_contain_text('like "build: score 1"')
    expect(status).to_have_text("1 card to mend")
    me.inspect("workshop-problem")
    field(me, "whenever").fill("build red: score 1")
    expect(drawn).to_contain_text("Whenever you build a red gizmo: score 1 point.")
    choose_file(me, "bell.svg", SVG)
    expect(me.page.locator(".toast")).to_contain_text("not a whole picture")
    choose_file(me, "bell.png", png(900))
    expect(drawn.locator("img")).to_have_attribute("src", re.compile("^data:image/webp"))
    me.page.get_by_label("The set’s name").fill("Bells")
    for level in ("Inventor", "Level 1"):
        me.page.get_by_label("Level", exact=True).select_option(label=level)
    expect(field(me, "blue")).to_have_value("2")
    me.button("Remove card").click()
    me.button("Put back <b>Bell</b>").click()
    expect(status).to_have_text("Ready to play")

    me.button("Download").click()
    with me.page.expect_download() as download:
        me.button("As an Excel workbook").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    first = open_file(path).card_set.cards[0]
    assert (path.name, first.name, first.flavour) == ("Bells.xlsx", "<b>Bell</b>", "It tolls.")
    assert (str(first.whenever), first.art[:15]) == ("build red: score 1", "data:image/webp")

    me.page.reload()
    expect(drawn).to_contain_text(re.compile("<b>Bell</b>.*score 1 point.*It tolls"))
    me.inspect("workshop")
    me.button("Play this set").click()
    me.dialog.get_by_role("button", name="your own cards").click()
    me.settled()
    me.click_icon("menu")
    me.button("The card set").click()
    expect(me.dialog.locator(".gz-full:has(img)")).to_contain_text("score 1 point")
    expect(me.open().page.locator(".play", has_text="your own cards")).to_have_count(1)


def test_a_file_says_what_was_passed_over_and_its_set_can_be_deleted(visit):
    me = visit().tolerate("status of 400").open("#/workshop/gizmos")
    report = me.page.locator(".gz-upload-report li")
    choose_file(me, "mine.csv", with_column("Effect", "wild K", "", "", "", ""))
    expect(report).to_contain_text("Row 1, “Effect”: This column seems to hold what belongs under")
    choose_file(me, "mine.csv", with_column("To do", *"abcde"))
    expect(report).to_have_text('Columns passed over: "To do".')
    me.inspect("workshop-shelf")
    me.button("Copy mine").click()
    me.button("Delete mine").click()
    me.dialog.get_by_role("button", name="Delete").click()
    expect(me.page.locator(".gz-kept bdi")).to_have_text(["mine 2"])


def test_two_tabs_never_overwrite_each_others_changes(visit):
    me = start_from(visit())
    other = me.context.new_page()
    other.goto(me.page.url)
    other.locator('[name="produces"]').fill("R>K")
    expect(other.locator(".gz-drawn")).to_contain_text("makes a black one")
    field(me, "name").fill("Mine")
    expect(me.page.get_by_label("The set’s name")).to_have_value("My Standard 2")
    for page in (me.page, other):
        page.reload()
    expect(field(me, "name")).to_have_value("Mine")
    expect(other.locator('[name="produces"]')).to_have_value("R>K")


def test_the_lab_shows_its_progress_and_finds_a_card_that_is_too_strong(visit):
    me = start_from(visit())
    field(me, "name").fill("Gold Mine")
    field(me, "bonus").fill("30")
    me.button("Lab report").click()
    me.button("Play the games").click()
    expect(me.dialog.locator(".gz-progress")).to_contain_text("of 2,000 games", timeout=180_000)
    strong = me.dialog.locator("tr", has_text="Too strong: its lift").first
    expect(strong).to_contain_text("Gold Mine", timeout=180_000)
    me.inspect("workshop-lab")


@pytest.mark.parametrize("language", ["en", "it", "fa"])
def test_the_workshop_fits_a_phone(visit, language):
    me = visit(phone=True, language=language, dark=language == "it")
    resize(me.page, 360, 640)
    problems = []

    def measure(name):
        me.screenshot(f"workshop-phone-{name}-{language}")
        problems.extend(f"{name}: {each}" for each in layout_problems(me.page))

    start_from(me, 2)
    Image.new("RGB", (40, 30), "teal").save(picture := io.BytesIO(), "PNG")
    choose_file(me, "teal.png", picture.getvalue())
    expect(me.page.locator(".gz-on-table img")).to_be_visible()
    measure("set")
    for icon in ("graph", "print"):
        me.click_icon(icon)
        expect(me.dialog).to_be_visible()
        measure(icon)
        me.click_icon("close", me.dialog)
    me.click_icon("back")
    expect(me.page.locator(".gz-kept li")).to_have_count(1)
    measure("shelf")
    assert not problems, "\n".join(problems)
