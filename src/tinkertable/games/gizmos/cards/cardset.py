"""Card sets: the built-in ones, and users' own as rows of text."""

import csv
import functools
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from numbers import Real
from typing import TypeVar

from tinkertable.base.errors import CardSetError, TinkertableError, quoted
from tinkertable.base.validation import one_of
from tinkertable.games.gizmos.cards import cells
from tinkertable.games.gizmos.cards.columns import COLUMNS, column_names, suggest_column
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    MAX_CELL_LENGTH,
    MAX_GIZMOS,
    MAX_INVENTORS,
    Card,
)
from tinkertable.games.gizmos.cards.table import MAX_COLUMNS

T = TypeVar("T")
Row = tuple[tuple[str, str], ...]

# A numbered set never changes once it is released: records name it.
NEWEST = {"standard": "standard-1", "cascade": "cascade-1"}
BUILT_IN = ("standard-1", "cascade-1")

_MAX_PROBLEMS_IN_MESSAGE = 10


@dataclass(frozen=True)
class CardSet:
    name: str | None  # of a built-in set
    rows: tuple[Row, ...] = field(hash=False)  # as they were given, for records
    cards: tuple[Card, ...] = field(compare=False)

    def __hash__(self) -> int:
        return hash(self.name or self.rows)

    @functools.cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    @functools.cached_property
    def numbered(self) -> tuple[Card, ...]:
        """In the kernels' order: gizmos as they fire, by their yield's colour, then inventors."""

        def place(card: Card) -> int:
            if card.level is None:
                return len(COLOUR_LETTERS)
            return COLOUR_LETTERS.index(card.produces.yields) if card.produces else -1

        return tuple(sorted(self.cards, key=place))


def find_set(value: object) -> CardSet:
    if isinstance(value, str):
        name = one_of("unknown_card_set", "a built-in card set", value, [*NEWEST, *BUILT_IN])
        return _built_in(NEWEST.get(name, name))
    if not isinstance(value, list | tuple):
        raise CardSetError(
            "not_a_card_set",
            "cards must be a built-in set's name or a list of rows, not {value}.",
            value=quoted(value),
        )
    return read_rows(value)


@functools.cache
def _built_in(name: str) -> CardSet:
    text = (files(__package__) / "sets" / f"{name}.csv").read_text(encoding="utf-8")
    read = read_rows(list(csv.DictReader(text.splitlines())))
    return CardSet(name, read.rows, read.cards)


def read_rows(
    given: Sequence[object],
    numbers: Sequence[int] = (),
    earlier: Sequence[TinkertableError] = (),
) -> CardSet:
    """Read a user's rows, or raise with every problem that they have.

    A file gives the `numbers` that its rows go by, and the problems that it found `earlier`.
    """
    if len(given) > MAX_GIZMOS + MAX_INVENTORS:
        raise card_set_error([_too_many_cards_error()])
    problems = list(earlier)
    numbered = zip(numbers or itertools.count(1), given, strict=False)
    rows = tuple((number, _read_row_text(row, number, problems)) for number, row in numbered)
    cards, later = _read_cards(rows)
    reported = {(each.params.get("row"), each.params.get("column")) for each in problems}
    for problem in later:  # A cell that could not be read at all is not also blamed as empty.
        row = problem.params.get("row")
        if row is None or not reported & {(row, problem.params.get("column")), (row, None)}:
            problems.append(problem)
    if problems:
        raise card_set_error(sorted(problems, key=lambda problem: problem.params.get("row", 0)))
    return CardSet(None, tuple(row for _, row in rows), cards)


@functools.lru_cache(maxsize=16)
def _read_cards(
    rows: tuple[tuple[int, Row], ...],
) -> tuple[tuple[Card, ...], tuple[TinkertableError, ...]]:
    problems: list[TinkertableError] = []
    cards = {number: _read_card(dict(row), number, problems) for number, row in rows}
    first_row: dict[str, int] = {}
    for number, card in cards.items():
        if card.id and (first := first_row.setdefault(card.id.lower(), number)) != number:
            cause = CardSetError(
                "repeated_id", '"{id}" is also the id in row {row}.', id=card.id, row=first
            )
            problems.append(cell_error(number, "id", cause))
    inventors = sum(card.level is None for card in cards.values())
    if inventors > MAX_INVENTORS or len(cards) - inventors > MAX_GIZMOS:
        problems.append(_too_many_cards_error())
    if inventors == len(cards):
        problems.append(CardSetError("no_gizmos", "A card set needs at least one gizmo."))
    return tuple(cards.values()), tuple(problems)


