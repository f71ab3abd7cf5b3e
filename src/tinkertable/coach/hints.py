"""Hints: the best few decisions, each with its winning chance and what speaks for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tinkertable.base.json import as_json
from tinkertable.base.text import listed
from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import MAX_NODES
from tinkertable.coach.decisions import DecisionAnalysis, best_decisions
from tinkertable.coach.lines import Step, expected_line
from tinkertable.core.game import View, require_choice, require_turn
from tinkertable.core.moves import Move
from tinkertable.core.snapshot import variant_of
from tinkertable.spec.display import Reason

HINT_NODES = 250_000
MAX_HINTS = 8

_MAX_REASONS = 3


@dataclass(frozen=True, slots=True)
class Hint:
    """A decision, judged by what its player can know. Most are of one move."""

    move: Move  # the first of `moves`; in a review, the one of them that is due
    chance: float | None  # of winning after it, with a tie as a share; None when playing alone
    lead: float  # the expected final score less the best rival's; alone, the score itself
    reasons: tuple[Reason, ...]
    # The whole decision, in order. The JSON has it only if there are several.
    moves: tuple[Move, ...] = field(default=(), metadata={"optional": True})
    line: tuple[Step, ...] = ()  # what the coach expects to follow

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", self.moves or (self.move,))

    def __setstate__(self, state: Sequence[Any]) -> None:
        Hint.__init__(self, *state)  # The first release's pickles have no `moves` or `line`.

    @property
    def reason(self) -> str:
        """The reasons as one phrase in English."""
        return listed(self.reasons, "and")

    def to_json(self) -> dict[str, Any]:
        several = {"moves": [str(move) for move in self.moves]} if len(self.moves) > 1 else {}
        return {
            "move": str(self.move),
            **several,
            "chance": self.chance,
            "lead": self.lead,
            "reasons": as_json(self.reasons),
            "line": [step.to_json() for step in self.line],
        }

    def __str__(self) -> str:
        return f"{notation(self)} ({outlook(self)}): {self.reason}"


def hints(view: View, count: int = 3, *, nodes: int = HINT_NODES) -> list[Hint]:
    """Give up to `count` good decisions for the seat to move, the best first and no two alike.

    `nodes` is how long to think. The same view and `nodes` give the same hints.
    """
    require_choice(view)
    count = whole_number("count", count, range(1, MAX_HINTS + 1))
    nodes = read_nodes(nodes)
    return [explained(view, each, nodes) for each in best_decisions(view, count, nodes)]


def explained(view: View, analysed: DecisionAnalysis, nodes: int) -> Hint:
    (moves, outcome), display = analysed, variant_of(view).display
    chance = None if view.players == 1 else outcome.chances[require_turn(view)]
    if display.decisions and len(moves) > 1:
        reasons = display.decisions.reasons(view, moves)
    elif display.reasons:
        reasons = display.reasons(view, moves[0])
    else:
        reasons = [Reason("preview", {}, str(view.preview(moves[0])))]
    line = expected_line(view, moves, nodes)[0]
    return Hint(moves[0], chance, outcome.lead, tuple(islice(reasons, _MAX_REASONS)), moves, line)


def notation(hint: Hint) -> str:
    return ", ".join(map(str, hint.moves))


def outlook(hint: Hint) -> str:
    return f"score {hint.lead:.1f}" if hint.chance is None else f"{hint.chance:.0%}"


def read_nodes(nodes: object) -> int:
    return whole_number("nodes", nodes, range(1, MAX_NODES + 1))
