"""What every legal move of Gizmos would bring, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, events_of
from tinkertable.games.gizmos.display.dry_run import dry_run
from tinkertable.games.gizmos.display.position import store_of, structs_of
from tinkertable.games.gizmos.rules.notation import VERBS
from tinkertable.games.gizmos.rules.state import VERB_AT


@dataclass(frozen=True, slots=True, eq=False)
class Previews:
    """Each array has a row for each of `moves`. Colours are numbered in the order RBGYK."""

    moves: Sequence[Move]  # the view's legal moves
    verbs: NDArray[np.str_]  # the move's first word, such as "build"
    change: NDArray[np.int32]  # to the store, by colour
    store: NDArray[np.int32]  # afterwards, by colour
    lost: NDArray[np.int32]  # parts lost to a full store
    points: NDArray[np.int32]  # the change in score

    @classmethod
    def of(cls, view: View) -> "Previews":
        state, _, _ = structs_of(view)
        had = np.array([*store_of(state, require_turn(view)).values()], np.int32)
        moves = view.legal_moves()
        runs = dry_run(view, events := events_of(moves))
        change = np.array([run.change for run in runs], np.int32)
        return cls(
            moves=moves,
            verbs=np.array([VERBS[event >> VERB_AT] for event in events]),
            change=change,
            store=had + change,
            lost=np.array([run.lost for run in runs], np.int32),
            points=np.array([run.points for run in runs], np.int32),
        )
