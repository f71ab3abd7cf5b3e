"""Gizmos as the rest of the package sees it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.text import Text

from tinkertable.core import hooks
from tinkertable.core.compiling import Bindings
from tinkertable.core.errors import IllegalMoveError
from tinkertable.core.layout import Records
from tinkertable.core.moves import Move
from tinkertable.core.reasons import Reason
from tinkertable.core.sight import Sight
from tinkertable.core.variant import Variant
from tinkertable.core.view import View
from tinkertable.games.gizmos import (
    drawing,
    evaluation,
    features,
    legality,
    means,
    notation,
    options,
    reasons,
    rules,
    scoring,
    shortlist,
    terminal,
)
from tinkertable.games.gizmos.cardset import CardSet
from tinkertable.games.gizmos.choices import Choices, Effects
from tinkertable.games.gizmos.position import Position
from tinkertable.games.gizmos.preview import Preview
from tinkertable.games.gizmos.state import STORE_LIMIT, Rules, State
from tinkertable.games.gizmos.statistics import GizmosStatistics
from tinkertable.games.gizmos.view import observe, remark, sample

if TYPE_CHECKING:
    from tinkertable.core.encoding import Encoding


class Gizmos(Variant):
    name = "gizmos"
    title = "Gizmos"
    player_counts = range(2, 5)
    options = options.OPTIONS
    state_layout = State
    has_secrets = False
    notation_help = notation.HELP
    hooks: ClassVar[Bindings] = {
        hooks.start: rules.start,
        hooks.list_moves: legality.list_moves,
        hooks.random_move: legality.random_move,
        hooks.draw: legality.draw,
        hooks.fault: legality.fault,
        hooks.apply: rules.apply,
        hooks.remark: remark,
        hooks.score: scoring.score,
        hooks.standing: scoring.standing,
        hooks.observe: observe,
        hooks.sample: sample,
        hooks.rate_moves: evaluation.rate_moves,
        hooks.evaluate: evaluation.evaluate,
    }

    def __init__(self, players: int, values: Mapping[str, Hashable]) -> None:
        given = cast(CardSet, values["cards"]).cards
        self.cards = options.in_kernel_order(given)
        self.cards_by_id = {card.id: card for card in given}
        self._notation = notation.Notation(self.cards)
        super().__init__(players, values)

    def build_rules(self) -> Records[Rules]:
        return options.build_rules(self.players, self.values, self.cards)

    def parse(self, text: str) -> int | None:
        return self._notation.parse(text)

    def nearest_move(self, text: str) -> str | None:
        return self._notation.nearest(text)

    def write(self, event: int) -> str:
        return self._notation.texts[event]

    def explain(self, fault: int, state: Any, event: int) -> IllegalMoveError:
        return self._notation.explain(fault, state, event)

    def components(self) -> Mapping[str, object]:
        return {"cards": self.cards_by_id, "store_limit": STORE_LIMIT}

    def position(self, view: View) -> Position:
        return Position.of(view)

    def preview(self, view: View, move: Move | str) -> Preview:
        return Preview.of(view, move)

    def choices(self, view: View) -> Choices:
        return Choices.of(view)

    def effects(self, view: View, move: Move | str) -> Effects:
        return Effects.of(view, move)

    def reasons(self, view: View, move: Move) -> Iterable[Reason]:
        return reasons.reasons(view, move)

    def statistics(self) -> GizmosStatistics:
        return GizmosStatistics(self)

    def sight(self) -> Sight:
        return Sight(
            means.Sheet,
            features.PLACES,
            Path(__file__).with_name("network.npz"),
            describe=features.describe,
            shortlist=shortlist.shortlist,
            foresee=shortlist.foresee,
        )

    def encoding(self) -> "Encoding":
        from tinkertable.games.gizmos.encoding import GizmosEncoding  # Few starts need it.

        return GizmosEncoding(self)

    def svg(self, view: View, names: Sequence[str]) -> str:
        return drawing.svg(view, names)

    def picture(
        self, view: View, names: Sequence[str], whole: bool = False, marked: Move | None = None
    ) -> Text:
        return terminal.picture(view, names, whole, marked)

    def prompt(self, view: View) -> str:
        return terminal.prompt(view)


VARIANT = Gizmos
