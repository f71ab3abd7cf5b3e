"""A game's past: a log of numbers inside, and `Event`s for those who read it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tinkertable.spec.referee import LOG_COLUMNS

if TYPE_CHECKING:
    from tinkertable.spec.variant import Variant

Log = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Event:
    """A move or an outcome of chance, as one seat saw it."""

    text: str  # in the game's notation; a draw that was not seen is "draw ?"
    seat: int  # who moved, or for whom chance did
    by_chance: bool
    shown: tuple[str, ...] = ()  # what it showed to everyone, such as a swapped rack


def new_log(rows: int) -> Log:
    return np.zeros((rows, LOG_COLUMNS), np.int64)


def read_log(variant: "Variant", log: Log) -> tuple[Event, ...]:
    return tuple(
        Event(variant.write(event), seat, bool(by_chance), variant.shown(event, public_info))
        for event, seat, by_chance, public_info in log.tolist()
    )
