"""How a network sees a game: the sheet that a game fills in, and the hooks that do it.

A position is its teams. Each has some *facts* of its own, and some *items* that are alike in kind
and have no order, such as colours or cards. Every figure is a whole number that fits a byte.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from tinkertable.jit.decorators import Hooks, inlined
from tinkertable.jit.structs import Grid, Ints
from tinkertable.spec.hooks import MOST_PLAYERS, BaseRules, BaseState, Pad

FACTS = 48
MOST_ITEMS = 16  # for one team
TRAITS = 32  # of one item
PRESENT = 0  # the trait that is 0 in a row with no item
WIDEST = 320  # moves in a shortlist


class BaseSheet:
    """A game adds fields for what it remembers, to spare work. They never change a figure."""

    items: Annotated[Grid, f"({MOST_PLAYERS * MOST_ITEMS},{TRAITS})i1"]
    facts: Annotated[Grid, f"({MOST_PLAYERS},{FACTS})i1"]
    places: Annotated[int, "i8"]  # how many rows of items each team uses


@inlined
def put(row: Ints, at: int, figure: int) -> None:
    row[at] = max(min(figure, 127), -127)


def describe(state: BaseState, rules: BaseRules, seat: int, sheet: BaseSheet) -> None:
    """Fill a sheet with what a seat knows of a state that its move has just made."""
    raise NotImplementedError


def shortlist(state: BaseState, rules: BaseRules, sheet: BaseSheet, pad: Pad, width: int) -> int:
    """List and count the moves that deserve a look: about `width`, if there are far more."""
    raise NotImplementedError


@inlined
def foresee(state: BaseState, rules: BaseRules) -> None:
    """Carry a state past chance, unseen, if that could end the game or tell the network more."""


@inlined
def is_ending(state: BaseState, rules: BaseRules) -> bool:
    """Say whether so little is left that every line might be played out, given all secrets."""
    return False


@dataclass(frozen=True)
class Sight:
    sheet_layout: type[BaseSheet]
    places: int
    weights: Path
    describe: Callable[..., None]
    shortlist: Callable[..., int]
    foresee: Callable[..., None] = foresee
    is_ending: Callable[..., bool] = is_ending

    @property
    def hooks(self) -> Hooks:
        return (
            (describe, self.describe),
            (shortlist, self.shortlist),
            (foresee, self.foresee),
            (is_ending, self.is_ending),
        )
