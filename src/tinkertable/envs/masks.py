"""Lends a batch its masks, and takes them back once nobody holds them.

Masks are most of a step's bytes, and mostly zeros that stay so. Amending old ones is much
quicker than writing new ones, and is safe because they are lent read-only.
"""

import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

_KEPT = 3  # a caller's loop holds one step while the next is made, and often the one before


class Masks:
    def __init__(self, games: int, actions: int) -> None:
        self.cells = np.zeros((games, actions), np.int8)
        self.marks = np.zeros(games, np.int64)  # what `write_mask` said of each row
        self._loan: weakref.ref[Any] | None = None

    @property
    def is_lent(self) -> bool:
        return self._loan is not None and self._loan() is not None

    def lend(self) -> NDArray[np.bool_]:
        # Every view of an array over a buffer keeps that array alive, so one reference tells all.
        loan = np.frombuffer(self.cells.data.toreadonly(), np.bool_)
        self._loan = weakref.ref(loan)
        return loan.reshape(self.cells.shape)


class MaskPool:
    def __init__(self, games: int, actions: int) -> None:
        self._shape = games, actions
        self._kept: list[Masks] = []

    def spare(self) -> Masks:
        for masks in self._kept:
            if not masks.is_lent:
                return masks
        self._kept = [*self._kept, Masks(*self._shape)][-_KEPT:]
        return self._kept[-1]

    def __reduce__(self) -> tuple[object, ...]:
        return MaskPool, self._shape


MaskStock = MaskPool  # Pickles of the first release name it so.
