"""Turns a past with unknowns into one log for the resampler, and its answer back into a past."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np

from tinkertable.base.errors import RecordError
from tinkertable.games.ingenious.rules.clues import LACKED_AT, SHOWED_AT, packed_tiles
from tinkertable.games.ingenious.rules.state import State
from tinkertable.games.ingenious.rules.tiles import ALL_COLOURS, COPIES, DRAW
from tinkertable.games.ingenious.unknowns.racks import kinds_on, set_rack
from tinkertable.games.ingenious.unknowns.resample import FITS, NOTE, SampledDraws, resample_hidden
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import Grid, Structs, clone, new_structs
from tinkertable.spec.past import Past, Start
from tinkertable.spec.referee import EVENT, HIDDEN, LOG_COLUMNS, PUBLIC_INFO, SEAT

Row = tuple[int, int, int, int]


class Guess:
    """One search for the unknown draws. A start's racks are drawn before the first event."""

    def __init__(self, past: Past, players: int) -> None:
        self._past, self._players = past, players
        self._draws: Any = new_structs(SampledDraws)
        self._draws[0].first_bag[:] = COPIES
        added: list[tuple[int, Row]] = []
        if past.start:
            state = cast(State, past.start.states[0])
            self._draws[0].first_bag[:] = np.asarray(state.racks).sum(0) + np.asarray(state.bag)
            added += [(0, row) for seat in range(players) for row in _dealing(state, seat)]
        self._dealt = len(added)
        added += [(note.row, _noting(note.seat, note.pieces)) for note in past.notes]
        self._log, self._rows = past.log.copy(), np.arange(len(past.log))
        if added:
            places, rows = zip(*added, strict=True)
            self._log = np.insert(self._log, places, np.reshape(rows, (-1, LOG_COLUMNS)), 0)
            self._rows = np.insert(self._rows, places, -1)  # of the past, for each of the log

    def forget_showing(self, rows: Sequence[int]) -> None:
        """Do without the clues, in some rows, that a rack showed a colour."""
        self._log[np.isin(self._rows, rows), PUBLIC_INFO] &= ~(ALL_COLOURS << SHOWED_AT)

    def search(self, streams: Structs[Stream]) -> int | None:
        """Look for draws that fit. If none are found, count the events up to one that misfits."""
        misfit = resample_hidden(cast(Grid, self._log), streams, self._draws)
        return None if misfit == FITS else int(self._rows[: misfit + 1].max()) + 1

    def found(self) -> Past:
        start = self._past.start
        if start:
            start = Start(clone(start.states), start.events)
            dealt = self._log[: self._dealt]
            for seat in range(self._players):
                own = dealt[(dealt[:, SEAT] == seat) & (dealt[:, EVENT] >= DRAW), EVENT]
                set_rack(cast(State, start.states[0]), seat, (own - DRAW).tolist())
        return Past(start, self._log[self._rows >= 0] if start or self._past.notes else self._log)


def no_rack_fits() -> RecordError:
    return RecordError(
        "no_rack_fits", "No racks fit both the tiles that are left and the clues to them."
    )


def _dealing(state: State, seat: int) -> Iterable[Row]:
    size = int(state.rack_size[seat])
    for count in range(1, size + 1):
        lacked = int(state.lacks[seat]) * (count == state.lacking[seat])
        showed = int(state.shows[seat]) * (count == size)
        yield HIDDEN, seat, 1, lacked << LACKED_AT | showed << SHOWED_AT
    yield _noting(seat, kinds_on(state, seat))


def _noting(seat: int, kinds: Iterable[int]) -> Row:
    return NOTE, seat, 1, packed_tiles(kinds)
