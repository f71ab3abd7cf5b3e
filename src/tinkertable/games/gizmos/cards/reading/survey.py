"""What calamine does not tell of a workbook: its true size, and the cells that have no value.

It reads an error, or a formula that was never worked out, as an empty cell or a 0. And it holds a
sheet as a whole rectangle, with a copy of the text in each cell, however small the file is.
"""

import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring

import xlrd
from openpyxl.utils import coordinate_to_tuple

from tinkertable.base.errors import CardSetError

MAX_UNPACKED_BYTES = 10_000_000  # not counting pictures

_MAX_SHEETS = 100
_MAX_CELLS = 2_000_000  # in the rectangles, from A1, that hold each sheet's values
_MAX_TEXT = 50_000_000
_MAX_MERGED_ROWS = 100_000
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_ODS_TRUE_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"

At = tuple[int, int]  # a row and a column, from 0


@dataclass
class SheetSurvey:
    problems: dict[At, CardSetError] = field(default_factory=dict)
    merged: list[tuple[At, At]] = field(default_factory=list)  # of an ods sheet
    rows: int = 0
    columns: int = 0


@dataclass
class Survey:
    sheets: dict[str, SheetSurvey] = field(default_factory=lambda: defaultdict(SheetSurvey))
    has_pictures: bool = False
    text: int = 0  # characters
    merged_rows: int = 0

    def count(self, sheet: SheetSurvey, last: At, text: int) -> None:
        sheet.rows, sheet.columns = max(sheet.rows, last[0] + 1), max(sheet.columns, last[1] + 1)
        self.text += text

    def require_small(self) -> None:
        cells = sum(max(each.rows * each.columns, 0) for each in self.sheets.values())
        sizes = (cells, _MAX_CELLS), (self.text, _MAX_TEXT), (len(self.sheets), _MAX_SHEETS)
        if any(size > most for size, most in (*sizes, (self.merged_rows, _MAX_MERGED_ROWS))):
            raise CardSetError(
                "workbook_too_complex",
                "The workbook has too many sheets or cells, or a cell far from the rest. "
                "Save the cards' sheet as CSV.",
            )


def survey(data: bytes) -> Survey:
    found = Survey()
    if not data.startswith(b"PK"):
        _survey_xls(data, found)
    else:
        parts, found.has_pictures = _unpack(data)
        if "content.xml" in parts:
            _survey_ods(fromstring(parts["content.xml"]), found)
        elif "xl/workbook.xml" in parts:
            _survey_xlsx(parts, found)
        else:
            raise other_format_error()
    found.require_small()
    return found


def other_format_error() -> CardSetError:
    return CardSetError(
        "other_format", "This kind of file cannot be read. Save it as .xlsx or CSV, unprotected."
    )


