"""Takes the cards' rows out of a table, and makes sure that nothing else in it is part of one."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.base.text import plain, without_marks
from tinkertable.games.gizmos.cards import language
from tinkertable.games.gizmos.cards.cardset import heading_errors
from tinkertable.games.gizmos.cards.cells import letters_of, read_cost, read_level
from tinkertable.games.gizmos.cards.columns import COLUMNS, speaks_of_cost
from tinkertable.games.gizmos.cards.model import COLOUR_NAMES
from tinkertable.games.gizmos.cards.places import Place
from tinkertable.games.gizmos.cards.reading.sheets import MAX_TYPED_LENGTH
from tinkertable.games.gizmos.cards.reading.tables import Table, holds_a_row

_BLANKS = ("-", "–", "—", "none")
_FREE_TEXT = ("name", "flavour")
_SUMS = re.compile(r"(sub ?|grand )?(total|sum|average|avg|mean|count)s?( .*)?:?")
_POINTS = re.compile(r"(victory_|bonus_|extra_)?(points?|pts|vps?)")
_POWERS: Mapping[str, Callable[[str], object]] = {
    "when_built": language.read_ability,
    "whenever": language.read_trigger,
    "lasting": language.read_lasting,
    "produces": language.read_production,
    "bonus": language.read_bonuses,
}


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
        given = {name: _clean(name, str(by_column.get(name, ""))) for name in COLUMNS}
        if any(holds_a_row(str(cell), each) for cell in cells[:1] for each in ",;\t|"):
            message = "row {row}: a whole card is in one cell. Give each column its own."
            found.problems.append(place.error("row_in_one_cell", message))
        elif not _is_card(given) or (
            number < table.number and not _reads(read_level, given["level"])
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
        if meant := _what_it_holds(
            columns, at, [(row.cells, row.own.get(heading, "")) for row in rows]
        ):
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
    if _SUMS.fullmatch(plain(row["id"] or row["name"])) and not letters_of(row["colour"]):
        return plain(row["level"]) == "inventor"
    filled = {column for column in COLUMNS if row[column]}
    named, priced = filled & {"id", "name"}, filled.intersection(COLOUR_NAMES)
    return bool(named and priced) or (
        len(filled) > 1 and bool(filled & {"level", "colour", *_POWERS})
    )


def _reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except CardSetError:
        return False
    return True


def _what_it_holds(
    columns: Sequence[str], at: int, rows: Sequence[tuple[Mapping[str, str], str]]
) -> CardSetError | None:
    """Say if a column that would be ignored holds costs or powers that its cards otherwise lack."""
    cleaned = ((card, _clean("", text)) for card, text in rows)
    filled = [(card, text) for card, text in cleaned if 0 < len(text) <= MAX_TYPED_LENGTH]
    if not filled:
        return None
    if _holds_costs(columns, at, filled):
        return CardSetError(
            "cost_not_understood",
            "This column seems to hold costs. Give each colour a column of numbers, "
            'headed "red", "blue", "green", "yellow" or "black".',
        )
    if meant := next(_powers_held(columns[at], filled), None):
        return CardSetError(
            "power_not_understood",
            'This column seems to hold what belongs under "{meant}".',
            meant=meant,
        )
    return None


def _holds_costs(
    columns: Sequence[str], at: int, filled: Sequence[tuple[Mapping[str, str], str]]
) -> bool:
    present = [name for name in COLOUR_NAMES if name in columns]
    if len(present) == len(COLOUR_NAMES) or all(
        plain(card["level"]) == "inventor" for card, _ in filled
    ):
        return False
    if not all(_reads(read_cost, text) for _, text in filled):
        return not present and (speaks_of_cost(columns[at]) or _are_parts(filled))
    if present and all(read_cost(text) == _total_cost(card) for card, text in filled):
        return False
    beside_costs = not set(present).isdisjoint(columns[max(at - 1, 0) : at + 2])
    return not present or beside_costs or speaks_of_cost(columns[at])


def _are_parts(filled: Sequence[tuple[Mapping[str, str], str]]) -> bool:
    return all(letters_of(re.sub(r"[\d ]", "", text)) for _, text in filled)


def _total_cost(card: Mapping[str, str]) -> int:
    return sum(read_cost(card[name]) for name in COLOUR_NAMES if _reads(read_cost, card[name]))


def _powers_held(name: str, filled: Sequence[tuple[Mapping[str, str], str]]) -> Iterator[str]:
    for column, read in _POWERS.items():
        readable = [(card, text) for card, text in filled if _reads(read, text)]
        a_second = name.rstrip("_23") == column or name.startswith(f"{column}_column")
        if 2 * len(readable) <= len(filled) or not (
            a_second or not any(card[column] for card, _ in readable)
        ):
            continue
        # Any number reads as a bonus, and any colour as a production.
        if column == "bonus" and not a_second and not any(" " in text for _, text in readable):
            if _POINTS.fullmatch(name) and any(text != card["level"] for card, text in readable):
                yield column
        elif column != "produces" or any(
            letters_of(text) != letters_of(card["colour"]) for card, text in readable
        ):
            yield column