def _read_row_text(row: object, number: int, problems: list[TinkertableError]) -> Row:
    """Keep a row's known columns. Others are a designer's notes, unless they look like typos."""
    if not isinstance(row, Mapping) or len(row) > MAX_COLUMNS:
        message = "row {row}: {value} is not a card's row."
        problems.append(CardSetError("not_a_row", message, row=number, value=quoted(row)))
        return ()
    kept: dict[str, str] = {}
    columns = column_names([str(key) for key in row])
    problems += heading_errors(number, columns)
    for column, value in zip(columns, row.values(), strict=True):
        try:
            if column in COLUMNS and column not in kept:
                kept[column] = _cell_text(value)
        except CardSetError as cause:
            problems.append(cell_error(number, column, cause))
    return tuple(kept.items())


def heading_errors(number: int, columns: Sequence[str]) -> Iterator[CardSetError]:
    for name in dict.fromkeys(columns):
        if name in COLUMNS and columns.count(name) > 1:
            cause = CardSetError("repeated_column", "This column is given twice.")
            yield cell_error(number, name, cause)
        elif name not in COLUMNS and (meant := suggest_column(name, columns)):
            cause = CardSetError("unknown_column", "There is no such column.", suggestion=meant)
            yield cell_error(number, name, cause)


def _cell_text(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):  # pandas' empty cell
        return ""
    if isinstance(value, str) and len(value) <= MAX_CELL_LENGTH:
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        return quoted(value) if isinstance(value, int) else str(value)
    raise CardSetError(
        "bad_cell",
        "{value} is not text of at most {most} characters.",
        value=quoted(value),
        most=MAX_CELL_LENGTH,
    )


def _read_card(row: Mapping[str, str], number: int, problems: list[TinkertableError]) -> Card:
    def cell(column: str, read: Callable[[str], T], default: T) -> T:
        try:
            return read(row.get(column, "").strip())
        except CardSetError as cause:
            problems.append(cell_error(number, column, cause))
            return default

    card_id = cell("id", cells.read_id, "")
    unreadable: int | None = 0
    level = cell("level", cells.read_level, unreadable)
    if level is None:
        for column in ("colour", *COLOUR_NAMES, "produces"):
            cell(column, _require_empty, None)
    gizmo = bool(level or (level == 0 and row.get("colour")))
    cost = [cell(name, cells.read_cost, 0) if gizmo else 0 for name in COLOUR_NAMES]
    return Card(
        id=card_id,
        name=row.get("name", "").strip() or card_id,
        level=level,
        colour=cell("colour", _read_own_colour, None) if gizmo else None,
        cost="".join(letter * count for letter, count in zip(COLOUR_LETTERS, cost, strict=True)),
        when_built=cell("when_built", cells.read_ability, ()),
        produces=cell("produces", cells.read_production, None) if gizmo else None,
        bonus=cell("bonus", cells.read_bonus, None),
    )


def _read_own_colour(text: str) -> str | None:
    if not text:
        raise CardSetError("no_colour", "A gizmo must have a colour.")
    return cells.read_colour(text)


def _require_empty(text: str) -> None:
    if text not in ("", "0"):
        raise CardSetError("not_for_inventors", "An inventor has no colour, cost or production.")


def _too_many_cards_error() -> CardSetError:
    return CardSetError(
        "too_many_cards",
        "A card set may have at most {gizmos} gizmos and {inventors} inventors.",
        gizmos=MAX_GIZMOS,
        inventors=MAX_INVENTORS,
    )


def cell_error(row: int, column: str, cause: CardSetError) -> CardSetError:
    return CardSetError(
        "bad_card",
        'row {row}, "{column}": {reason}',
        row=row,
        column=column,
        reason=cause,
    )


def card_set_error(problems: Sequence[TinkertableError]) -> CardSetError:
    """Make one line of a set's problems, which names the first few and holds them all."""
    more = len(problems) - _MAX_PROBLEMS_IN_MESSAGE
    error = CardSetError("bad_card_set", "The card set cannot be played:", count=len(problems))
    words = [str(error), *map(str, problems[:_MAX_PROBLEMS_IN_MESSAGE])]
    error.args = (" ".join(words + [f"And {more} more."] * (more > 0)),)
    error.problems = tuple(problems)
    return error
