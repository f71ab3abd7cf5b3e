"""What is known of how a game came to stand as it does, which may not be everything."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tinkertable.jit.random import Stream
from tinkertable.jit.structs import Structs
from tinkertable.spec.hooks import BaseState
from tinkertable.spec.referee import Log

States = Structs[BaseState]


class Start(NamedTuple):
    """A position that a game begins from, in place of its set-up."""

    states: States  # as in a view, if it has secrets that are not known
    events: tuple[int, ...] = ()  # earlier ones that a position shows, such as tiles laid


class Note(NamedTuple):
    """Pieces that a seat is known to have held, although nobody wrote down how they came."""

    row: int  # how many events had been
    seat: int
    pieces: tuple[int, ...]


class Past(NamedTuple):
    start: Start | None
    log: Log  # An event that is not known is HIDDEN.
    notes: tuple[Note, ...] = ()


class Holding(NamedTuple):
    """What a seat holds in secret, such as a rack."""

    known: tuple[str, ...]  # the pieces' names
    size: int
    possible: tuple[str, ...]  # what each of the others could be


class OtherLine(NamedTuple):
    """What may come next in a record only if an unknown piece is not as was assumed."""

    text: str
    seat: int
    shows: Holding | None = None  # the pieces that it turns up, which may be written after it


class Reading(NamedTuple):
    """What a record tells."""

    past: Past
    guess: Past  # one that fits it, with nothing unknown
    sources: tuple[int | None, ...]  # by row, its index in the record, or None if it was left out
    others: tuple[OtherLine, ...] = ()


class Secrets(ABC):
    """What a game with secrets does about the ones that are not known."""

    notation_help: Sequence[tuple[str, str]]  # for the lines that only such a record has
    unspoken: Collection[str]  # public lines that nobody says aloud at a real table

    @abstractmethod
    def tidy(self, text: object) -> str:
        """Write an event, or another of such a record's lines, in its one form."""

    @abstractmethod
    def read(self, start: Start | None, texts: Sequence[object]) -> Reading:
        """Read a record's events, or refuse with `bad_event` the first that cannot have been."""

    @abstractmethod
    def write(self, past: Past, states: States) -> list[str]:
        """Write events that read back as this past, which ends in these states."""

    @abstractmethod
    def sample(self, past: Past, streams: Structs[Stream]) -> Past:
        """Fill in all that is unknown, so that it fits the rest. It must end, and may refuse."""

    @abstractmethod
    def hide(self, past: Past, states: States) -> States:
        """Given where a guess at a past ends, leave only what the past itself tells."""

    @abstractmethod
    def cut(self, past: Past, rows: int) -> Past:
        """Keep so many events, and notes of what the later ones reveal about that moment."""

    @abstractmethod
    def holding(self, past: Past, states: States, seat: int) -> Holding:
        """Say what is known of a seat's secret pieces."""

    @abstractmethod
    def lacks_pieces(self, states: States, seat: int) -> bool:
        """Say whether a seat holds any piece that is not known."""

    @abstractmethod
    def with_only(self, states: States, event: int) -> States | None:
        """Forget the mover's pieces but the one that a move plays, or give None if it has none."""

    @abstractmethod
    def with_any(self, states: States, pieces: Sequence[str]) -> States:
        """Let the mover hold all of some pieces, for a board's choices and for nothing else.

        Its moves would overrun a kernel's list.
        """

    @abstractmethod
    def is_certain(self, states: States, event: int) -> bool:
        """Say whether a move that is legal with the known pieces is legal whatever the rest are."""
