"""Tells what each of some moves would do, by trying them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tinkertable.core.dry_run import try_moves
from tinkertable.core.game import View, require_turn
from tinkertable.core.snapshot import states_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS
from tinkertable.games.gizmos.display.position import Phase, decision, structs_of
from tinkertable.games.gizmos.rules.scoring import score
from tinkertable.games.gizmos.rules.state import State
from tinkertable.jit.decorators import entry
from tinkertable.jit.structs import Grid, Structs

_COLOURS = len(COLOUR_LETTERS)
_TOTALS = _COLOURS + 3


class DryRun(NamedTuple):
    change: tuple[int, ...]  # to the store, by colour
    points: int  # the change in score
    firings: tuple[
        int, ...
    ]  # in order: all gizmos that yield a part, then the first that lose theirs
    causes: tuple[int, ...]  # for each firing, the gizmo whose part set it off, or NO_CARD
    kept: int
    lost: int
    then: Phase | None  # what the player must go on to decide in this turn
    amount: int


def dry_run(view: View, events: Sequence[int]) -> list[DryRun]:
    """Play each move from the same position, or raise for the first that breaks a rule."""
    *_, variant = structs_of(view)
    seat = require_turn(view)
    copies, movers = try_moves(view, events)
    totals: Any = np.empty((len(events), _TOTALS), np.int64)
    find_totals(states_of(view), variant.rules, copies, totals)
    runs = []
    for at, (*change, points, fired, kept) in enumerate(totals.tolist()):
        firings = tuple(copies["firing"][at, :fired].tolist()) if fired else ()
        causes = tuple(copies["cause"][at, :fired].tolist()) if fired else ()
        then = decision(copies[at], over=False) if movers[at] == seat else (None, 0)
        runs.append(DryRun(tuple(change), points, firings, causes, kept, fired - kept, *then))
    return runs


@entry
def find_totals(states: Any, all_rules: Any, afters: Structs[State], totals: Grid) -> None:
    """Write a row for each state that a move led to: the changes, and how many gizmos fired."""
    state, rules = states[0], all_rules[0]
    seat = state.seat
    before = score(state, rules, seat)
    for at in range(len(afters)):
        after = afters[at]
        for colour in range(_COLOURS):
            totals[at, colour] = int(after.parts[seat, colour]) - int(state.parts[seat, colour])
        totals[at, _COLOURS] = score(after, rules, seat) - before
        totals[at, _COLOURS + 1] = after.fired
        totals[at, _COLOURS + 2] = after.kept
