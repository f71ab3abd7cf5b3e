"""A sheet: the rows of a text file, or of one page of a workbook."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tinkertable.base.errors import CardSetError
from tinkertable.games.gizmos.cards.places import MAX_COLUMNS, MAX_ROWS

MAX_TYPED_LENGTH = 1000  # of a cell, with the spaces and marks that are cleaned away
_MAX_KEPT = 32_767  # of a picture or a note, as in a spreadsheet

# A row's number as its editor shows it, and its cells. One that cannot be read is its problem.
Cell = str | CardSetError
NumberedRow = tuple[int, Sequence[Cell]]


class Sheet(NamedTuple):
    title: str
    rows: list[NumberedRow]  # those with anything in them, up to one past the limit
    hidden: bool = False


def new_sheet(title: str, rows: Iterable[Sequence[Cell]], hidden: bool = False) -> Sheet:
    return Sheet(title, list(islice(non_empty_rows(rows), MAX_ROWS + 1)), hidden)


def non_empty_rows(rows: Iterable[Sequence[Cell]]) -> Iterator[NumberedRow]:
    for number, row in enumerate(rows, 1):
        if any(row) and any(str(cell).strip() for cell in row[:MAX_COLUMNS]):
            yield number, [_shortened(cell) for cell in row[:MAX_COLUMNS]]


def _shortened(cell: Cell) -> Cell:
    """Keep enough of an overlong cell to refuse it."""
    return cell[:_MAX_KEPT] + "…" if isinstance(cell, str) and len(cell) > _MAX_KEPT else cell
