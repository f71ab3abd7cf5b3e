"""Cards, and the limits of a set of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tinkertable.base.text import counted

COLOUR_LETTERS = "RBGYK"
COLOUR_NAMES = ("red", "blue", "green", "yellow", "black")
NAME_OF = dict(zip(COLOUR_LETTERS, COLOUR_NAMES, strict=True))
SHAPES = dict(zip(COLOUR_LETTERS, "▲●■★◆", strict=True))
COLOURS = 5
LEVELS = 3
STORE_LIMIT = 20

MAX_GIZMOS = 250
MAX_INVENTORS = 16
MAX_STEPS = 4
MAX_PARTS_IN_A_STEP = 8
MAX_NUMBER = 99
MAX_ID_LENGTH = 64
MAX_CELL_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Step:
    """One step of a when-built ability, or of an inventor's."""

    kind: Literal["gain", "choose", "free build", "reserve"]
    parts: str = ""  # for gain, such as "RRK"
    number: int = 0  # parts to choose, or the highest level to build

    def __str__(self) -> str:
        return f"{self.kind} {self.parts or self.number or ''}".strip()


@dataclass(frozen=True, slots=True)
class Production:
    trigger: str  # colour letters
    yields: str

    def __str__(self) -> str:
        return f"{self.trigger}>{self.yields}"


@dataclass(frozen=True, slots=True)
class Bonus:
    """So many points, or so many for each full `per` things of a colour or level."""

    points: int
    per: int = 1
    things: Literal["gizmos", "parts"] | None = None
    colour: str | None = None
    level: int | None = None

    def __str__(self) -> str:
        if self.things is None:
            return str(self.points)
        sort = f"level-{self.level}" if self.level else NAME_OF.get(self.colour or "", "")
        things = counted(self.per, f"{sort} {self.things[:-1]}".strip()).removeprefix("1 ")
        return f"{self.points} per {things}"


@dataclass(frozen=True, slots=True)
class Card:
    """A gizmo, or with no level an inventor."""

    id: str
    name: str
    level: int | None
    colour: str | None
    cost: str  # a letter for each part, such as "RBB"
    when_built: tuple[Step, ...]
    produces: Production | None
    bonus: Bonus | None


def powers(card: Card) -> list[str]:
    """Say in short what a card does."""
    words = ["→ " + " + ".join(map(str, card.when_built))] if card.when_built else []
    if card.produces:
        words.append(f"makes {card.produces}")
    if card.bonus:
        words.append(f"bonus {card.bonus}")
    return words


def count_parts(letters: str) -> list[int]:
    return [letters.count(letter) for letter in COLOUR_LETTERS]


def parts_in_words(counts: Mapping[str, int]) -> list[str]:
    return [f"{count} {NAME_OF[letter]}" for letter, count in counts.items() if count]
