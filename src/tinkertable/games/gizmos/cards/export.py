"""Writes a card set as CSV, or as an Excel workbook with menus and a guide."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tinkertable.base.csv import escaped_csv
from tinkertable.base.errors import CardSetError, quoted
from tinkertable.games.gizmos.cards.columns import BASIC_COLUMNS, COLUMNS, column_name
from tinkertable.games.gizmos.cards.language import EXAMPLES
from tinkertable.games.gizmos.cards.model import (
    COLOUR_NAMES,
    MAX_COPIES,
    MAX_GIZMOS,
    MAX_INVENTORS,
    MAX_NUMBER,
)

if TYPE_CHECKING:
    from openpyxl.worksheet.datavalidation import DataValidation

Rows = Sequence[Mapping[str, str]]

_TEXTS = ("id", "name", "flavour")
_WIDTHS = {"id": 14, "name": 28, "level": 10, "colour": 10, "flavour": 40} | dict.fromkeys(
    ("when_built", "bonus", "whenever", "lasting"), 28
)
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
    ("", "lose RR", "Return those parts, as far as you hold them."),
    ("", "score 2", "Take so many points."),
    ("", "reserve + choose 1", "Up to four steps, in order. An inventor's ability goes here too."),
    ("produces", "B", "When you get a blue part, get one more. Two of these fill the store."),
    ("", "R>K", "When you get a red part, get a black one."),
    ("", "R>BK", "Up to four yields."),
    ("bonus", "2", "Points at the end."),
    ("", "1 per 2 red gizmos", "Also: gizmos, level-3 gizmos, parts, black parts. Rounds down."),
    ("", "-1 per reserved card", "Points may be negative. Also: gizmo colours."),
    ("", "3 for most parts + 1", "If you have any, and nobody has more. Up to three bonuses."),
    ("whenever", "build red: choose 1", "Also: build, build level-2, reserve, invent."),
    ("", "invent: lose R + score 1", "A trigger can gain, choose, lose and score."),
    ("lasting", "store up 4", "Or store down. A store holds from 5 to 60."),
    ("", "discount R on red", "Gizmos cost those parts less: all, or on a colour or level-3."),
    ("", "wild K", "Parts of that colour stand in for any."),
    ("", "wild K + no reserve", "You cannot reserve. Up to three lasting abilities."),
    ("copies", "3", "So many of this card, from 0 to 9. Empty is 1."),
    ("flavour", "Mind the steam.", "A line on the card, of up to 200 characters."),
    ("art", "pictures/pump.png", "A PNG, JPEG or WebP file in this file's folder."),
    ("", "", ""),
    ("", "", "A set has up to 250 gizmos and 16 inventors, and needs an inventor for each player."),
    ("", "", "Add columns for your own notes. Check the set with: tinkertable cards check FILE"),
)


def export_bytes(path: Path, rows: Rows) -> bytes:
    """Write rows in the form that a file's name asks for: `.csv` or `.xlsx`."""
    given = dict.fromkeys(column for row in rows for column in row)
    own = [each for each in given if each not in COLUMNS]
    # Without its column, a designer's own "Qty" would be read in its place.
    needed = {*BASIC_COLUMNS, *given, *map(column_name, own)}
    columns = [each for each in COLUMNS if each in needed]
    if path.suffix.lower() == ".xlsx":
        return _workbook([*COLUMNS, *own], rows)
    if path.suffix.lower() == ".csv":
        text = escaped_csv(columns + own, rows)
        # Excel needs a BOM to read UTF-8, and plain ASCII is better off without one.
        return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")
    raise CardSetError(
        "unknown_suffix", "{path} must end in .csv or .xlsx.", path=quoted(path.name)
    )


def _workbook(columns: Sequence[str], rows: Rows) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    cards = book.worksheets[0]
    cards.title = "Cards"
    last = MAX_GIZMOS + MAX_INVENTORS + 1
    for at, column in enumerate(columns, 1):
        letter = get_column_letter(at)
        cards.column_dimensions[letter].width = _WIDTHS.get(column, 9)
        if column in (*_TEXTS, "bonus"):  # or "-1 per gizmo" would be taken for a formula
            cards.column_dimensions[letter].number_format = "@"
        if validation := _validation(column):
            cards.add_data_validation(validation)
            validation.add(f"{letter}2:{letter}{last}")
        for number, text in enumerate([column, *(row.get(column, "") for row in rows)], 1):
            _write_cell(cards.cell(number, at), text, as_text=column in _TEXTS)
    guide = book.create_sheet("Guide")
    for line in _GUIDE:
        guide.append(line)
    for letter, width in zip("ABC", (14, 26, 90), strict=True):
        guide.column_dimensions[letter].width = width
    for sheet in (cards, guide):
        sheet.freeze_panes = "A2"
        for cell in sheet[1]:
            cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E9D8B8")
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _write_cell(cell: Any, text: str, as_text: bool) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment

    cell.alignment = Alignment(horizontal="left")
    if not as_text and len(text) < 10 and text.isdecimal() and text == str(int(text)):
        cell.value = int(text)
    elif text or as_text:
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", text)
        cell.data_type, cell.number_format = "s", "@"  # even if it starts as a formula does


def _validation(column: str) -> "DataValidation | None":
    """Offer a column's values. Where there are too many to list, any other may be typed."""
    from openpyxl.worksheet.datavalidation import DataValidation

    if column in (*COLOUR_NAMES, "copies"):
        most = MAX_COPIES if column == "copies" else MAX_NUMBER
        return DataValidation("whole", "0", str(most), allow_blank=True, showErrorMessage=True)
    values = {"level": ("1", "2", "3", "inventor"), "colour": COLOUR_NAMES, **EXAMPLES}.get(column)
    if values is None:
        return None
    strict = column not in EXAMPLES
    return DataValidation(
        "list", f'"{",".join(values)}"', allow_blank=True, showErrorMessage=strict
    )
