"""Files so large that a reader whose time grew faster than they do would all but hang."""

import io
import re
import tracemalloc
import zipfile

import pytest

import tinkertable as tt
from tests.games.gizmos.cards.test_files import CLEAN, ROWS, TABLE, as_workbook
from tinkertable.games.gizmos.cards.files import MAX_TEXT_BYTES, parse_file

SHEET, STYLES, BOOK = "xl/worksheets/sheet2.xml", "xl/styles.xml", "xl/workbook.xml"


def workbook_with(*insertions, method=zipfile.ZIP_DEFLATED):
    """Each insertion is a part's name, a pattern in it, and what goes before that."""
    with zipfile.ZipFile(io.BytesIO(as_workbook(TABLE))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, pattern, text in insertions:
        at = re.search(pattern, parts[name]).start()
        parts[name] = parts[name][:at] + text + parts[name][at:]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def last_row(cells):
    return SHEET, "</sheetData>", f'<row r="9">{cells}</row>'


@pytest.mark.full
@pytest.mark.parametrize("padding", ["\r", "\x1a"])
def test_a_text_file_may_be_padded_to_its_limit(padding):
    data = CLEAN.encode().ljust(MAX_TEXT_BYTES, padding.encode())
    assert parse_file(data).rows == ROWS


def test_a_cell_of_a_million_accents_is_refused_without_putting_them_in_order():
    name = "\u0301\u0323" * 500_000
    cells = f'<c r="B9" t="inlineStr"><is><t>{name}</t></is></c><c r="C9"><v>1</v></c>'
    with pytest.raises(tt.CardSetError, match="at most 200 characters"):
        parse_file(workbook_with(last_row(cells)))


def test_a_note_far_to_one_side_is_passed_over():
    assert parse_file(workbook_with(last_row('<c r="XFD9"><v>1</v></c>'))).rows == ROWS


def shared_formula(length, copies):
    first = f'<c r="M9"><f t="shared" si="0">{"A1+" * length}1</f><v>1</v></c>'
    return last_row(first + '<c r="N9"><f t="shared" si="0"/><v>1</v></c>' * copies)


def test_ordinary_shared_formulas_are_read():
    assert parse_file(workbook_with(shared_formula(30, 100))).rows == ROWS


RELATION = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
ODD = {
    "a long formula in many cells": [shared_formula(2000, 20_000)],
    "a long format in many styles": [
        (STYLES, "<fonts", f'<numFmts><numFmt numFmtId="200" formatCode="{"[" * 200}"/></numFmts>'),
        (STYLES, "</cellXfs>", '<xf numFmtId="200"/>' * 20_000),
    ],
    "many named styles": [(STYLES, "</cellStyles>", '<cellStyle name="a" xfId="0"/>' * 9000)],
}
COSTLY = {
    "a cell in the far corner": [
        (SHEET, "</sheetData>", '<row r="999999"><c r="XFD999999"><v>1</v></c></row>')
    ],
    "a merge a million rows high": [
        (SHEET, "<pageMargins", '<mergeCells><mergeCell ref="M2:M999999"/></mergeCells>')
    ],
    "one part for many sheets": [
        (SHEET, "</sheetData>", " " * 1_000_000),
        (BOOK, "</sheets>", f'<sheet name="a" sheetId="9" r:id="rId2" {RELATION}/>' * 900),
    ],
}


@pytest.mark.parametrize("kind", ODD)
def test_what_holds_no_cards_is_not_worked_through(kind):
    assert parse_file(workbook_with(*ODD[kind])).rows == ROWS


@pytest.mark.parametrize("kind", COSTLY)
def test_a_workbook_that_would_cost_far_more_than_its_size_is_refused(kind):
    with pytest.raises(tt.CardSetError, match=r"too many sheets or cells|damaged"):
        parse_file(workbook_with(*COSTLY[kind]))


def test_no_more_is_unpacked_than_a_workbook_states():
    with pytest.raises(tt.CardSetError, match="cannot be read"):
        parse_file(workbook_with(method=zipfile.ZIP_BZIP2))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", bytes(20_000_000))
        archive.writestr(BOOK, "")
        archive.infolist()[0].file_size = 100
    tracemalloc.start()
    try:
        with pytest.raises(tt.CardSetError, match="damaged"):
            parse_file(data.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
