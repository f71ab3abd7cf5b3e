"""Ingenious as the rest of the package sees it."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any, ClassVar

from tinkertable.base.errors import IllegalMoveError
from tinkertable.base.text import closest
from tinkertable.games.ingenious.ai import (
    candidates,
    evaluation,
    extra_features,
    features,
    policy,
    score_cache,
)
from tinkertable.games.ingenious.display import reasons, svg, terminal
from tinkertable.games.ingenious.display.choices import Choices, Effects
from tinkertable.games.ingenious.display.position import Components, Position
from tinkertable.games.ingenious.display.preview import Preview
from tinkertable.games.ingenious.position_text import IngeniousPositions
from tinkertable.games.ingenious.rules import (
    apply,
    board,
    clues,
    legality,
    notation,
    observe,
    options,
    scoring,
)
from tinkertable.games.ingenious.rules.state import Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOUR_LETTERS, COLOURS, KIND_NAMES, SWAP
from tinkertable.games.ingenious.statistics import IngeniousStatistics
from tinkertable.games.ingenious.unknowns.secrets import Racks
from tinkertable.jit.decorators import Bindings
from tinkertable.spec import features as network
from tinkertable.spec import hooks
from tinkertable.spec.display import BrowserBoard, Display
from tinkertable.spec.encoding import Encoding
from tinkertable.spec.variant import BotTuning, Puzzles, Variant

_TYPICAL_LEADS: Mapping[object, int] = {"lowest": 5, "total": 24, "highest": 12}


class Ingenious(Variant):
    name = "ingenious"
    title = "Ingenious"
    player_counts = range(1, 5)
    options = options.OPTIONS
    state_struct, rules_struct = State, Rules
    notation_help = notation.HELP
    box_options: ClassVar[Mapping[str, object]] = {"rules": "published"}
    level_ratings: ClassVar[Mapping[str, int]] = {
        "beginner": 1029,
        "casual": 1162,
        "club": 1500,
        "expert": 2167,
        "master": 2358,
    }
    lasting_errors = ("cell_taken",)
    hooks: ClassVar[Bindings] = {
        hooks.start: apply.start,
        hooks.list_moves: legality.list_moves,
        hooks.check_event: legality.check_event,
        hooks.apply: apply.apply,
        hooks.score: scoring.score,
        hooks.sample_chance: legality.sample_chance,
        hooks.rank_key: scoring.rank_key,
        hooks.observe: observe.observe,
        hooks.sample: observe.sample,
        hooks.public_info: clues.public_info,
        hooks.random_move: legality.random_move,
        hooks.rate_moves: evaluation.rate_moves,
        hooks.evaluate: evaluation.evaluate,
    }
    puzzles = Puzzles(
        Path(__file__).with_name("puzzles.jsonl"),
        ({"rules": "basic"}, {"rules": "published"}),
        reasons.THEMES,
    )
    display = Display(
        terminal.render_text,
        prompt=terminal.prompt,
        render_svg=svg.render_svg,
        position=Position.of,
        preview=Preview.of,
        reasons=reasons.reasons,
        alike=reasons.alike,
        board=BrowserBoard(Choices.of, Effects.of),
    )

    def __init__(self, players: int, values: Mapping[str, Hashable]) -> None:
        super().__init__(players, values)
        self.secrets = Racks(self)

    def fill_rules(self, rules: Rules) -> None:
        options.fill_rules(rules, self.players, self.values)

    def parse(self, text: str) -> int | None:
        return notation.parse(text)

    def write(self, event: int) -> str:
        return notation.write(event)

    def illegal_move_error(self, violation: int, state: Any, event: int) -> IllegalMoveError:
        return notation.illegal_move_error(violation, state, event)

    def position_format(self) -> IngeniousPositions:
        return IngeniousPositions(self)

    def shown(self, event: int, public_info: int) -> tuple[str, ...]:
        kinds = clues.swapped_kinds(public_info) if event == SWAP else ()
        return tuple(KIND_NAMES[kind] for kind in kinds)

    def nearest_move(self, text: str) -> str | None:
        return closest(text, notation.WORDS)

    def components(self) -> Components:
        symbols = dict(zip(map(board.cell_name, board.START_CELLS), COLOUR_LETTERS, strict=True))
        return Components(sorted(set(board.RADIUS_FOR_PLAYERS.values())), symbols)

    def bot_tuning(self) -> BotTuning:
        horizon = max(self.players, 2) * (2 if self.values["two_tiles"] else 1)
        return BotTuning(horizon, _TYPICAL_LEADS[self.values["winner"]], beginner_noise=0.3)

    def network_spec(self) -> network.NetworkSpec:
        name = "network" if self.values["winner"] == "lowest" else "winners"
        return network.NetworkSpec(
            score_cache.Features,
            COLOURS,
            Path(__file__).parent / f"ai/weights/{'solo' if self.players == 1 else name}.npz",
            hooks=(
                (network.write_features, features.write_features),
                (network.list_candidates, candidates.list_candidates),
                (network.is_endgame, candidates.is_endgame),
            ),
            master_hooks=(
                (network.write_extra_features, extra_features.write_extra_features),
                (network.list_by_policy, policy.list_by_policy),
                (network.write_terms, policy.write_terms),
            ),
        )

    def statistics(self) -> IngeniousStatistics:
        return IngeniousStatistics()

    def encoding(self) -> Encoding:
        from tinkertable.games.ingenious.encoding import IngeniousEncoding  # Few starts need it.

        return IngeniousEncoding(self)


VARIANT = Ingenious
