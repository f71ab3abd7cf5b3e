"""Reads a text file as a sheet, as spreadsheets and editors really save one."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from tinkertable.base.csv import unescape_formula
from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.base.text import decode
from tinkertable.games.gizmos.cards.places import Place
from tinkertable.games.gizmos.cards.reading.sheets import Sheet, new_sheet, non_empty_rows
from tinkertable.games.gizmos.cards.reading.tables import count_known_columns, holds_a_row

_MAX_HEADER_ROW = 50  # rows that have anything in them
_END = "\ufeff"  # a last line, which only an open quotation mark can join to another
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(r"(?<!\r)\r+\n")  # Looking behind tries each run of CRs only once.
_FORCED_TEXT = re.compile(r'\s*="([^"]*)"\s*')


def read_text(data: bytes) -> tuple[list[Sheet], list[TinkertableError]]:
    """Give the one sheet, and notes on what was guessed."""
    try:
        text, encoding = decode(data)
    except UnicodeError as error:
        message = "The file is damaged, or is not text. Save it as CSV UTF-8 or .xlsx."
        raise CardSetError("not_text", message) from error
    # Joined files have a BOM each, DOS ended files with Ctrl-Z, and some tools double the CR.
    text = _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip("\x1a\x00") + "\n")
    separators = _SEPARATORS
    if stated := _SEPARATOR_LINE.match(text):
        text, separators = text[stated.end() :], stated[1] + separators
    top = text[:100_000]

    def fit(separator: str) -> int:
        numbered = islice(non_empty_rows(_split(top, separator)), _MAX_HEADER_ROW)
        return max((count_known_columns(cells) for _, cells in numbered), default=0)

    sheet = new_sheet("", _rows(text, max(separators, key=fit)))
    message = "The file is not clean Unicode. If a name looks wrong, save it as CSV UTF-8."
    return [sheet], [CardSetError("guessed_encoding", message)] if encoding == "cp1252" else []


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for number, row in enumerate(_split(text + _END, separator), 1):
            if row == [_END]:
                return
            split_cells = (cell.splitlines() for cell in row if "\n" in cell or "\r" in cell)
            swallowed = (holds_a_row(line, separator) for lines in split_cells for line in lines)
            if any(swallowed) or any(cell.endswith(_END) for cell in row[-1:]):
                raise _open_quote(number)
            yield list(map(_unescaped, row))
    except csv.Error as error:  # A cell is far too long.
        raise _open_quote(number + 1) from error


def _open_quote(number: int) -> CardSetError:
    return Place(number).error(
        "open_quote",
        "row {row}: a quotation mark is left open, and would swallow what follows. "
        'Close it, as in "Wind Mill", or remove it.',
    )


def _unescaped(cell: str) -> str:
    """Undo both ways in which a CSV file keeps a spreadsheet from evaluating a cell."""
    return forced[1] if (forced := _FORCED_TEXT.fullmatch(cell)) else unescape_formula(cell)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
