"""Card sets in files: CSV, TSV and xlsx."""

import os
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tinkertable.base.csv import escaped_csv
from tinkertable.base.errors import CardSetError, TinkertableError, quoted
from tinkertable.base.text import listed, plain, without_marks
from tinkertable.games.gizmos.cards.cardset import (
    BUILT_IN,
    NEWEST,
    card_set_error,
    cell_error,
    find_set,
    heading_errors,
    read_rows,
)
from tinkertable.games.gizmos.cards.columns import COLUMNS, clean_row, column_names
from tinkertable.games.gizmos.cards.model import Card
from tinkertable.games.gizmos.cards.table import (
    MAX_COLUMNS,
    MAX_TYPED_LENGTH,
    CardTable,
    Cell,
    read_text_table,
)

MAX_FILE_BYTES = 1_000_000

_BLANKS = ("-", "–", "—", "none")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class CardFile:
    cards: tuple[Card, ...]
    notes: tuple[TinkertableError, ...]  # on what was guessed or passed over in reading

    @property
    def rows(self) -> list[dict[str, str]]:
        return [clean_row(card) for card in self.cards]


def load_cards(path: str | os.PathLike[str]) -> list[dict[str, str]]:
    """Read a CSV, TSV or xlsx file, and give its rows in clean form, for the option `cards`."""
    return open_file(Path(path)).rows


def open_named(name: str) -> CardFile:
    """Open what someone typed at a command line: a built-in set's name, or else a file's."""
    if is_built_in(name) or not (Path(name).suffix or os.path.lexists(name)):
        return CardFile(find_set(name).cards, ())
    return open_file(Path(os.path.expanduser(name)))  # noqa: PTH111  (Path's own can raise.)


def is_built_in(name: str) -> bool:
    return name.strip().lower() in (*NEWEST, *BUILT_IN)


def open_file(path: Path) -> CardFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CardSetError(
            "cannot_open", "Cannot read {path}: {why}.", path=path, why=error.strerror
        ) from error
    return parse_file(data)


def parse_file(data: bytes) -> CardFile:
    table = _read_table(data)
    number, headings = table.header
    columns = column_names([str(cell) for cell in headings[:MAX_COLUMNS]])
    notes = list(table.notes)
    problems: list[TinkertableError] = [*heading_errors(number, columns)]
    if missing := [name for name in ("id", "level", "colour") if name not in columns]:
        message = 'The column "{column}" is missing.'
        problems += [CardSetError("missing_column", message, column=name) for name in missing]
        raise card_set_error(problems)
    extra = [
        quoted(str(headings[at])) for at, name in enumerate(columns) if name not in (*COLUMNS, "")
    ]
    if extra and (absent := [name for name in COLUMNS if name not in columns]):
        notes.append(
            CardSetError(
                "ignored_columns",
                "{extra} was passed over, and there is no column {absent}.",
                extra=listed(extra, "and"),
                absent=listed(absent),
            )
        )
    rows: dict[int, dict[str, str]] = {}
    for number, cells in table.body:
        row = _row(number, columns, cells, problems)
        if _is_card(row):
            rows[number] = row
        elif any(row.values()) and plain(row["level"]) != "level":  # not the header again
            notes.append(
                CardSetError("not_a_card", "Row {row} is no card, and was passed over.", row=number)
            )
    return CardFile(read_rows(list(rows.values()), list(rows), problems).cards, tuple(notes))


def _read_table(data: bytes) -> CardTable:
    if len(data) > MAX_FILE_BYTES:
        raise CardSetError(
            "card_file_too_large",
            "A card file may be at most {megabytes} MB.",
            megabytes=MAX_FILE_BYTES // 1_000_000,
        )
    if data.startswith((b"PK\x03\x04", _OLD_EXCEL)):
        from tinkertable.games.gizmos.cards import archive, workbook  # slow to import

        if data.startswith(_OLD_EXCEL):
            raise archive.other_format_error()
        table = workbook.read_workbook(data)
    else:
        table = read_text_table(data)
    if table is None:
        raise CardSetError(
            "no_header",
            "No table of cards was found. It needs a header row: {columns}.",
            columns=", ".join(COLUMNS),
        )
    return table


def _row(
    number: int, columns: Sequence[str], cells: Sequence[Cell], problems: list[TinkertableError]
) -> dict[str, str]:
    row = dict.fromkeys(COLUMNS, "")
    for column, cell in zip(columns, cells, strict=False):
        if column in COLUMNS and isinstance(cell, CardSetError):
            problems.append(cell_error(number, column, cell))
        elif column in COLUMNS:
            row[column] = _clean_cell(column, str(cell))
    return row


def _clean_cell(column: str, text: str) -> str:
    """Undo what is typed only for the spreadsheet's sake."""
    if len(text) > MAX_TYPED_LENGTH:
        return text  # to be refused, if its row is a card's
    text = text.strip()
    if column == "name":
        return unicodedata.normalize("NFC", " ".join(text.split())).strip("\u200b\u200e\u200f")
    text = text.removeprefix("'")
    return "" if column != "id" and plain(text) in _BLANKS else without_marks(text).strip()


def _is_card(row: Mapping[str, str]) -> bool:
    """Tell cards from headings, remarks and sums."""
    if plain(row["level"]) == "level":
        return False
    if plain(row["id"]).rstrip("s:") in ("total", "sum") and not row["colour"]:
        return plain(row["level"]) == "inventor"
    filled = [column for column in COLUMNS if row[column]]
    card_columns = {"level", "colour", "when_built", "produces", "bonus"}
    return len(filled) > 1 and bool(card_columns.intersection(filled))


def export_bytes(path: Path, rows: Sequence[Mapping[str, str]]) -> bytes:
    """Write clean rows in the form that a file's name asks for: `.csv` or `.xlsx`."""
    if path.suffix.lower() == ".xlsx":
        from tinkertable.games.gizmos.cards.workbook import write_workbook  # slow to import

        return write_workbook(rows)
    if path.suffix.lower() == ".csv":
        text = escaped_csv(COLUMNS, rows)
        # Excel needs a BOM to read UTF-8, and plain ASCII is better off without one.
        return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")
    raise CardSetError(
        "unknown_suffix", "{path} must end in .csv or .xlsx.", path=quoted(path.name)
    )
