"""Totals that self-play keeps for the lab, and the hooks by which a game adds its own.

Every statistic is a ratio: a game adds one pair (x, y) to a row, and the figure is the sum of x
over the sum of y. A row also sums the pairs' squares, from which an interval follows that treats
games, and not the moves in them, as independent. The pairs are whole numbers, so totals add up
to the same in any order, on any number of threads or machines.
"""

from typing import Annotated, Protocol

from tinkertable.jit.decorators import kernel
from tinkertable.jit.structs import Floats, Ints
from tinkertable.spec.hooks import MAX_PLAYERS, BaseRules, BaseState

X, Y, XX, XY, YY, COUNT = range(6)
COLUMNS = 6

WIN = 12  # A whole win, which up to four teams can split in whole numbers.
FIXED_POINT = 1024  # Fractions are counted in these parts.
MAX_ROUNDS = 512  # Longer games are counted as this long.
MAX_ENDINGS = 8


class Totals(Protocol):
    """Rows of sums. They are floats so that absurd scores lose digits, and never wrap round."""

    def __getitem__(self, row: int, /) -> Floats: ...


class BaseCounters:
    """What is counted during one game. Each game adds fields of its own."""

    rounds: Annotated[int, "i8"]  # that have begun; the game's `count_event` counts them
    ending: Annotated[int, "i8"]  # the game's `count_game` says which it was
    scores: Annotated[Ints, f"{MAX_PLAYERS}i8"]
    ranks: Annotated[Ints, f"{MAX_PLAYERS}i8"]
    wins: Annotated[Ints, f"{MAX_PLAYERS}i8"]  # out of WIN
    leaders: Annotated[Ints, f"{MAX_ROUNDS}i1"]  # after each round, as bits


@kernel
def add(totals: Totals, row: int, x: int, y: int) -> None:
    """Add one game's pair to a row. A game may do so only once for each row."""
    sums, top, bottom = totals[row], float(x), float(y)
    sums[X] += top
    sums[Y] += bottom
    sums[XX] += top * top
    sums[XY] += top * bottom
    sums[YY] += bottom * bottom
    sums[COUNT] += int(y != 0)


def count_event(state: BaseState, rules: BaseRules, event: int, counters: BaseCounters) -> None:
    """Note an event that is about to be applied."""
    raise NotImplementedError


def count_game(state: BaseState, rules: BaseRules, counters: BaseCounters, totals: Totals) -> None:
    """Add a finished game to the game's own rows. The counters hold its results by now."""
    raise NotImplementedError
