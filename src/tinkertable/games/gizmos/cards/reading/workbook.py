"""Reads the sheets of an xlsx, xls or ods workbook."""

import datetime
import io
from collections.abc import Iterator
from typing import Any

from python_calamine import PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.games.gizmos.cards.places import MAX_COLUMNS
from tinkertable.games.gizmos.cards.reading.sheets import Cell, Sheet, new_sheet
from tinkertable.games.gizmos.cards.reading.survey import SheetSurvey, other_format_error, survey


def read_workbook(data: bytes) -> tuple[list[Sheet], list[TinkertableError]]:
    """Give the sheets, and notes on what was passed over."""
    try:
        found = survey(data)  # first, since it refuses what would exhaust the reader
        book = load_workbook(io.BytesIO(data))
        sheets = [
            new_sheet(
                each.name,
                _rows(book.get_sheet_by_name(each.name), found.sheets[each.name]),
                each.visible != SheetVisibleEnum.Visible,
            )
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        ]
    except (CardSetError, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise other_format_error() from error
    except BaseException as error:  # Readers fail in many ways, and a panic is no Exception.
        raise CardSetError(
            "damaged_workbook", "The workbook is damaged or cut short. Save it again."
        ) from error
    message = 'Pictures in a workbook are passed over. A card\'s own is named under "art".'
    return sheets, [CardSetError("ignored_pictures", message)] if found.has_pictures else []


def _rows(sheet: Any, found: SheetSurvey) -> Iterator[list[Cell]]:
    """A cell that is merged downwards counts in each of its rows, unless the row is only that."""
    values = sheet.to_python(skip_empty_area=False)
    cells = {
        row: dict(enumerate(map(_read_cell, own[:MAX_COLUMNS])))
        for row, own in enumerate(values)
        if any(value != "" for value in own)
    }
    for (row, column), problem in found.problems.items():
        cells.setdefault(row, {})[column] = problem
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or found.merged:
        merged = cells.get(top, {}).get(column, "")
        for row in range(top + 1, min(bottom + 1, len(values))):
            if row in cells:
                cells[row][column] = merged
    for row in range(max(cells, default=0) + 1):
        own = cells.get(row, {})
        yield [own.get(at, "") for at in range(min(max(own, default=-1) + 1, MAX_COLUMNS))]


def _read_cell(value: object) -> Cell:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return CardSetError(
            "became_a_date", "The spreadsheet made a date of this. Format it as text, and retype."
        )
    if isinstance(value, float) and abs(value - round(value)) < 1e-9:
        return str(round(value))
    return str(value)
