"""What a game with cards offers the browser's workshop. A *draft* is rows of text, sound or not."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tinkertable.base.errors import TinkertableError

Draft = Sequence[Mapping[str, str]]


class Checked(NamedTuple):
    cards: Sequence[object]  # for each row, as much of its card as can be read
    problems: Sequence[TinkertableError]  # A `row` among an error's parameters counts from 1.
    warnings: Sequence[TinkertableError]


class Workshop(ABC):
    examples: Mapping[str, Sequence[str]]  # of what may be typed, by column

    @abstractmethod
    def open(self, source: bytes | str) -> tuple[Draft, Sequence[TinkertableError]]:
        """Start from a file's content or a built-in set's name, and say what was passed over."""

    @abstractmethod
    def check(self, draft: Draft) -> Checked: ...

    @abstractmethod
    def cards(self, draft: Draft) -> Sequence[object]:
        """Give a sound draft's cards as they are printed: every copy, with whole pictures."""

    @abstractmethod
    def options(self, draft: Draft) -> dict[str, object]:
        """Give the options that play a sound draft."""

    @abstractmethod
    def file(self, draft: Draft, suffix: str) -> bytes: ...

    @abstractmethod
    def picture(self, data: bytes) -> str:
        """Turn an uploaded picture into what a row holds."""
