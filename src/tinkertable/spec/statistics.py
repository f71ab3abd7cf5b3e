"""What a game tells the lab about itself: which rows it counts, and what they mean."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from tinkertable.jit.decorators import Bindings
from tinkertable.jit.structs import Structs
from tinkertable.spec.hooks import BaseRules
from tinkertable.spec.tally import BaseCounters

Unit = Literal["share", "number"]


@dataclass(frozen=True)
class Target:
    """The range in which a figure lies in a healthy game. Reports call it an aim."""

    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    row: int
    unit: Unit = "share"
    target: Target | None = None


@dataclass(frozen=True)
class Topic:
    key: str
    title: str
    note: str
    measures: Sequence[Measure]


@dataclass(frozen=True)
class Ending:
    key: str
    label: str
    target: Target | None = None


@dataclass(frozen=True)
class Component:
    """A role or a card. Its rows start at `row`, in the order of ROLE_ROWS or CARD_ROWS."""

    id: str
    name: str
    group: str  # A card is measured against the others of its group: its deck.
    cost: str
    text: str
    row: int

    @property
    def key(self) -> str:
        return self.id.lower()


# Wins and points ahead of the rivals' mean, for whoever has the role; turns that use it.
ROLE_ROWS = ROLE_WINS, ROLE_POINTS, ROLE_USED = range(3)
# Of the games in which a card shows: built, paid for, within the next player's means when it is
# dealt, and taken within a round. Then the round in which it is built, how often its builder
# wins, and what the first chance at it is worth.
CARD_ROWS = range(8)
BUILT, PAID, AFFORDABLE, SNAPPED_UP, ROUND_BUILT, BUILDER_WINS, LIFT_WINS, LIFT_POINTS = CARD_ROWS


@dataclass(frozen=True)
class Strategy:
    """A narrow way to play. Against a bot that is free to choose, a habit should lose."""

    key: str
    label: str
    is_plan: bool = False  # and not a habit: one of the ways that the cards are meant to offer


class Statistics(ABC):
    """One variant's statistics. A game with no roles, cards or strategies leaves those alone."""

    counters_struct: ClassVar[type[BaseCounters]]
    hooks: ClassVar[Bindings]  # for those of `spec.tally`
    endings: ClassVar[Sequence[Ending]]
    role_name: ClassVar[str] = "role"
    strategies: Sequence[Strategy] = ()
    roles: Sequence[Component] = ()
    cards: Sequence[Component] = ()
    typical_rounds: range | None = None
    rows: int

    @abstractmethod
    def topics(self) -> Sequence[Topic]: ...

    def rules_with(self, strategy: str, seat: int) -> Structs[BaseRules]:
        """Give rules under which the bot in one seat keeps to a strategy."""
        raise NotImplementedError("A game with strategies must say how to keep one.")

    def repriced(self, steps: Mapping[str, int]) -> dict[str, Any]:
        """Give options with some cards, by id, made so many steps dearer or cheaper."""
        raise NotImplementedError("A game with cards must say how to change their costs.")

    def overpricing(self, card: str) -> int:
        """Count the steps by which a card costs more than is usual in its group."""
        raise NotImplementedError("A game with cards must say what is usual for them to cost.")

    def card_file(self, path: Path) -> bytes:
        """Write the cards in the form that a file's name asks for."""
        raise NotImplementedError("A game with cards must say how to save them.")
