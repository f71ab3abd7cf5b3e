"""The columns of a card set, and the headings that people give them."""

import functools
import re
from collections.abc import Collection

from tinkertable.base.text import closest, plain
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    MAX_CELL_LENGTH,
    NAME_OF,
    Card,
    count_parts,
)

COLUMNS = ("id", "name", "level", "colour", *COLOUR_NAMES, "when_built", "produces", "bonus")

_HEADING_ALIASES = {
    "color": "colour",
    "whenbuilt": "when_built",
    "ability": "when_built",
    "production": "produces",
    **{f"card_{column}": column for column in ("id", "name", "level", "colour")},
    **{letter.lower(): name for letter, name in zip(COLOUR_LETTERS, COLOUR_NAMES, strict=True)},
    **{form.format(name): name for name in COLOUR_NAMES for form in ("cost_{}", "{}_cost")},
}


@functools.lru_cache(maxsize=1024)
def _normalised(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", plain(heading)))


def column_name(heading: str, taken: Collection[str] = ()) -> str:
    """Give the column that a heading names, or else the heading in a plain form.

    Another word for a column counts only if no heading has `taken` that column's own name.
    """
    name = _normalised(heading[:MAX_CELL_LENGTH])
    other = _HEADING_ALIASES.get(name, name)
    return name if other in taken else other


def column_names(headings: Collection[str]) -> list[str]:
    taken = {_normalised(heading[:MAX_CELL_LENGTH]) for heading in headings}
    return [column_name(heading, taken) for heading in headings]


def suggest_column(name: str, present: Collection[str]) -> str | None:
    """Take an unknown heading for a typo if it is much like a column that is missing."""
    return _closest(name, tuple(column for column in COLUMNS if column not in present))


@functools.lru_cache(maxsize=1024)
def _closest(name: str, columns: tuple[str, ...]) -> str | None:
    return closest(name, columns, cutoff=0.75)


def clean_row(card: Card) -> dict[str, str]:
    """Write a card in the one form that Tinkertable uses."""
    produces = card.produces
    same = produces and produces.trigger == produces.yields
    cells = (
        card.id,
        card.name,
        card.level or "inventor",
        NAME_OF.get(card.colour or ""),
        *count_parts(card.cost),
        " + ".join(map(str, card.when_built)),
        produces.yields if produces and same else produces,
        card.bonus,
    )
    return {column: str(cell or "") for column, cell in zip(COLUMNS, cells, strict=True)}
