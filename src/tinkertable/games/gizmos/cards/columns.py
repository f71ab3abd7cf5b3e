"""The columns of a card set, and the headings that people give them."""

import functools
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from tinkertable.base.text import closest, plain
from tinkertable.games.gizmos.cards.model import (
    COLOUR_NAMES,
    MAX_CELL_LENGTH,
    NAME_OF,
    Card,
    count_parts,
    joined,
)
from tinkertable.games.gizmos.cards.pictures import fit_for_a_game

BASIC_COLUMNS = ("id", "name", "level", "colour", *COLOUR_NAMES, "when_built", "produces", "bonus")
COLUMNS = (*BASIC_COLUMNS, "whenever", "lasting", "copies", "flavour", "art")

_HEADING_ALIASES = {
    "color": "colour",
    "whenbuilt": "when_built",
    "ability": "when_built",
    "production": "produces",
    "bonuses": "bonus",
    "flavor": "flavour",
    "flavor_text": "flavour",
    "flavour_text": "flavour",
    "quantity": "copies",
    "qty": "copies",
    **{f"card_{column}": column for column in ("id", "name", "level", "colour")},
}
_COLOUR_WORDS = {
    word: name for letter, name in NAME_OF.items() for word in (letter.lower(), name, f"{name}s")
}
_AROUND_A_COLOUR = {"cost", "costs", "price", "part", "parts", "in", "of"}


@functools.lru_cache(maxsize=1024)
def _normalised(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", plain(heading)))


def column_name(heading: str, taken: Collection[str] = ()) -> str:
    """Give the column that a heading names, or else the heading in a plain form.

    Another word for a column counts only if no heading has `taken` that column's own name.
    """
    name = _normalised(heading[:MAX_CELL_LENGTH])
    words = {_COLOUR_WORDS.get(word, word) for word in name.split("_")} - _AROUND_A_COLOUR
    is_cost = len(words) == 1 and words <= set(COLOUR_NAMES)
    other = words.pop() if is_cost else _HEADING_ALIASES.get(name, name)
    return name if other in taken else other


def column_names(headings: Collection[str]) -> list[str]:
    taken = {_normalised(heading[:MAX_CELL_LENGTH]) for heading in headings}
    return [column_name(heading, taken) for heading in headings]


def speaks_of_cost(name: str) -> bool:
    return not {"cost", "costs", "price", *COLOUR_NAMES}.isdisjoint(name.split("_"))


def suggest_column(name: str, present: Collection[str]) -> str | None:
    """Take an unknown heading for a typo if it is much like a column that is missing."""
    return _closest(name, tuple(column for column in BASIC_COLUMNS if column not in present))


@functools.lru_cache(maxsize=1024)
def _closest(name: str, columns: tuple[str, ...]) -> str | None:
    return closest(name, columns, cutoff=0.75)


def clean_rows(cards: Iterable[Card]) -> list[dict[str, str]]:
    """Write cards in the one form that Tinkertable uses, with the further columns that they use."""
    return without_unused_columns(list(map(clean_row, cards)))


def without_unused_columns(rows: Sequence[dict[str, str]]) -> list[dict[str, str]]:
    """Leave out the further columns that are empty throughout."""
    unused = {name for name in COLUMNS if not any(row[name] for row in rows)} - set(BASIC_COLUMNS)
    return [{name: text for name, text in row.items() if name not in unused} for row in rows]


def playable_rows(cards: Sequence[Card]) -> list[dict[str, str]]:
    """Write clean rows, with pictures so small that a game can hold them."""
    arts = fit_for_a_game([card.art for card in cards])
    return clean_rows(replace(card, art=art) for card, art in zip(cards, arts, strict=True))


def clean_row(card: Card) -> dict[str, str]:
    produces = card.produces
    same = produces and produces.trigger == produces.yields
    cells = (
        *(card.id, card.name, card.level or "inventor", NAME_OF.get(card.colour or "")),
        *count_parts(card.cost),
        joined(card.when_built),
        produces.yields if produces and same else produces,
        *(joined(card.bonuses), card.whenever, joined(card.lasting), "", card.flavour, card.art),
    )
    return {column: str(cell or "") for column, cell in zip(COLUMNS, cells, strict=True)}
