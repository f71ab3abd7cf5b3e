"""Gizmos' cards in the browser's workshop."""

from collections.abc import Sequence
from pathlib import Path

from tinkertable.base.errors import TinkertableError
from tinkertable.games.gizmos.cards import export, language, pictures
from tinkertable.games.gizmos.cards.cardset import find_set, read_rows, try_rows
from tinkertable.games.gizmos.cards.columns import COLUMNS, clean_rows, playable_rows
from tinkertable.games.gizmos.cards.files import parse_draft
from tinkertable.games.gizmos.cards.lint import lint_cards, too_few_inventors
from tinkertable.games.gizmos.cards.model import Card
from tinkertable.spec.workshop import Checked, Draft, Workshop


class GizmosWorkshop(Workshop):
    examples = language.EXAMPLES

    def open(self, source: bytes | str) -> tuple[Draft, Sequence[TinkertableError]]:
        if isinstance(source, str):
            return clean_rows(find_set(source).cards), ()
        return parse_draft(source)

    def check(self, draft: Draft) -> Checked:
        rows = _known_columns(draft)
        card_set, problems = try_rows(rows)
        if too_few := too_few_inventors(card_set.cards):
            problems.append(too_few)
        # A row with no copies is in no set, and still has to be drawn.
        drawn, _ = try_rows([row | {"copies": ""} for row in rows])
        return Checked(drawn.cards, problems, () if problems else lint_cards(card_set))

    def cards(self, draft: Draft) -> Sequence[Card]:
        cards = read_rows(_known_columns(draft)).cards
        if too_few := too_few_inventors(cards):
            raise too_few
        return cards

    def options(self, draft: Draft) -> dict[str, object]:
        return {"cards": playable_rows(self.cards(draft))}

    def file(self, draft: Draft, suffix: str) -> bytes:
        return export.export_bytes(Path(f"cards.{suffix}"), draft)

    def picture(self, data: bytes) -> str:
        return pictures.shrink(data)


def _known_columns(draft: Draft) -> list[dict[str, str]]:
    """A draft names its columns exactly, so any other is a note, as is text as art."""
    return [
        {
            name: text
            for name, text in row.items()
            if name in COLUMNS and (name != "art" or pictures.is_picture(text))
        }
        for row in draft
    ]
