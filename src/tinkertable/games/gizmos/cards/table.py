"""Finds a card table in a file, as spreadsheets and editors really save one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tinkertable.base.csv import unescape_formula
from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.base.text import decode
from tinkertable.games.gizmos.cards.columns import COLUMNS, column_name

MAX_ROWS = 2000  # that have anything in them
MAX_COLUMNS = 100
MAX_TYPED_LENGTH = 1000  # of a cell, with the spaces and marks that are cleaned away
_MAX_HEADER_ROW = 50  # rows that have anything in them
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(r"(?<!\r)\r+\n")  # Looking behind tries each run of CRs only once.
_FORCED_TEXT = re.compile(r'\s*="([^"]*)"\s*')

# A row's number as its editor shows it, and its cells. One that cannot be read is its problem.
Cell = str | CardSetError
NumberedRow = tuple[int, Sequence[Cell]]


@dataclass
class CardTable:
    header: NumberedRow
    body: list[NumberedRow]
    notes: list[TinkertableError] = field(default_factory=list)


def shortened(cell: str) -> str:
    """Keep enough of an overlong cell to refuse it. A workbook can repeat one text at no cost."""
    return cell if len(cell) <= MAX_TYPED_LENGTH else cell[:MAX_TYPED_LENGTH] + "…"


def non_empty_rows(rows: Iterable[Sequence[Cell]]) -> Iterator[NumberedRow]:
    for number, row in enumerate(rows, 1):
        if any(row) and any(str(cell).strip() for cell in row):
            yield number, row


def count_known_columns(cells: Sequence[Cell]) -> int:
    return len({column_name(str(cell)) for cell in cells[:MAX_COLUMNS]} & set(COLUMNS))


def find_table(rows: Iterable[Sequence[Cell]]) -> CardTable | None:
    """Take for the header the row near the top that names the most columns."""
    numbered = non_empty_rows(rows)
    top = list(islice(numbered, _MAX_HEADER_ROW))
    header = max(top, key=lambda row: count_known_columns(row[1]), default=None)
    if header is None or count_known_columns(header[1]) < 3:
        return None
    body = top[top.index(header) + 1 :] + list(islice(numbered, MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise CardSetError(
            "too_many_rows", "A card file may have at most {most:,} rows.", most=MAX_ROWS
        )
    return CardTable(header, body)


def read_text_table(data: bytes) -> CardTable | None:
    try:
        text, encoding = decode(data)
    except UnicodeError as error:
        message = "The file is damaged, or is not text. Save it as CSV UTF-8 or .xlsx."
        raise CardSetError("not_text", message) from error
    # Joined files have a BOM each, DOS ended files with Ctrl-Z, and some tools double the CR.
    text = _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip("\x1a\x00"))
    separators = _SEPARATORS
    if stated := _SEPARATOR_LINE.match(text):
        text, separators = text[stated.end() :], stated[1] + separators
    top = text[:100_000]

    def fit(separator: str) -> int:
        numbered = islice(non_empty_rows(_split(top, separator)), _MAX_HEADER_ROW)
        return max((count_known_columns(cells) for _, cells in numbered), default=0)

    try:
        rows = _split(text, max(separators, key=fit))
        table = find_table(
            [shortened(_unescaped(cell)) for cell in row[:MAX_COLUMNS]] for row in rows
        )
    except csv.Error as error:
        raise CardSetError(
            "cell_too_long", "A cell is far too long. Is a quotation mark left open?"
        ) from error
    if table and encoding == "cp1252":
        message = "The file is not clean Unicode. If a name looks wrong, save it as CSV UTF-8."
        table.notes.append(CardSetError("guessed_encoding", message))
    return table


def _unescaped(cell: str) -> str:
    """Undo both ways in which a CSV file keeps a spreadsheet from evaluating a cell."""
    return forced[1] if (forced := _FORCED_TEXT.fullmatch(cell)) else unescape_formula(cell)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
