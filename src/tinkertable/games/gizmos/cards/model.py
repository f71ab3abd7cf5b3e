"""Cards, and the limits of a set of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tinkertable.base.text import counted

COLOUR_LETTERS = "RBGYK"
COLOUR_NAMES = ("red", "blue", "green", "yellow", "black")
NAME_OF = dict(zip(COLOUR_LETTERS, COLOUR_NAMES, strict=True))
SHAPES = dict(zip(COLOUR_LETTERS, "▲●■★◆", strict=True))
COLOURS = 5
LEVELS = 3
STORE_LIMIT = 20
LEAST_LIMIT, GREATEST_LIMIT = 5, 60  # of a store that lasting abilities have changed

MAX_GIZMOS = 250
MAX_INVENTORS = 16
MAX_STEPS = 4
MAX_PARTS_IN_A_STEP = 8
MAX_YIELDS = 4
MAX_LASTING = 3
MAX_BONUSES = 3
MAX_COPIES = 9
MAX_NUMBER = 99
MAX_ID_LENGTH = 64
MAX_CELL_LENGTH = 200

StepKind = Literal["gain", "choose", "free build", "reserve", "lose", "score"]
Things = Literal["gizmos", "parts", "reserved cards", "gizmo colours"]


def sort_name(colour: str | None, level: int | None) -> str:
    """Name the gizmos of a colour or a level. For all gizmos there is no word."""
    return f"level-{level}" if level else NAME_OF.get(colour or "", "")


@dataclass(frozen=True, slots=True)
class Step:
    """One step of a when-built ability, of an inventor's, or of a trigger."""

    kind: StepKind
    parts: str = ""  # to gain or lose, such as "RRK"
    number: int = 0  # parts to choose, the highest level to build, or points to score

    def __str__(self) -> str:
        return f"{self.kind} {self.parts or self.number or ''}".strip()


@dataclass(frozen=True, slots=True)
class Production:
    trigger: str  # a colour's letter
    yields: str  # one or more, in colour order

    def __str__(self) -> str:
        return f"{self.trigger}>{self.yields}"


@dataclass(frozen=True, slots=True)
class Trigger:
    """Steps that run whenever their owner does something."""

    event: Literal["build", "reserve", "invent"]
    steps: tuple[Step, ...]
    colour: str | None = None  # of the gizmos whose building counts
    level: int | None = None

    def __str__(self) -> str:
        return (
            f"{self.event} {sort_name(self.colour, self.level)}".strip() + f": {joined(self.steps)}"
        )


@dataclass(frozen=True, slots=True)
class Lasting:
    """A change to the rules for its owner."""

    kind: Literal["store up", "store down", "discount", "wild", "no reserve"]
    parts: str = ""  # the discount, or the wild colour
    number: int = 0  # by which the store changes
    colour: str | None = None  # of the gizmos that a discount is for
    level: int | None = None

    def __str__(self) -> str:
        sort = sort_name(self.colour, self.level)
        return f"{self.kind} {self.parts or self.number or ''}{sort and ' on '}{sort}".strip()


@dataclass(frozen=True, slots=True)
class Bonus:
    """So many points, or so many for each full `per` things, or for having the `most` of them."""

    points: int
    per: int = 1
    things: Things | None = None
    colour: str | None = None
    level: int | None = None
    most: bool = False

    def __setstate__(self, state: Sequence[Any]) -> None:
        Bonus.__init__(self, *state)  # The first release's pickles have fewer fields.

    def __str__(self) -> str:
        if self.things is None:
            return str(self.points)
        things = f"{sort_name(self.colour, self.level)} {self.things}".strip()
        if self.most:
            return f"{self.points} for most {things}"
        return f"{self.points} per {counted(self.per, things[:-1]).removeprefix('1 ')}"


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
    bonus: Bonus | None  # the first
    more_bonuses: tuple[Bonus, ...] = ()
    whenever: Trigger | None = None
    lasting: tuple[Lasting, ...] = ()
    flavour: str = ""
    art: str = ""  # a picture, as a data URL

    def __setstate__(self, state: Sequence[Any]) -> None:
        Card.__init__(self, *state)  # The first release's pickles have fewer fields.

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return (self.bonus, *self.more_bonuses) if self.bonus else ()


def all_steps(card: Card) -> tuple[Step, ...]:
    return card.when_built + (card.whenever.steps if card.whenever else ())


def has_further_abilities(card: Card) -> bool:
    """Say whether a card needs more than the rules of the first release."""
    return bool(
        card.whenever
        or card.lasting
        or card.more_bonuses
        or (card.produces and len(card.produces.yields) > 1)
        or any(step.kind in ("lose", "score") for step in card.when_built)
        or any(
            bonus.points < 0 or bonus.most or bonus.things not in (None, "gizmos", "parts")
            for bonus in card.bonuses
        )
    )


def joined(items: Sequence[object]) -> str:
    return " + ".join(map(str, items))


def powers(card: Card) -> list[str]:
    """Say in short what a card does."""
    labelled = {
        "→ ": joined(card.when_built),
        "makes ": card.produces,
        "on ": card.whenever,
        "always ": joined(card.lasting),
        "bonus ": joined(card.bonuses),
    }
    return [f"{label}{power}" for label, power in labelled.items() if power]


def count_parts(letters: str) -> list[int]:
    return [letters.count(letter) for letter in COLOUR_LETTERS]


def parts_in_words(counts: Mapping[str, int]) -> list[str]:
    return [f"{count} {NAME_OF[letter]}" for letter, count in counts.items() if count]
