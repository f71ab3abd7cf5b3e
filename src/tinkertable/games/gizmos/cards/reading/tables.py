"""Finds the tables of cards in a sheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

from tinkertable.base.errors import CardSetError
from tinkertable.base.text import plain
from tinkertable.games.gizmos.cards.cells import read_level
from tinkertable.games.gizmos.cards.columns import COLUMNS, column_name, column_names
from tinkertable.games.gizmos.cards.model import COLOUR_NAMES
from tinkertable.games.gizmos.cards.places import MAX_COLUMNS, MAX_ROWS
from tinkertable.games.gizmos.cards.reading.sheets import MAX_TYPED_LENGTH, Cell, NumberedRow, Sheet

_LEVELS = {"1", "2", "3"}
_NAMES_A_LEVEL = re.compile(r"\b(inventor(?=s?\b)|level ?[123]\b(?! ?(to|and|[-–,&]) ?\d))")


@dataclass
class Table:
    sheet: Sheet
    number: int  # of its header's row
    start: int  # its first column
    headings: list[str]  # It has none of the cells past these.
    above: list[NumberedRow]  # rows before the header that are in no table
    caption: str  # the row just before the header
    body: list[NumberedRow] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return column_names(self.headings)

    @property
    def implied_level(self) -> str:
        """A table with no such column may have its level in its caption, or its sheet's title."""
        return level_named(self.caption) or level_named(self.sheet.title)

    def cells_in(self, column: str) -> set[str]:
        if column not in (columns := self.columns):
            return set()
        at = columns.index(column)
        return {
            plain(str(cell)[:MAX_TYPED_LENGTH])
            for _, cells in self.body
            for cell in cells[at : at + 1]
        } - {""}

    @property
    def levels(self) -> set[int | None]:
        found = set()
        for text in self.cells_in("level") or {self.implied_level}:
            with suppress(CardSetError):
                found.add(read_level(text))
        return found


def count_known_columns(cells: Sequence[Cell]) -> int:
    return len({column_name(str(cell)) for cell in cells} & set(COLUMNS))


def level_named(title: str) -> str:
    """Give the one level that a caption or a sheet's title names, if it does."""
    named = _NAMES_A_LEVEL.findall(plain(title[:MAX_TYPED_LENGTH]).replace("_", " "))
    return named[0][0] if len(named) == 1 else ""


def looks_like_a_card(cells: Sequence[str]) -> bool:
    """Judge a row that has no header to go by."""
    words = {cell.strip(' "').lower() for cell in cells}
    is_gizmo = not words.isdisjoint(_LEVELS) and not words.isdisjoint(COLOUR_NAMES)
    return len(cells) > 2 and (is_gizmo or "inventor" in words)


def holds_a_row(text: str, separator: str) -> bool:
    """Say whether one cell's text is much of a card's row, which was not split."""
    pieces = text.split(separator)
    is_prose = len(pieces) < 6 and all(piece.startswith(" ") for piece in pieces[1:])
    return (looks_like_a_card(pieces) and not is_prose) or (
        len(pieces) > 5 and pieces.count("") > 2
    )


def find_tables(sheet: Sheet) -> list[Table]:
    """A header ends the tables that it lies across, and starts its own."""
    tables: list[Table] = []
    current: list[Table] = []
    above: list[NumberedRow] = []
    caption = ""
    for number, cells in sheet.rows:
        if len(current) == 1 and current[0].number == number - 1 and any(_headers(cells)):
            cells = _with_headings_from(current[0], cells)
        for first, last in _headers(cells):
            current = [each for each in current if not _lies_across(each, first, last)]
            left = [each for each in current if each.start < first]
            for each in left:
                del each.headings[first - each.start :]
            start = first if left else 0
            stop = min((each.start for each in current if each.start > last), default=MAX_COLUMNS)
            headings = [*map(str, cells), *[""] * MAX_COLUMNS][start:stop]
            current.append(Table(sheet, number, start, headings, above, caption))
            tables.append(current[-1])
            above = []
        for table in current:
            if table.number != number:
                _add_row(table, number, cells[table.start :][: len(table.headings)])
        if not current:
            above.append((number, cells))
        caption = " ".join(map(str, cells)) if sum(map(bool, cells)) == 1 else ""
    if tables and len(sheet.rows) > MAX_ROWS:
        raise CardSetError(
            "too_many_rows", "A sheet of cards may have at most {most:,} rows.", most=MAX_ROWS
        )
    return [table for table in tables if table.body]


def _headers(cells: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """Give the first and last known column of each header in a row. Each has its own id."""
    names = {at: column_name(str(cell)) for at, cell in enumerate(cells) if cell}
    known = [at for at, name in names.items() if name in COLUMNS]
    starts = [at for at in known if names[at] == names[known[0]]]
    if sum(name == "id" for name in names.values()) != len(starts):
        starts = known[:1]
    for first, stop in zip(starts, [*starts[1:], len(cells)], strict=False):
        own = [at for at in known if first <= at < stop]
        found = {names[at] for at in own}
        if len(found) >= 3 and ("id" in found or {"name", "level"} <= found):
            yield first, own[-1]


def _with_headings_from(upper: Table, cells: Sequence[Cell]) -> list[Cell]:
    """A header in two rows may have only some of its headings merged downwards."""
    return [own or above for own, above in zip_longest(cells, upper.headings, fillvalue="")]


def _lies_across(table: Table, first: int, last: int) -> bool:
    known = [at for at, name in enumerate(table.columns, table.start) if name in COLUMNS]
    return first <= known[-1] and known[0] <= last


def _add_row(table: Table, number: int, cells: Sequence[Cell]) -> None:
    """The first row may be the header's second, as when "Cost" stands above the colours."""
    if not table.body and count_known_columns(cells) > 0:
        keys = (
            cell
            for name, cell in zip(table.columns, cells, strict=False)
            if name in ("id", "level")
        )
        if not any(str(cell).strip() for cell in keys):
            for at, cell in enumerate(cells):
                if column_name(str(cell)) in COLUMNS or not table.headings[at].strip():
                    table.headings[at] = str(cell)
            return
    if any(str(cell).strip() for cell in cells):
        table.body.append((number, cells))
