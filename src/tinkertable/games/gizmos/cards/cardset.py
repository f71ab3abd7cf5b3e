"""Card sets: the built-in ones, and users' own as rows of text."""

import csv
import functools
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files
from numbers import Real
from typing import TypeVar

from tinkertable.base.errors import CardSetError, TinkertableError, quoted
from tinkertable.base.validation import one_of
from tinkertable.games.gizmos.cards import cells, language, pictures
from tinkertable.games.gizmos.cards.columns import COLUMNS, column_names, suggest_column
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    MAX_CELL_LENGTH,
    MAX_COPIES,
    MAX_GIZMOS,
    MAX_INVENTORS,
    Bonus,
    Card,
    has_further_abilities,
)
from tinkertable.games.gizmos.cards.places import (
    MAX_COLUMNS,
    MAX_ROWS,
    Place,
    card_set_error,
    in_order,
)

T = TypeVar("T")
Row = tuple[tuple[str, str], ...]

# A numbered set never changes once it is released: records name it.
NEWEST = {"standard": "standard-2", "cascade": "cascade-2", "clockwork": "clockwork-1"}
BUILT_IN = ("standard-1", "standard-2", "cascade-1", "cascade-2", "clockwork-1")

_MAX_CARDS = MAX_GIZMOS + MAX_INVENTORS


@dataclass(frozen=True)
class CardSet:
    name: str | None  # of a built-in set
    rows: tuple[Row, ...] = field(hash=False)  # as they were given, for records
    cards: tuple[Card, ...] = field(compare=False)
    places: tuple[Place, ...] = field(compare=False)  # of each card

    def __hash__(self) -> int:
        return hash(self.name or self.rows)

    @functools.cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    @functools.cached_property
    def has_further_abilities(self) -> bool:
        return any(map(has_further_abilities, self.cards))

    @functools.cached_property
    def numbered(self) -> tuple[Card, ...]:
        """In the kernels' order: gizmos as they fire, by their yields' colours, then inventors."""

        def place(card: Card) -> tuple[bool, list[int]]:
            yields = card.produces.yields if card.produces else ""
            return card.level is None, [COLOUR_LETTERS.index(letter) for letter in yields]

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
    found = read_rows(value)
    if sum(len(card.art) for card in found.cards) > pictures.MAX_ART_IN_A_GAME:
        raise CardSetError(
            "too_much_art",
            "A game's pictures may have {most:,} characters in all. load_cards shrinks them.",
            most=pictures.MAX_ART_IN_A_GAME,
        )
    return found


@functools.cache
def _built_in(name: str) -> CardSet:
    text = (files(__package__) / "sets" / f"{name}.csv").read_text(encoding="utf-8")
    read = read_rows(list(csv.DictReader(text.splitlines())))
    return replace(read, name=name)


def read_rows(
    given: Sequence[object], places: Sequence[Place] = (), earlier: Sequence[TinkertableError] = ()
) -> CardSet:
    """Read a user's rows, or raise with every problem that they have.

    A file gives the `places` of its rows, and the problems that it found `earlier`.
    """
    found, problems = try_rows(given, places)
    if earlier or problems:
        raise card_set_error(in_order([*earlier, *problems]))
    return found


def try_rows(
    given: Sequence[object], places: Sequence[Place] = ()
) -> tuple[CardSet, list[TinkertableError]]:
    """Read all that can be read. A cell that has a problem counts as empty."""
    problems: list[TinkertableError] = []
    placed = zip(places or map(Place, itertools.count(1)), given, strict=False)
    texts = ((place, _read_row_text(row, place, problems)) for place, row in placed)
    copied = ((place, each) for place, row in texts for each in _copies(row, place, problems))
    rows = tuple(itertools.islice(copied, _MAX_CARDS + 1)) if len(given) <= MAX_ROWS else None
    if rows is None or len(rows) > _MAX_CARDS:
        raise card_set_error([_too_many_cards_error()])
    cards, later = _read_cards(rows)
    found = CardSet(None, tuple(row for _, row in rows), cards, tuple(place for place, _ in rows))
    return found, in_order([*problems, *later])


def _copies(row: Row, place: Place, problems: list[TinkertableError]) -> Iterator[Row]:
    """Repeat a row as it asks, with a number after each further id."""
    own, count = dict(row), 1
    if text := own.pop("copies", "").strip():
        try:
            count = cells.read_number(text, 0, MAX_COPIES)
        except CardSetError as cause:
            problems.append(place.cell_error("copies", cause))
    first = own.get("id", "").strip()
    for copy in range(1, count + 1):
        named = {"id": f"{first}-{copy}", "name": own.get("name", "").strip() or first}
        yield tuple((own | named if copy > 1 and first else own).items())


