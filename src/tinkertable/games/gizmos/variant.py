"""Gizmos as the rest of the package sees it."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any, ClassVar, cast

from tinkertable.base.errors import IllegalMoveError
from tinkertable.games.gizmos.ai import (
    candidates,
    evaluation,
    feature_cache,
    features,
    guesses,
    item_layout,
    outlook,
    policy,
)
from tinkertable.games.gizmos.cards.model import STORE_LIMIT
from tinkertable.games.gizmos.cards.workshop import GizmosWorkshop
from tinkertable.games.gizmos.display import decisions, names, reasons, svg, terminal
from tinkertable.games.gizmos.display.choices import Choices, Effects
from tinkertable.games.gizmos.display.position import Components, Position
from tinkertable.games.gizmos.display.preview import Preview
from tinkertable.games.gizmos.position_text import GizmosPositions
from tinkertable.games.gizmos.rules import apply, filling, legality, notation, options, scoring
from tinkertable.games.gizmos.rules.state import DEAL, VERB_AT, Rules, State
from tinkertable.games.gizmos.statistics import GizmosStatistics
from tinkertable.jit.decorators import Bindings
from tinkertable.spec import features as network
from tinkertable.spec import hooks
from tinkertable.spec.display import BrowserBoard, Decisions, Display, NamedCards
from tinkertable.spec.encoding import Encoding
from tinkertable.spec.variant import BotTuning, Puzzles, Variant


class Gizmos(Variant):
    """It has no secrets: a deck is a set, and so has no order to hide."""

    name = "gizmos"
    title = "Gizmos"
    player_counts = range(2, 5)
    options = options.OPTIONS
    state_struct, rules_struct = State, evaluation.BotRules
    notation_help = notation.HELP
    level_ratings: ClassVar[Mapping[str, int]] = {
        "beginner": 834,
        "casual": 1242,
        "club": 1500,
        "expert": 1727,
        "master": 1982,
    }
    hooks: ClassVar[Bindings] = {
        hooks.start: apply.start,
        hooks.list_moves: legality.list_moves,
        hooks.check_event: legality.check_event,
        hooks.apply: apply.apply,
        hooks.score: scoring.score,
        hooks.sample_chance: legality.sample_chance,
        hooks.rank_key: scoring.rank_key,
        hooks.random_move: legality.random_move,
        hooks.rate_moves: evaluation.rate_moves,
        hooks.evaluate: evaluation.evaluate,
    }
    puzzles = Puzzles(
        Path(__file__).with_name("puzzles.jsonl"),
        ({"start": "rising"}, {"start": "even"}),
        reasons.THEMES,
    )
    display = Display(
        terminal.render_text,
        prompt=terminal.prompt,
        cards=NamedCards(names.with_card_id, terminal.describe_card),
        render_svg=svg.render_svg,
        position=Position.of,
        preview=Preview.of,
        reasons=reasons.reasons,
        board=BrowserBoard(Choices.of, Effects.of),
        decisions=Decisions(decisions.length, decisions.order_matters, reasons.decision_reasons),
    )

    def __init__(self, players: int, values: Mapping[str, Hashable]) -> None:
        super().__init__(players, values)
        self._notation = notation.Notation(options.card_set(self).numbered)

    def fill_rules(self, rules: evaluation.BotRules) -> None:
        filling.fill_rules(rules, self.players, self.values)
        for number, card in enumerate(options.card_set(self).numbered):
            rules.promise[number] = guesses.steps_worth(card.when_built)
            rules.engine[number] = guesses.engine_worth(card)

    @property
    def needs_format_2(self) -> bool:
        return options.card_set(self).has_further_abilities

    def parse(self, text: str) -> int | None:
        return self._notation.parse(text)

    def write(self, event: int) -> str:
        return self._notation.texts[event]

    def illegal_move_error(self, violation: int, state: Any, event: int) -> IllegalMoveError:
        return self._notation.illegal_move_error(
            violation, state, cast(Rules, self.rules[0]), event
        )

    def position_format(self) -> GizmosPositions:
        return GizmosPositions(self)

    def open_outcomes(self, state: Any) -> list[int]:
        dealt = (event for event in self._notation.texts if event >> VERB_AT >= DEAL)
        rules = cast(Rules, self.rules[0])
        return [event for event in dealt if not legality.check_event(state, rules, event)]

    def nearest_move(self, text: str) -> str | None:
        return self._notation.nearest(text)

    def components(self) -> Components:
        return Components(options.card_set(self).by_id, STORE_LIMIT)

    def bot_tuning(self) -> BotTuning:
        return BotTuning(horizon=2 * self.players, typical_lead=12, beginner_noise=0.1)

    def network_spec(self) -> network.NetworkSpec:
        further = options.card_set(self).has_further_abilities
        return network.NetworkSpec(
            feature_cache.Features,
            item_layout.PLACES,
            Path(__file__).parent / f"ai/weights/{'further' if further else 'network'}.npz",
            hooks=(
                (network.write_features, features.write_features),
                (network.list_candidates, candidates.list_candidates),
                (network.skip_chance, candidates.skip_chance),
            ),
            master_hooks=(
                (network.write_extra_features, outlook.write_outlook),
                (network.write_terms, policy.write_terms),
            ),
            extra=network.EXTRA_FEATURES * further,
        )

    def statistics(self) -> GizmosStatistics:
        return GizmosStatistics(self)

    @classmethod
    def workshop(cls) -> GizmosWorkshop:
        return GizmosWorkshop()

    def encoding(self) -> Encoding:
        from tinkertable.games.gizmos.encoding import GizmosEncoding  # Few starts need it.

        return GizmosEncoding(self)


VARIANT = Gizmos
