"""Card sets as Excel workbooks."""

import datetime
import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from tinkertable.base.errors import CardSetError
from tinkertable.games.gizmos.cards.archive import Archive
from tinkertable.games.gizmos.cards.columns import COLUMNS
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    MAX_GIZMOS,
    MAX_INVENTORS,
    MAX_NUMBER,
)
from tinkertable.games.gizmos.cards.table import MAX_COLUMNS, CardTable, Cell, find_table, shortened

_MAX_SHEETS = 20
_MAX_SHEET_ROWS = 20_000
_WIDTHS = {"id": 14, "name": 28, "level": 10, "colour": 10, "when_built": 30, "bonus": 26}
_GUIDE = (
    ("Column", "Example", "Meaning"),
    ("id", "pump", "What players type. ASCII letters, digits, - and _. No two alike."),
    ("name", "Bilge Pump", "What the card shows, in any script."),
    ("level", "2", "1, 2 or 3, which is also the gizmo's points. Or: inventor."),
    ("colour", "blue", "The gizmo's own colour, which bonuses count. An inventor has none."),
    ("red … black", "3", "The cost in parts of that colour, up to 99. Empty is 0."),
    ("when_built", "gain RRK", "Get those parts: R red, B blue, G green, Y yellow, K black."),
    ("", "choose 2", "Get so many parts, of any colours. A step gives at most 8."),
    ("", "free build 2", "You may build a card of up to that level from your hand, for nothing."),
    ("", "reserve", "You may take a face-up card into your hand."),
    ("", "reserve + choose 1", "Up to four steps, in order. An inventor's ability goes here too."),
    ("produces", "B", "When you get a blue part, get one more. Two of these fill the store."),
    ("", "R>K", "When you get a red part, get a black one."),
    ("bonus", "2", "Points at the end."),
    ("", "1 per 2 red gizmos", "Also: gizmos, level-3 gizmos, parts, black parts. Rounds down."),
    ("", "", ""),
    ("", "", "A set has up to 250 gizmos and 16 inventors, and needs an inventor for each player."),
    ("", "", "Add columns for your own notes. Check the set with: tinkertable cards check FILE"),
)


def read_workbook(data: bytes) -> CardTable | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and the like that it drops
            return _first_table(data)
    except CardSetError:
        raise
    except Exception as error:  # The readers of zip and XML fail in many ways.
        if isinstance(error.__cause__, CardSetError):  # openpyxl wraps what the archive raises.
            raise error.__cause__ from None
        raise CardSetError(
            "damaged_workbook", "The workbook is damaged or cut short. Save it again."
        ) from error


def _load(data: bytes, archive: Archive, *, values: bool) -> Any:
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    reader.archive = archive
    reader.read()
    return reader.wb


def _first_table(data: bytes) -> CardTable | None:
    archive = Archive(data)
    values, formulas = _load(data, archive, values=True), _load(data, archive, values=False)
    sheets = sorted(
        values.worksheets[:_MAX_SHEETS],
        key=lambda sheet: (sheet.sheet_state != "visible", sheet.title.lower() != "cards"),
    )
    tables = ((sheet.title, find_table(_rows(sheet, formulas[sheet.title]))) for sheet in sheets)
    found = ((title, table) for title, table in tables if table)
    title, table = next(found, ("", None))
    if table and (other := next(found, None)):
        table.notes.append(
            CardSetError(
                "other_sheet",
                'Only the sheet "{read}" was read, not "{other}".',
                read=title,
                other=other[0],
            )
        )
    return table


def _rows(values: Any, formulas: Any) -> Iterator[list[Cell]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs state a sheet's size wrongly.
    # Without `max_col`, one far cell would have its row filled with thousands of empty ones.
    bounds = {"max_row": _MAX_SHEET_ROWS, "max_col": MAX_COLUMNS}
    rows = (sheet.iter_rows(**bounds) for sheet in (values, formulas))
    previous = None
    for saved, written in zip(*rows, strict=True):
        missing, previous = saved is previous, saved  # One tuple stands for every missing row.
        yield [] if missing else [_read_cell(*pair) for pair in zip(saved, written, strict=True)]


def _read_cell(cell: Any, written: Any) -> Cell:
    value = cell.value
    if value is None and written.data_type == "f" and cell.data_type != "str":
        return CardSetError(
            "formula_not_worked_out",
            "This formula has no saved value. Open the file in a spreadsheet, and save it.",
        )
    if cell.data_type == "e":
        return CardSetError("spreadsheet_error", "The cell shows {value}.", value=value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return CardSetError(
            "became_a_date", "The spreadsheet made a date of this. Format it as text, and retype."
        )
    if isinstance(value, float) and abs(value - round(value)) < 1e-9:
        return str(round(value))
    return "" if value is None else shortened(str(value))


def write_workbook(rows: Sequence[Mapping[str, str]]) -> bytes:
    book = Workbook()
    cards = book.worksheets[0]
    cards.title = "Cards"
    cards.append(COLUMNS)
    last = MAX_GIZMOS + MAX_INVENTORS + 1
    for at, column in enumerate(COLUMNS, 1):
        letter = get_column_letter(at)
        cards.column_dimensions[letter].width = _WIDTHS.get(column, 9)
        if column in ("id", "name"):
            cards.column_dimensions[letter].number_format = "@"
        if validation := _validation(column):
            cards.add_data_validation(validation)
            validation.add(f"{letter}2:{letter}{last}")
        for number, row in enumerate(rows, 2):
            _write_cell(cards.cell(number, at), row[column], as_text=column in ("id", "name"))
    guide = book.create_sheet("Guide")
    for line in _GUIDE:
        guide.append(line)
    for letter, width in zip("ABC", (14, 22, 90), strict=True):
        guide.column_dimensions[letter].width = width
    for sheet in (cards, guide):
        sheet.freeze_panes = "A2"
        for cell in sheet[1]:
            cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E9D8B8")
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _write_cell(cell: Any, text: str, as_text: bool) -> None:
    cell.alignment = Alignment(horizontal="left")
    if as_text:
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", text)
        cell.data_type, cell.number_format = "s", "@"  # even if it starts as a formula does
    elif text:
        cell.value = int(text) if text.isdecimal() else text


def _validation(column: str) -> DataValidation | None:
    """Offer a column's values. Where there are too many to list, any other may be typed."""
    if column in COLOUR_NAMES:
        return DataValidation(
            "whole", "0", str(MAX_NUMBER), allow_blank=True, showErrorMessage=True
        )
    crossed = [f"{a}>{b}" for a in COLOUR_LETTERS for b in COLOUR_LETTERS if a != b]
    values = {
        "level": ["1", "2", "3", "inventor"],
        "colour": list(COLOUR_NAMES),
        "produces": [*COLOUR_LETTERS, *crossed],
        "when_built": [example for _, example, _ in _GUIDE[6:11]],
        "bonus": ["1", "2", "1 per 2 red gizmos", "1 per level-3 gizmo", "1 per 3 black parts"],
    }.get(column)
    if values is None:
        return None
    strict = column not in ("when_built", "bonus")
    return DataValidation(
        "list", f'"{",".join(values)}"', allow_blank=True, showErrorMessage=strict
    )
