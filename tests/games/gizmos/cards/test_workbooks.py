"""Workbooks as designers lay them out: merged cells, several sheets and tables, older formats."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest
import xlwt

import tinkertable as tt
from tests.games.gizmos.cards.test_files import ROWS, TABLE, as_csv
from tinkertable.games.gizmos.cards.export import export_bytes
from tinkertable.games.gizmos.cards.files import parse_draft, parse_file

HEADER, GIZMOS, INVENTORS = TABLE[0], TABLE[1:4], TABLE[4:]


def xlsx(merged=(), hidden=(), **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, table in sheets.items():
        page = book.create_sheet(title.replace("_", " "))
        page.sheet_state = "hidden" if title in hidden else "visible"
        for row in table:
            page.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        for cells in merged:
            page.merge_cells(cells)
    book.save(data)
    return data.getvalue()


def xls(table):
    book, data = xlwt.Workbook(), io.BytesIO()
    page = book.add_sheet("Cards")
    for number, row in enumerate(table):
        for column, cell in enumerate(row):
            page.write(number, column, int(cell) if cell.isdigit() else cell)
    book.save(data)
    return data.getvalue()


def ods(table):
    def cell(text):
        value = f'<table:table-cell office:value-type="string"><text:p>{escape(text)}</text:p>'
        return f"{value}</table:table-cell>" if text else "<table:table-cell/>"

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in table)
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    body = f'<office:spreadsheet><table:table table:name="Cards">{rows}</table:table>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def only(rows, *columns):
    return [[row[HEADER.index(column)] for column in columns] for row in rows]


COST_ABOVE = [[*HEADER[:4], "Cost", "", "", "", "", *HEADER[9:]], ["", "", "", "", *HEADER[4:9]]]
NARROW = only([HEADER, *INVENTORS], "id", "name", "level", "when_built", "bonus")
NO_LEVELS = only([HEADER, *INVENTORS], "id", "name", "when_built", "bonus")
OLDER = [HEADER, *([*row[:4], "9", *row[5:]] for row in GIZMOS), *INVENTORS]
LAID_OUT = {
    "xls": xls(TABLE),
    "ods": ods(TABLE),
    "cost above the colours": xlsx(["E1:I1", "A1:A2", "C1:C2"], Cards=[*COST_ABOVE, *TABLE[1:]]),
    "the same as text": as_csv([*COST_ABOVE, *TABLE[1:]]),
    "a merged level": xlsx(["C5:C6"], Cards=TABLE),
    "a narrower second table": xlsx(Cards=[HEADER, *GIZMOS, [], *NARROW]),
    "inventors on their own sheet": xlsx(Gizmos=[HEADER, *GIZMOS], Inventors=NO_LEVELS),
    "a summary first": xlsx(Summary=only(TABLE, "id", "name", "level"), Set=TABLE),
    "an older version": xlsx(Old_version=OLDER, Cards=TABLE),
    "a hidden sheet": xlsx(hidden=["B"], A=TABLE, B=[HEADER, ["x", "X", "1", "red"]]),
    "an older version first": xlsx(Old=OLDER, Current=TABLE),
    "ideas first": xlsx(Ideas=[HEADER, ["x", "X", "1", "red"]], Deck=TABLE),
    "spare cards beside a whole set": xlsx(Deck=TABLE, Graveyard=[HEADER, ["x", "X", "1", "red"]]),
    "a level that is a draft": xlsx(A=TABLE[:3], Level_3_draft=[HEADER, *TABLE[3:]]),
    "captions in place of levels": as_csv(
        each
        for number, row in enumerate(TABLE[1:])
        for each in [[row[2].title() if row[2] == "inventor" else f"Level {row[2]}"]]
        + [HEADER[:2] + HEADER[3:]] * (number == 0)
        + [row[:2] + row[3:]]
    ),
    "a count among the totals": as_csv([*TABLE, ["", "3 gizmos", "", "", "4", "4"]]),
    "a formula in a total": xlsx(Cards=[*TABLE, ["Total", "", "", "", "=SUM(E2:E6)"]]),
}


@pytest.mark.parametrize("kind", LAID_OUT)
def test_a_workbook_gives_the_clean_files_cards(kind):
    assert parse_file(LAID_OUT[kind]).rows == ROWS


def test_a_problem_names_its_sheet():
    data = xlsx(Gizmos=[HEADER, *GIZMOS], Inventors=[*NO_LEVELS, ["x", "X", "gian R"]])
    with pytest.raises(tt.CardSetError, match='sheet "Inventors", row 4, "when_built"'):
        parse_file(data)


def with_column(heading, *cells):
    return as_csv([*row, cell] for row, cell in zip(TABLE, [heading, *cells], strict=True))


@pytest.mark.parametrize("heading", ["copies", "Quantity", "QTY"])
def test_copies_repeat_a_row_or_leave_it_out(heading):
    found = parse_file(with_column(heading, "2", "0", "", "1", ""))
    assert [row["id"] for row in found.rows] == ["pump", "pump-2", "loom", "smith", "clerk"]
    assert list(map(str, found.notes)) == ["Rows left out, with 0 copies: 3."]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_tidying_keeps_the_designers_own_columns(suffix):
    found = parse_file(with_column("To do", "redraw", "", "=cheaper?", "", ""))
    again = parse_file(export_bytes(Path(f"cards.{suffix}"), found.tidy_rows))
    assert [row["To do"] for row in again.tidy_rows] == ["redraw", "", "=cheaper?", "", ""]
    assert again.rows == ROWS


def test_the_library_warns_once_of_what_it_passes_over(tmp_path):
    (path := tmp_path / "cards.csv").write_bytes(with_column("To do", *"abcde"))
    with pytest.warns(UserWarning, match='Columns passed over: "To do"') as caught:
        assert tt.games.gizmos.load_cards(path) == ROWS
    assert len(caught) == 1


SHORT = b'id,level,colour,flavour\na,1,red,"Mind\nb,1,red,"Steam"\nx,inventor\ny,inventor\n'
WOULD_CHANGE_THE_SET = [
    ("has no header", xlsx(Level_1=[*TABLE[:2], *INVENTORS], Level_2=[TABLE[2]])),
    ("has no header", xlsx(Gizmos=TABLE[:4], Inventors=[["Name", "Ability"], ["A", "gain R"]])),
    ("row 2: a quotation mark", SHORT),
    ("row 6: a quotation mark", as_csv(TABLE).replace(b"The Clerk", b'"The Clerk')),
    ('"level" is missing', as_csv([["Level 1 to 3"], ["id", "name", "tier", "colour"], *GIZMOS])),
    ('row 3, "id"', as_csv([*TABLE[:2], [""] * 9 + ["choose 2"], *TABLE[2:]])),
    ('row 7, "colour"', as_csv([*TABLE, ["count", "Count Volta", "3", "", "2"]])),
    ('under "copies"', with_column("No. of copies", "2", "", "", "", "")),
    ('under "when_built"', with_column("Ability 2", "", "choose 2", "", "", "")),
    ('under "whenever"', with_column("whenver", "build: score 1", "tbd", "tbd", "", "")),
    ('under "produces"', with_column("Makes", "", "", "Y", "", "")),
    ('under "bonus"', with_column("Points", "3", "2", "4", "", "")),
    ('under "bonus"', with_column("", "", "", "1 per gizmo", "", "")),
]


@pytest.mark.parametrize(("words", "data"), WOULD_CHANGE_THE_SET, ids=lambda each: str(each)[:20])
def test_what_would_change_the_set_is_an_error(words, data):
    with pytest.raises(tt.CardSetError, match=words):
        parse_file(data)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Idea", "choose 2"),
        ("Type", "reserve"),
        ("Effect (note)", "wild K"),
        ("Log", "playtest:\nrounds 1, 2, 3, 4, 5, 6"),
        ("Story", "Long. " * 400 + "End."),
    ],
    ids=lambda each: each[:12],
)
def test_a_designers_own_column_changes_nothing_and_is_kept(heading, cell):
    found = parse_file(with_column(heading, cell, "", "", "", ""))
    assert (found.rows, found.tidy_rows[0][heading]) == (ROWS, cell)


def test_tidying_keeps_copies_as_they_were_given():
    found = parse_file(with_column("qty", "2", "0", "", "1", ""))
    assert [row["copies"] for row in found.tidy_rows] == ["2", "0", "", "1", ""]
    own = [row | {"Qty": "5"} for row in ROWS]
    assert parse_file(export_bytes(Path("cards.csv"), own)).rows == ROWS


def test_an_unfinished_draft_opens_as_it_was_saved():
    draft = [ROWS[0] | {"when_built": "gain"}, ROWS[1] | {"level": "9"}, ROWS[2]]
    assert parse_draft(export_bytes(Path("cards.xlsx"), draft)) == (draft, [])