@functools.lru_cache(maxsize=16)
def _read_cards(
    rows: tuple[tuple[Place, Row], ...],
) -> tuple[tuple[Card, ...], tuple[TinkertableError, ...]]:
    problems: list[TinkertableError] = []
    cards = [_read_card(dict(row), place, problems) for place, row in rows]
    firsts: dict[str, Place] = {}
    for (place, _), card in zip(rows, cards, strict=True):
        if card.id and (first := firsts.setdefault(card.id.lower(), place)) != place:
            cause = first.error("repeated_id", 'row {row} has the id "{id}" too.', id=card.id)
            problems.append(place.cell_error("id", cause))
    inventors = sum(card.level is None for card in cards)
    if inventors > MAX_INVENTORS or len(cards) - inventors > MAX_GIZMOS:
        problems.append(_too_many_cards_error())
    if inventors == len(cards):
        problems.append(CardSetError("no_gizmos", "A card set needs at least one gizmo."))
    return tuple(cards), tuple(problems)


def _read_row_text(row: object, place: Place, problems: list[TinkertableError]) -> Row:
    """Keep a row's known columns. Others are a designer's notes, unless they look like typos."""
    if not isinstance(row, Mapping) or len(row) > MAX_COLUMNS:
        message = "row {row}: {value} is not a card's row."
        problems.append(place.error("not_a_row", message, value=quoted(row)))
        return ()
    kept: dict[str, str] = {}
    columns = column_names([str(key) for key in row])
    problems += heading_errors(place, columns)
    for column, value in zip(columns, row.values(), strict=True):
        try:
            if column in COLUMNS and column not in kept:
                kept[column] = _cell_text(column, value)
        except CardSetError as cause:
            problems.append(place.cell_error(column, cause))
    return tuple(kept.items())


def heading_errors(place: Place, columns: Sequence[str]) -> Iterator[CardSetError]:
    for name in dict.fromkeys(columns):
        if name in COLUMNS and columns.count(name) > 1:
            cause = CardSetError("repeated_column", "This column is given twice.")
            yield place.cell_error(name, cause)
        elif name not in COLUMNS and (meant := suggest_column(name, columns)):
            cause = CardSetError("unknown_column", "There is no such column.", suggestion=meant)
            yield place.cell_error(name, cause)


def _cell_text(column: str, value: object) -> str:
    most = pictures.MAX_ART_LENGTH if column == "art" else MAX_CELL_LENGTH
    if value is None or (isinstance(value, float) and math.isnan(value)):  # pandas' empty cell
        return ""
    if isinstance(value, str) and len(value) <= most:
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        return quoted(value) if isinstance(value, int) else str(value)
    raise CardSetError(
        "bad_cell",
        "{value} is not text of at most {most} characters.",
        value=quoted(value),
        most=most,
    )


def _read_card(row: Mapping[str, str], place: Place, problems: list[TinkertableError]) -> Card:
    def cell(column: str, read: Callable[[str], T], default: T) -> T:
        try:
            return read(row.get(column, "").strip())
        except CardSetError as cause:
            problems.append(place.cell_error(column, cause))
            return default

    card_id = cell("id", cells.read_id, "")
    unreadable: int | None = 0
    level = cell("level", cells.read_level, unreadable)
    if level is None:
        for column in ("colour", *COLOUR_NAMES, "produces"):
            cell(column, _require_empty, None)
    gizmo = bool(level or (level == 0 and row.get("colour")))
    cost = [cell(name, cells.read_cost, 0) if gizmo else 0 for name in COLOUR_NAMES]
    bonuses: tuple[Bonus, ...] = cell("bonus", language.read_bonuses, ())
    return Card(
        id=card_id,
        name=row.get("name", "").strip() or card_id,
        level=level,
        colour=cell("colour", _read_own_colour, None) if gizmo else None,
        cost="".join(letter * count for letter, count in zip(COLOUR_LETTERS, cost, strict=True)),
        when_built=cell("when_built", language.read_ability, ()),
        produces=cell("produces", language.read_production, None) if gizmo else None,
        bonus=bonuses[0] if bonuses else None,
        more_bonuses=bonuses[1:],
        whenever=cell("whenever", language.read_trigger, None),
        lasting=cell("lasting", language.read_lasting, ()),
        flavour=row.get("flavour", "").strip(),
        art=cell("art", pictures.read_art, ""),
    )


def _read_own_colour(text: str) -> str | None:
    if not text:
        raise CardSetError("no_colour", 'A gizmo must have a colour, such as "red".')
    return cells.read_colour(text)


def _require_empty(text: str) -> None:
    if text not in ("", "0"):
        raise CardSetError(
            "not_for_inventors", "An inventor has no colour, cost or production. Leave this empty."
        )


def _too_many_cards_error() -> CardSetError:
    return CardSetError(
        "too_many_cards",
        "A card set may have at most {gizmos} gizmos and {inventors} inventors.",
        gizmos=MAX_GIZMOS,
        inventors=MAX_INVENTORS,
    )
