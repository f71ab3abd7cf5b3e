"""Gizmos as the rest of the package sees it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.text import Text

from tinkertable.base.errors import IllegalMoveError
from tinkertable.core.moves import Move
from tinkertable.core.view import View
from tinkertable.games.gizmos.ai import candidates, evaluation, feature_cache, features
from tinkertable.games.gizmos.cards.cardset import CardSet
from tinkertable.games.gizmos.display import reasons, svg, terminal
from tinkertable.games.gizmos.display.choices import Choices, Effects
from tinkertable.games.gizmos.display.position import Position
from tinkertable.games.gizmos.display.preview import Preview
from tinkertable.games.gizmos.rules import apply, legality, notation, options, scoring
from tinkertable.games.gizmos.rules.observe import observe, public_info, sample
from tinkertable.games.gizmos.rules.state import STORE_LIMIT, Rules, State
from tinkertable.games.gizmos.statistics import GizmosStatistics
from tinkertable.jit.decorators import Bindings
from tinkertable.jit.structs import Structs
from tinkertable.spec import hooks
from tinkertable.spec.display import Reason
from tinkertable.spec.features import NetworkSpec
from tinkertable.spec.variant import Variant

if TYPE_CHECKING:
    from tinkertable.spec.encoding import Encoding


class Gizmos(Variant):
    name = "gizmos"
    title = "Gizmos"
    player_counts = range(2, 5)
    options = options.OPTIONS
    state_struct = State
    has_secrets = False
    notation_help = notation.HELP
    hooks: ClassVar[Bindings] = {
        hooks.start: apply.start,
        hooks.list_moves: legality.list_moves,
        hooks.random_move: legality.random_move,
        hooks.sample_chance: legality.sample_chance,
        hooks.check_event: legality.check_event,
        hooks.apply: apply.apply,
        hooks.public_info: public_info,
        hooks.score: scoring.score,
        hooks.rank_key: scoring.rank_key,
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

    def build_rules(self) -> Structs[Rules]:
        return options.build_rules(self.players, self.values, self.cards)

    def parse(self, text: str) -> int | None:
        return self._notation.parse(text)

    def nearest_move(self, text: str) -> str | None:
        return self._notation.nearest(text)

    def write(self, event: int) -> str:
        return self._notation.texts[event]

    def illegal_move_error(self, violation: int, state: Any, event: int) -> IllegalMoveError:
        return self._notation.illegal_move_error(violation, state, event)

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

    def network_spec(self) -> NetworkSpec:
        return NetworkSpec(
            feature_cache.Features,
            features.PLACES,
            Path(__file__).parent / "ai/weights/network.npz",
            write_features=features.write_features,
            list_candidates=candidates.list_candidates,
            skip_chance=candidates.skip_chance,
        )

    def encoding(self) -> "Encoding":
        from tinkertable.games.gizmos.encoding import GizmosEncoding  # Few starts need it.

        return GizmosEncoding(self)

    def svg(self, view: View, names: Sequence[str]) -> str:
        return svg.svg(view, names)

    def render_text(
        self, view: View, names: Sequence[str], whole: bool = False, marked: Move | None = None
    ) -> Text:
        return terminal.render_text(view, names, whole, marked)

    def prompt(self, view: View) -> str:
        return terminal.prompt(view)


VARIANT = Gizmos
