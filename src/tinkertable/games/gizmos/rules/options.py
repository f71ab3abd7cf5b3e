"""The options."""

import os
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import cast

from tinkertable.base.errors import TinkertableError
from tinkertable.games.gizmos.cards.cardset import BUILT_IN, NEWEST, CardSet, find_set
from tinkertable.games.gizmos.cards.files import is_built_in, load_cards, open_named, parse_file
from tinkertable.games.gizmos.cards.lint import lint_cards
from tinkertable.spec.options import Choice, Number, Option, Switch
from tinkertable.spec.variant import Variant


@dataclass(frozen=True)
class Cards(Option):
    @property
    def values(self) -> Sequence[object]:
        return tuple(NEWEST)

    def read(self, value: object) -> Hashable:
        # Only a path object opens a file. JSON has none, so no record or request can.
        return find_set(load_cards(value) if isinstance(value, os.PathLike) else value)

    def resumed(self, given: object, stored: object) -> object:
        """A name without a number means the set that was the newest when the run began."""
        is_older = (
            isinstance(given, str) and stored in BUILT_IN and str(stored).startswith(f"{given}-")
        )
        return stored if is_older else given

    def from_text(self, text: str) -> object:
        return text if is_built_in(text) else open_named(text).warn().rows

    def from_file(self, data: bytes) -> tuple[object, Sequence[TinkertableError]]:
        found = parse_file(data)
        return found.rows, [*found.notes, *lint_cards(found.card_set)]

    def write(self, value: Hashable) -> object:
        cards = cast(CardSet, value)
        return cards.name or [dict(row) for row in cards.rows]


OPTIONS = (
    Cards("cards", "The card set."),
    Number("target", "How many gizmos end the game.", 16, range(1, 41)),
    Choice("start", "Whether later seats start with more parts.", ("rising", "even")),
    Switch("start_black", "Whether the starting parts include black ones.", default=True),
    Choice("chain", "Whether a gizmo can fire again in the same chain.", ("endless", "once")),
)


def card_set(variant: Variant) -> CardSet:
    return cast(CardSet, variant.values["cards"])
