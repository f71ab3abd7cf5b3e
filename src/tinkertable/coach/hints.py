"""Hints: the best few moves, each with its winning chance and what speaks for it."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from tinkertable.base.json import as_json
from tinkertable.base.text import listed
from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import MAX_NODES
from tinkertable.bots.master import MoveAnalysis, analyse
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of
from tinkertable.core.snapshot import variant_of
from tinkertable.spec.display import Reason

HINT_NODES = 250_000
MAX_HINTS = 8

_MAX_REASONS = 3
_ANALYSED_FOR_EACH = 3  # Many of the best moves are alike, and only one of those is given.


@dataclass(frozen=True, slots=True)
class Hint:
    """A move, judged by what its player can know."""

    move: Move
    chance: float | None  # of winning after it, with a tie as a share; None when playing alone
    lead: float  # the expected final score less the best rival's; alone, the score itself
    reasons: tuple[Reason, ...]

    @property
    def reason(self) -> str:
        """The reasons as one phrase in English."""
        return listed(self.reasons, "and")

    def to_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "chance": self.chance,
            "lead": self.lead,
            "reasons": as_json(self.reasons),
        }

    def __str__(self) -> str:
        return f"{self.move} ({outlook(self)}): {self.reason}"


def hints(view: View, count: int = 3, *, nodes: int = HINT_NODES) -> list[Hint]:
    """Give up to `count` good moves for the seat to move, the best first and no two alike.

    `nodes` is how long to think. The same view and `nodes` give the same hints.
    """
    require_turn(view)
    count = whole_number("count", count, range(1, MAX_HINTS + 1))
    keep = 1 + (count - 1) * _ANALYSED_FOR_EACH
    chosen: list[MoveAnalysis] = []
    for each in analyse(view, read_nodes(nodes), keep=keep):
        if not any(variant_of(view).display.alike(view, each.move, other.move) for other in chosen):
            chosen.append(each)
    return [explained(view, each) for each in chosen[:count]]


def compare(view: View, move: Move | str, nodes: int) -> tuple[MoveAnalysis, MoveAnalysis]:
    """Analyse any legal move beside the best, and give both. The best is never the worse."""
    view.preview(move)  # which refuses a move that breaks a rule
    given = Move(variant_of(view), event_of(variant_of(view), move))
    analysed = analyse(view, nodes, also=given)
    own, seat = next(each for each in analysed if each.move == given), require_turn(view)
    return own, max(own, analysed[0], key=lambda each: prospects(view, each)[seat])


def prospects(view: View, analysed: MoveAnalysis) -> tuple[float, ...]:
    """Give what each seat plays for: its team's chance of winning, or alone the score."""
    return (analysed.lead,) if view.players == 1 else analysed.chances


def explained(view: View, analysed: MoveAnalysis) -> Hint:
    chance = None if view.players == 1 else analysed.chances[require_turn(view)]
    if explain := variant_of(view).display.reasons:
        reasons = tuple(islice(explain(view, analysed.move), _MAX_REASONS))
    else:
        reasons = (Reason("preview", {}, str(view.preview(analysed.move))),)
    return Hint(analysed.move, chance, analysed.lead, reasons)


def outlook(hint: Hint) -> str:
    return f"score {hint.lead:.1f}" if hint.chance is None else f"{hint.chance:.0%}"


def read_nodes(nodes: object) -> int:
    return whole_number("nodes", nodes, range(1, MAX_NODES + 1))
