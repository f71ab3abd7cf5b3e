"""Ingenious as the rest of the package sees it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.text import Text

from tinkertable.base.errors import IllegalMoveError
from tinkertable.base.text import closest
from tinkertable.core.history import Log
from tinkertable.core.moves import Move
from tinkertable.core.view import View
from tinkertable.games.ingenious.ai import candidates, evaluation, features, score_cache
from tinkertable.games.ingenious.display import reasons, svg, terminal
from tinkertable.games.ingenious.display.choices import Choices, Effects
from tinkertable.games.ingenious.display.position import Position
from tinkertable.games.ingenious.display.preview import Preview
from tinkertable.games.ingenious.rules import (
    apply,
    board,
    clues,
    legality,
    notation,
    options,
    resample,
    scoring,
)
from tinkertable.games.ingenious.rules.observe import observe, sample
from tinkertable.games.ingenious.rules.state import Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOUR_LETTERS, COLOURS, KIND_NAMES, SWAP
from tinkertable.games.ingenious.statistics import IngeniousStatistics
from tinkertable.jit.decorators import Bindings
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import Grid, Structs, new_structs
from tinkertable.spec import hooks
from tinkertable.spec.display import Reason
from tinkertable.spec.features import NetworkSpec
from tinkertable.spec.variant import Variant

if TYPE_CHECKING:
    from tinkertable.spec.encoding import Encoding


class Ingenious(Variant):
    name = "ingenious"
    title = "Ingenious"
    player_counts = range(1, 5)
    options = options.OPTIONS
    state_struct = State
    has_secrets = True
    notation_help = notation.HELP
    hooks: ClassVar[Bindings] = {
        hooks.start: apply.start,
        hooks.list_moves: legality.list_moves,
        hooks.random_move: legality.random_move,
        hooks.sample_chance: legality.sample_chance,
        hooks.check_event: legality.check_event,
        hooks.apply: apply.apply,
        hooks.public_info: clues.public_info,
        hooks.score: scoring.score,
        hooks.rank_key: scoring.rank_key,
        hooks.observe: observe,
        hooks.sample: sample,
        hooks.rate_moves: evaluation.rate_moves,
        hooks.evaluate: evaluation.evaluate,
    }

    def build_rules(self) -> Structs[Rules]:
        return options.build_rules(self.players, self.values)

    def parse(self, text: str) -> int | None:
        return notation.parse(text)

    def nearest_move(self, text: str) -> str | None:
        return closest(text, notation.WORDS)

    def write(self, event: int) -> str:
        return notation.write(event)

    def illegal_move_error(self, violation: int, state: Any, event: int) -> IllegalMoveError:
        return notation.illegal_move_error(violation, state, event)

    def resample_hidden(self, log: Log, streams: Structs[Stream]) -> None:
        resample.resample_hidden(cast(Grid, log), streams, new_structs(resample.Guess))

    def shown(self, event: int, public_info: int) -> tuple[str, ...]:
        kinds = clues.swapped_kinds(public_info) if event == SWAP else ()
        return tuple(KIND_NAMES[kind] for kind in kinds)

    def alike(self, view: View, move: Move, other: Move) -> bool:
        return reasons.alike(view, move, other)

    def components(self) -> Mapping[str, object]:
        return {
            "radii": sorted(set(board.RADIUS_FOR_PLAYERS.values())),
            "start_symbols": {
                board.cell_name(cell): letter
                for cell, letter in zip(board.START_CELLS, COLOUR_LETTERS, strict=True)
            },
        }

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

    def statistics(self) -> IngeniousStatistics:
        return IngeniousStatistics(self.players, teams=bool(self.values["teams"]))

    def network_spec(self) -> NetworkSpec:
        network = "network" if self.values["winner"] == "lowest" else "winners"
        return NetworkSpec(
            score_cache.Features,
            COLOURS,
            Path(__file__).parent
            / "ai/weights"
            / ("solo.npz" if self.players == 1 else f"{network}.npz"),
            write_features=features.write_features,
            list_candidates=candidates.list_candidates,
            is_endgame=candidates.is_endgame,
        )

    def encoding(self) -> "Encoding":
        from tinkertable.games.ingenious.encoding import IngeniousEncoding  # Few starts need it.

        return IngeniousEncoding(self)

    def svg(self, view: View, names: Sequence[str]) -> str:
        return svg.svg(view, names)

    def render_text(
        self, view: View, names: Sequence[str], whole: bool = False, marked: Move | None = None
    ) -> Text:
        return terminal.render_text(view, names, whole, marked)

    def prompt(self, view: View) -> str:
        return terminal.prompt(view)


VARIANT = Ingenious
