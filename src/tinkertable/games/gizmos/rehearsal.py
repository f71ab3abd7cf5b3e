"""Tries moves on copies of a view's state, to tell what each would do."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tinkertable.core.history import new_log
from tinkertable.core.hooks import LEGAL
from tinkertable.core.layout import new_records
from tinkertable.core.referee import EVENT, LONGEST_RUN_OF_CHANCE
from tinkertable.core.streams import Stream
from tinkertable.core.view import View, require_turn
from tinkertable.games.gizmos.position import Phase, decision, records_of


class Rehearsal(NamedTuple):
    change: list[int]  # to the store, by colour
    points: int  # the change in score
    firings: list[int]  # gizmos in order: all that yield a part, then the first that lose theirs
    causes: list[int]  # for each firing, the gizmo whose part set it off, or NO_CARD
    kept: int
    lost: int
    then: Phase | None  # what the player must go on to decide in this turn
    amount: int


def rehearse(view: View, events: Sequence[int]) -> list[Rehearsal]:
    """Play each move from the same position, or raise for the first that breaks a rule."""
    state, _, variant = records_of(view)
    seat = require_turn(view)
    before = np.asarray(view._states)
    copies: Any = np.frombuffer(bytearray(before.tobytes() * len(events)), before.dtype)
    results: Any = np.empty((2, variant.players), np.int32)
    store, score = before["parts"][0, seat], view.scores[seat]
    # Which card is dealt changes nothing that is told here, so any luck will do. The move is
    # the log's second row, since a log with nothing done starts a new game.
    luck, log = new_records(Stream), new_log(2 + LONGEST_RUN_OF_CHANCE)
    endings = []
    for at, event in enumerate(events):
        after = copies[at : at + 1]
        log[1, EVENT] = event
        _, fault, to_move = variant.advance(after, variant.rules, luck, log, 1, 2)
        if fault != LEGAL:
            raise variant.refusal(fault, state, event)
        variant.results(after, variant.rules, results)
        then = decision(after[0], over=False) if to_move == seat else (None, 0)
        endings.append((results.item(0, seat) - score, then))
    changes = (copies["parts"][:, seat] - store).tolist()
    firings, causes = copies["firing"], copies["cause"]
    counts = zip(copies["fired"].tolist(), copies["kept"].tolist(), strict=True)
    return [
        Rehearsal(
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
