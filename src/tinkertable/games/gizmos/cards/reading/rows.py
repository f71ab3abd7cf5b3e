"""Takes the cards' rows out of a table, and makes sure that nothing else in it is part of one."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.base.text import plain, without_marks
from tinkertable.games.gizmos.cards.cardset import heading_errors
from tinkertable.games.gizmos.cards.cells import letters_of, read_level
from tinkertable.games.gizmos.cards.columns import COLUMNS
from tinkertable.games.gizmos.cards.model import COLOUR_NAMES
from tinkertable.games.gizmos.cards.places import Place
from tinkertable.games.gizmos.cards.reading.own_columns import (
    POWERS,
    is_a_power,
    reads,
    what_it_holds,
)
from tinkertable.games.gizmos.cards.reading.sheets import MAX_TYPED_LENGTH
from tinkertable.games.gizmos.cards.reading.tables import Table, holds_a_row, level_named

_BLANKS = ("-", "–", "—", "none")
_FREE_TEXT = ("name", "flavour")
_SUMS = re.compile(r"(sub ?|grand )?(total|sum|average|avg|mean|count)s?( .*)?:?")


class CardRow(NamedTuple):
    place: Place
    cells: dict[str, str]  # by column, for every one that there can be
    own: dict[str, str]  # by heading, for the designer's own columns


@dataclass
class Found:
    """All that some tables have given."""

    rows: list[CardRow] = field(default_factory=list)
    problems: list[TinkertableError] = field(default_factory=list)
    ignored_rows: list[Place] = field(default_factory=list)


def read_table(table: Table, sheet: str | None, found: Found) -> None:
    header, columns = Place(table.number, sheet), table.columns
    problems: list[TinkertableError] = [*heading_errors(header, columns)]
    implied = {} if "level" in columns else {"level": table.implied_level}
    needed = ["id"] + ["level"] * (implied == {"level": ""}) + ["colour"] * (table.levels != {None})
    for name in needed:
        if name not in columns:
            message = 'row {row}: the column "{column}" is missing.'
            problems.append(header.error("missing_column", message, column=name))
    found.problems += problems
    if problems:
        return
    headings, rows = _own_headings(table), []
    for number, cells in (*table.above, *table.body):
        place, by_column = Place(number, sheet), dict(zip(columns, cells, strict=False))
        first, *others = (str(cell) for cell in cells if str(cell).strip())
        if implied and not others and number > table.number:
            implied = {"level": level_named(first) or implied["level"]}
        given = {name: _clean(name, str(by_column.get(name, ""))) for name in COLUMNS}
        if any(holds_a_row(str(cell), each) for cell in cells[:1] for each in ",;\t|"):
            message = "row {row}: a whole card is in one cell. Give each column its own."
            found.problems.append(place.error("row_in_one_cell", message))
        elif not _is_card(given) or (
            number < table.number and not reads(read_level, given["level"])
        ):
            found.ignored_rows.append(place)
        elif number < table.number:
            message = "row {row}: this card is above the header. Move it below."
            found.problems.append(place.error("above_the_header", message))
        else:
            unread = {
                name: cell for name, cell in by_column.items() if isinstance(cell, CardSetError)
            }
            found.problems += [
                place.cell_error(name, cause) for name, cause in unread.items() if name in COLUMNS
            ]
            texts = (cell.strip() if isinstance(cell, str) else "" for cell in cells)
            own = {headings[at]: text for at, text in enumerate(texts) if at in headings}
            rows.append(CardRow(place, given | implied, own))
    found.rows += rows
    for at, heading in headings.items():
        beside = [(row.cells, _clean("", row.own.get(heading, ""))) for row in rows]
        if meant := what_it_holds(columns, at, beside):
            found.problems.append(header.cell_error(heading, meant))


def _own_headings(table: Table) -> dict[int, str]:
    """Name the columns that mean nothing here, each differently. An empty, nameless one is none."""
    used = {at for _, cells in table.body for at, cell in enumerate(cells) if str(cell).strip()}
    headings: dict[int, str] = {}
    for at, (name, typed) in enumerate(zip(table.columns, table.headings, strict=True)):
        heading = " ".join(typed.split())
        if name not in COLUMNS and (heading or at in used):
            distinct = heading and heading not in headings.values()
            headings[at] = (
                heading if distinct else f"{heading} (column {table.start + at + 1})".strip()
            )
    return headings


def _clean(column: str, text: str) -> str:
    """Undo what is typed only for the spreadsheet's sake."""
    if len(text) > MAX_TYPED_LENGTH:
        return text  # a picture, or else to be refused if its row is a card's
    text = text.strip()
    if column in _FREE_TEXT:
        return unicodedata.normalize("NFC", " ".join(text.split())).strip("\u200b\u200e\u200f")
    text = text.removeprefix("'")
    return "" if column != "id" and plain(text) in _BLANKS else without_marks(text).strip()


def _is_card(row: Mapping[str, str]) -> bool:
    """Tell cards from headings, remarks and sums."""
    filled = {column for column in COLUMNS if row[column]}
    label = plain((row["id"] or row["name"])[:MAX_TYPED_LENGTH])
    if _SUMS.fullmatch(label) and not letters_of(row["colour"][:MAX_TYPED_LENGTH]):
        is_named = {"id", "name"} <= filled and reads(read_level, row["level"])
        return is_named or row["level"].lower() == "inventor"
    is_a_count = not row["id"] and label[:1].isdecimal()
    return bool(
        (label and not is_a_count and filled.intersection(COLOUR_NAMES))
        or (len(filled) > 1 and filled & {"level", "colour", *POWERS})
        or any(is_a_power(column, row[column]) for column in POWERS)
    )
