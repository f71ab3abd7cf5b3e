"""Tells what each of some moves would do, by trying them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tinkertable.core.dry_run import try_moves
from tinkertable.core.game import View, require_turn
from tinkertable.games.gizmos.display.position import Phase, decision, structs_of


class DryRun(NamedTuple):
    change: list[int]  # to the store, by colour
    points: int  # the change in score
    firings: list[int]  # gizmos in order: all that yield a part, then the first that lose theirs
    causes: list[int]  # for each firing, the gizmo whose part set it off, or NO_CARD
    kept: int
    lost: int
    then: Phase | None  # what the player must go on to decide in this turn
    amount: int


def dry_run(view: View, events: Sequence[int]) -> list[DryRun]:
    """Play each move from the same position, or raise for the first that breaks a rule."""
    state, _, variant = structs_of(view)
    seat = require_turn(view)
    copies, movers = try_moves(view, events)
    results: Any = np.empty((2, variant.players), np.int32)
    store, score = np.asarray(state.parts[seat]), view.scores[seat]
    endings = []
    for at, to_move in enumerate(movers):
        after = copies[at : at + 1]
        variant.results(after, variant.rules, results)
        then = decision(after[0], over=False) if to_move == seat else (None, 0)
        endings.append((results.item(0, seat) - score, then))
    changes = (copies["parts"][:, seat] - store).tolist()
    firings, causes = copies["firing"], copies["cause"]
    counts = zip(copies["fired"].tolist(), copies["kept"].tolist(), strict=True)
    return [
        DryRun(
            changes[at],
            points,
            firings[at, :fired].tolist() if fired else [],
            causes[at, :fired].tolist() if fired else [],
            kept,
            fired - kept,
            *then,
        )
        for at, ((fired, kept), (points, then)) in enumerate(zip(counts, endings, strict=True))
    ]
