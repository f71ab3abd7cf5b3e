"""Card files as people save them."""

import csv
import datetime
import io
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import tinkertable as tt
from tinkertable.games.gizmos.cards.export import export_bytes
from tinkertable.games.gizmos.cards.files import MAX_TEXT_BYTES, parse_file

CLEAN = """\
id,name,level,colour,red,blue,green,yellow,black,when_built,produces,bonus
pump,"Zoë's Pump, Mk 2",1,blue,1,2,,,,,B,
kiln,Soot Kiln,2,red,3,,2,,1,gain K,R>K,
loom,Clock Loom,3,yellow,,2,3,4,2,free build 2,,1 per 2 yellow gizmos
smith,The Smith,inventor,,,,,,,gain RK,,1 per 3 black parts
clerk,The Clerk,inventor,,,,,,,reserve + choose 1,,2
"""
TABLE = list(csv.reader(CLEAN.splitlines()))
ROWS = list(csv.DictReader(CLEAN.splitlines()))


def as_csv(table, separator=",", **style):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **style).writerows(table)
    return out.getvalue().encode()


def each_cell(change):
    """Change every cell but the ids and names."""
    return as_csv([TABLE[0], *([*row[:2], *map(change, row[2:])] for row in TABLE[1:])])


def as_workbook(*tables):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for table in tables:
        page = book.create_sheet()
        for row in table:
            page.append([float(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


def archive(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as made:
        made.writestr(name, content)
    return data.getvalue()


SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    **{f"separator {each!r}": as_csv(TABLE, each) for each in ";\t|"},
    "separator stated": b"sep=;\r\n" + as_csv(TABLE, ";"),
    "old Mac lines": CLEAN.replace("\n", "\r").encode(),
    "all quoted": as_csv(TABLE, quoting=csv.QUOTE_ALL),
    "columns reversed": as_csv(row[::-1] for row in TABLE),
    "title and blanks": as_csv(
        [["Cards, by name; level 1 to 3"], [], *TABLE[:3], [""] * 12, *TABLE[3:]]
    ),
    "extra columns": as_csv(["", *row, "notes", "r"] for row in TABLE),
    "headings and sums": as_csv(
        [*TABLE[:2], ["Level 2"], TABLE[0], *TABLE[2:], ["Total", "", "6"]]
    ),
    "other headings": CLEAN.replace("colour,red", "Color,Red cost")
    .replace("when_built", "When Built")
    .encode(),
    "capitals and spaces": each_cell(lambda cell: f" {cell.upper()}\xa0"),
    "forced text": each_cell(lambda cell: f'="{cell}"'),
    "decimals": each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
    "decimal commas": each_cell(lambda cell: f"{cell},00" if cell.isdigit() else cell),
    "exponents": each_cell(lambda cell: f"{cell}.00E+00" if cell.isdigit() else cell),
    "accents apart": CLEAN.replace("ë", "e\u0308").encode(),
    "dashes for blanks": each_cell(lambda cell: cell or "–"),
    "Persian digits": each_cell(
        lambda cell: "\u200f" + cell.translate(str.maketrans("1234", "۱۲۳۴"))
    ),
    "colour words": CLEAN.replace("R>K", "red -> black")
    .replace("gain RK", "gain black red")
    .encode(),
    "workbook": as_workbook([["Export summary"]], [["My cards"], [], *TABLE]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_file_gives_the_clean_files_cards(data):
    assert parse_file(data).rows == ROWS


def with_cell(value):
    return as_workbook([*TABLE[:2], [*TABLE[2][:4], value, *TABLE[2][5:]], *TABLE[3:]])


REFUSED = {
    "needs a header row": b"",
    "is not text": CLEAN.encode("utf-16")[:-1],
    '"level" is missing': CLEAN.replace("level", "tier").encode(),
    'Did you mean "produces"': CLEAN.replace("produces", "prodcues").encode(),
    '"n/a" is not a whole number': CLEAN.replace("red,3", "red,n/a").encode(),
    'belongs under "bonus"': CLEAN.replace("bonus", "points").encode(),
    'row 1, "cost": This column seems to hold costs': as_csv(
        [*row[:4], cost, *row[9:]]
        for row, cost in zip(TABLE, ["cost", "RBB", "RK", "B", "", ""], strict=True)
    ),
    "row 3: a quotation mark is left open": CLEAN.replace("Soot", '"Soot').encode(),
    "row 3: a whole card is in one cell": as_csv([*TABLE[:2], [",".join(TABLE[2])], *TABLE[3:]]),
    "row 1: this card is above the header": as_csv([TABLE[2], *TABLE[:2], *TABLE[3:]]),
    "the card set has 1": as_csv(TABLE[:-1]),
    "given twice": CLEAN.replace("green", "blue").encode(),
    "at most 10 MB": b" " * (MAX_TEXT_BYTES + 1),
    "at most 2,000 rows": CLEAN.encode() + b"x\n" * 2001,
    "left open": CLEAN.encode() + b'"' + b"x" * 200_000,
    'row 3, "red": This formula': with_cell("=1+2"),
    'row 3, "red": The cell shows #REF!': with_cell("#REF!"),
    'row 3, "red": The spreadsheet made a date': with_cell(datetime.date(2020, 1, 2)),
    "damaged": as_workbook(TABLE)[:-200],
    "may unpack": archive("xl/workbook.xml", " " * 11_000_000),
    "Save it as .xlsx": archive("word/document.xml", ""),
    "cannot be read": b"\xd0\xcf\x11\xe0",
}


@pytest.mark.parametrize(("words", "data"), REFUSED.items(), ids=REFUSED)
def test_file_is_refused_with_its_cause(words, data):
    with pytest.raises(tt.CardSetError, match=words):
        parse_file(data)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (CLEAN.encode("cp1252"), "guessed_encoding"),
        (CLEAN.encode() + "urn,Caffè,1,red\n".encode("cp1252"), "guessed_encoding"),
        (CLEAN.encode() + b"stray\n", "ignored_rows"),
        (as_csv([*row, "notes"] for row in TABLE), "ignored_columns"),
        (as_workbook(TABLE, TABLE), "ignored_sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_guessed_or_passed_over_in_silence(data, code):
    assert [note.code for note in parse_file(data).notes] == [code]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("name", ["=1+1", "'=1+1", "@a", "-1", "'Tis", "007", "پمپ‌ها", "#REF!"])
def test_exported_text_stays_text_and_comes_back_whole(suffix, name):
    rows = [ROWS[0] | {"id": "-007", "name": name}, *ROWS[1:]]
    data = export_bytes(Path("cards" + suffix), rows)
    assert parse_file(data).rows == rows
    if suffix == ".csv":
        cells = list(csv.reader(data.decode("utf-8-sig").splitlines()))[1]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    else:
        page = openpyxl.load_workbook(io.BytesIO(data))["Cards"]
        assert (page["A2"].data_type, page["B2"].data_type) == ("s", "s")


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("'=+-@\"\t\r\n,;7"), max_size=30))
@example('="x"')
def test_any_name_comes_back_from_csv_but_for_spacing_and_invisible_marks(text):
    name = unicodedata.normalize("NFC", " ".join(text.replace("\ufeff", "").split()))
    rows = [ROWS[0] | {"name": name.strip(" \u200b\u200e\u200f") or "x"}, *ROWS[1:]]
    assert parse_file(export_bytes(Path("cards.csv"), rows)).rows == rows


def test_csv_of_the_first_release_is_read_and_written_the_same():
    data = b"""\
id,name,level,colour,red,blue,green,yellow,black,when_built,produces,bonus
'-007,'=1+1,1,red,,,,,,,,
007,''=1+1,1,red,,,,,,,,
a,'90s Pump,1,red,,,,,,,,
b,'Tis,1,red,,,,,,,,
c,c,inventor,,,,,,,,,
d,d,inventor,,,,,,,,,
"""
    rows = parse_file(data).rows
    assert [row["id"] for row in rows[:4]] == ["-007", "007", "a", "b"]
    assert [row["name"] for row in rows[:4]] == ["=1+1", "'=1+1", "'90s Pump", "'Tis"]
    assert export_bytes(Path("cards.csv"), rows) == data


def test_workbook_has_menus_and_a_guide():
    book = openpyxl.load_workbook(io.BytesIO(export_bytes(Path("cards.xlsx"), ROWS)))
    menus = {
        str(each.sqref)[0]: each.formula1 for each in book["Cards"].data_validations.dataValidation
    }
    assert (menus["C"], menus["D"]) == ('"1,2,3,inventor"', '"red,blue,green,yellow,black"')
    assert "free build 2" in [cell.value for cell in book["Guide"]["B"]]


@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.binary(max_size=6))
def test_damaged_file_is_read_or_refused(at, cut, noise):
    data = CLEAN.encode()
    with suppress(tt.CardSetError):
        assert parse_file(data[:at] + noise + data[at + cut :]).rows
