"""Where a card is in its designer's file, and errors that say so."""

from collections.abc import Sequence
from typing import NamedTuple

from tinkertable.base.errors import CardSetError, TinkertableError

MAX_ROWS = 2000  # that have anything in them
MAX_COLUMNS = 100

_MAX_PROBLEMS_IN_MESSAGE = 10


class Place(NamedTuple):
    row: int  # as its editor shows it
    sheet: str | None = None  # if cards are on several

    def error(self, code: str, template: str, /, **params: object) -> CardSetError:
        """Make an error whose template begins with "row {row}"."""
        sheet = 'sheet "{sheet}", ' if self.sheet else ""
        return CardSetError(code, sheet + template, row=self.row, sheet=self.sheet, **params)

    def cell_error(self, column: str, cause: CardSetError) -> CardSetError:
        return self.error(
            "bad_card", 'row {row}, "{column}": {reason}', column=column, reason=cause
        )


def in_order(problems: Sequence[TinkertableError]) -> list[TinkertableError]:
    """Sort problems by their places, and keep only the first of each cell's."""
    by_cell: dict[object, TinkertableError] = {}
    for each in problems:
        row, column = (each.params.get("sheet"), each.params.get("row")), each.params.get("column")
        if row[1] is None or (row, None) not in by_cell:  # Nothing more is said of a broken row.
            by_cell.setdefault((row, column) if row[1] else str(each), each)
    return sorted(
        by_cell.values(), key=lambda each: (each.params.get("sheet", ""), each.params.get("row", 0))
    )


def card_set_error(problems: Sequence[TinkertableError]) -> CardSetError:
    """Make one line of a set's problems, which names the first few and holds them all."""
    more = len(problems) - _MAX_PROBLEMS_IN_MESSAGE
    error = CardSetError("bad_card_set", "The card set cannot be played:", count=len(problems))
    words = [str(error), *map(str, problems[:_MAX_PROBLEMS_IN_MESSAGE])]
    error.args = (" ".join(words + [f"And {more} more."] * (more > 0)),)
    error.problems = tuple(problems)
    return error
