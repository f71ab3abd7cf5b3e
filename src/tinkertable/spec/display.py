"""How a game shows itself to people. Only the text view is required."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from rich.text import Text

V = TypeVar("V")  # `View` and `Move`, which come a layer above this
M = TypeVar("M")


class Description(Protocol):
    """A game's own dataclass, such as a position or a preview."""

    __dataclass_fields__: ClassVar[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Reason:
    """One fact about a move. `code` and `params` are for programs, and `text` is its English."""

    code: str
    params: Mapping[str, int | str]
    text: str  # such as "closes the blue line"

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class NamedCards(Generic[V]):
    """Lets people in the terminal call a card by its name."""

    to_notation: Callable[[V, str], str]  # of a typed move; any other text stays as it is
    describe: "Callable[[V, Sequence[str], str], Text]"  # given the seats' names and what was typed


@dataclass(frozen=True)
class BrowserBoard(Generic[V, M]):
    """What the server sends to the game's folder in the browser app, which holds no rules.

    These, and the position, are given views with no log, so that a long game is no slower.
    """

    choices: Callable[[V], Description]  # all that the mover may do, and what each would bring
    effects: Callable[[V, M | str], Description]  # what everyone will see a move do


@dataclass(frozen=True)
class Decisions(Generic[V, M]):
    """Runs of one player's moves, with no chance between them, that the coach takes as one."""

    length: Callable[[V], int]  # how many moves are left of the mover's decision; mostly 1
    order_matters: Callable[[V], bool]  # If it does not, they must be legal in any order.
    reasons: Callable[[V, Sequence[M]], Iterable[Reason]]  # as `Display.reasons`, for them all


@dataclass(frozen=True)
class Display(Generic[V, M]):
    # Given the seats' names, it draws in 100 columns and 31 rows, or if told `whole` in as many
    # as it takes. The last argument is a legal move to point out, between » and «.
    render_text: "Callable[[V, Sequence[str], bool, M | None], Text]"
    prompt: Callable[[V], str] = lambda view: "Your move."  # what the mover has to decide
    render_svg: Callable[[V, Sequence[str]], str] | None = None  # or else the text view is drawn
    position: Callable[[V], Description] | None = None  # or else the text view stands for it
    preview: Callable[[V, M | str], Description] | None = None  # or else the points that it gains
    # What speaks for a move, the weightiest first. Without this, the coach gives the preview.
    reasons: Callable[[V, M], Iterable[Reason]] | None = None
    # Whether two moves are so much one idea that a hint should give only the better.
    alike: Callable[[V, M, M], bool] = lambda view, move, other: False
    cards: NamedCards[V] | None = None  # or else the terminal has no `card` command
    board: BrowserBoard[V, M] | None = None  # or else the table does not offer the game
    decisions: Decisions[V, M] | None = None  # or else each move is a decision of its own