def _unpack(data: bytes) -> tuple[dict[str, bytes], bool]:
    """Give the parts that are XML, by their names in lower case, and say if there are pictures."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [
            each for each in archive.infolist() if each.filename.lower().endswith((".xml", ".rels"))
        ]
        # Python puts no bound on what the other methods unpack to, and no spreadsheet uses them.
        if {each.compress_type for each in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise other_format_error()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise CardSetError(
                "workbook_too_large",
                "A workbook may unpack to at most {megabytes} MB, besides its pictures.",
                megabytes=MAX_UNPACKED_BYTES // 1_000_000,
            )
        # A plain `read` would unpack all that is there, whatever size is stated.
        parts = {
            each.filename.lower(): archive.open(each).read(each.file_size + 1) for each in members
        }
        return parts, any(
            name.startswith(("xl/media/", "Pictures/")) for name in archive.namelist()
        )


def _shows(value: object) -> CardSetError:
    return CardSetError(
        "spreadsheet_error", "The cell shows {value}. Mend its formula.", value=value
    )


def _not_worked_out() -> CardSetError:
    return CardSetError(
        "formula_not_worked_out",
        "This formula has no saved value. Open the file in a spreadsheet, recalculate, and save.",
    )


def _text_of(element: Element) -> str:
    return "".join(element.itertext())


def _survey_xlsx(parts: dict[str, bytes], found: Survey) -> None:
    book, links = (
        fromstring(parts["xl/workbook.xml"]),
        fromstring(parts["xl/_rels/workbook.xml.rels"]),
    )
    targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
    strings = fromstring(parts.get("xl/sharedstrings.xml", b"<sst/>"))
    lengths = {str(at): len(_text_of(each)) for at, each in enumerate(strings)}
    # A program that cannot work formulas out asks for this, and may save a 0 for each.
    stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    for listed in book.iterfind("{*}sheets/{*}sheet"):
        link = next(value for key, value in listed.items() if key.endswith("}id"))
        xml = parts.pop("xl/" + targets[link].removeprefix("/").removeprefix("xl/"))
        sheet, root, row = found.sheets[listed.get("name", "")], fromstring(xml), -1
        for line in root.iterfind("{*}sheetData/{*}row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                at = (
                    coordinate_to_tuple(cell.attrib["r"])
                    if "r" in cell.attrib
                    else (row + 1, column + 2)
                )
                column = at[1] - 1
                if len(cell):
                    kind, value = cell.get("t"), cell.findtext("{*}v", "").strip()
                    found.count(sheet, (at[0] - 1, column), lengths.get(value, 0) * (kind == "s"))
                    unsaved = (not value and kind != "str") or (stale and value == "0")
                    if kind == "e":
                        sheet.problems[at[0] - 1, column] = _shows(value)
                    elif unsaved and cell.find("{*}f") is not None:
                        sheet.problems[at[0] - 1, column] = _not_worked_out()
        found.merged_rows += sum(
            _height(each.get("ref", "")) for each in root.iterfind("{*}mergeCells/{*}mergeCell")
        )
        found.require_small()


def _height(cells: str) -> int:
    first, _, last = cells.partition(":")
    return abs(coordinate_to_tuple(last or first)[0] - coordinate_to_tuple(first)[0])


def _survey_ods(content: Element, found: Survey) -> None:
    def number(element: Element, name: str) -> int:
        return max(int(element.get(f"{_TABLE}number-{name}", 1)), 1)

    for table in content.iter(f"{_TABLE}table"):
        sheet, row = found.sheets[table.get(f"{_TABLE}name", "")], 0
        for line in table.iter(f"{_TABLE}table-row"):
            rows, column = number(line, "rows-repeated"), 0
            for cell in line:
                columns, text = number(cell, "columns-repeated"), _text_of(cell)
                if text or _ODS_TYPE in cell.attrib or f"{_TABLE}formula" in cell.attrib:
                    size = len(text) + sum(map(len, cell.attrib.values()))
                    found.count(
                        sheet, (row + rows - 1, column + columns - 1), size * rows * columns
                    )
                if cell.get(_ODS_TRUE_TYPE) == "error":
                    sheet.problems[row, column] = _shows(text)
                elif (
                    f"{_TABLE}formula" in cell.attrib
                    and _ODS_TYPE not in cell.attrib
                    and not len(cell)
                ):
                    sheet.problems[row, column] = _not_worked_out()
                if (spanned := number(cell, "rows-spanned") - 1) > 0:
                    sheet.merged.append(((row, column), (row + spanned, column)))
                    found.merged_rows += spanned
                column += columns
            row += rows
        found.require_small()


def _survey_xls(data: bytes, found: Survey) -> None:
    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), ragged_rows=True, on_demand=True
        )
    except xlrd.XLRDError as error:  # It has a password, or is another program's.
        raise other_format_error() from error
    for number, name in enumerate(book.sheet_names()):
        page, sheet = book.sheet_by_index(number), found.sheets[name]
        found.count(sheet, (page.nrows - 1, page.ncols - 1), 0)
        found.require_small()
        for row, cells in enumerate(page.get_rows()):
            for column, cell in enumerate(cells):
                found.text += len(cell.value) if cell.ctype == xlrd.XL_CELL_TEXT else 0
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    sheet.problems[row, column] = _shows(xlrd.error_text_from_code[cell.value])
