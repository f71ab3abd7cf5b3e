"""The fields of a position's text, such as `turn=1` or `racks=RG,BB/?,?`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from tinkertable.base.errors import RecordError, quoted
from tinkertable.base.text import closest, listed
from tinkertable.base.validation import whole_number
from tinkertable.spec.past import Start

NONE = "none"


class Fields:
    """Hands out the values, which are in lower case and without spaces."""

    def __init__(self, given: Mapping[str, str], known: Iterable[str]) -> None:
        self._given, names = given, list(known)
        for name in given:
            if name not in names:
                raise RecordError(
                    "unknown_field",
                    "{field} is not part of a position. Choose {known}.",
                    field=quoted(name),
                    known=listed(names),
                    suggestion=closest(name, names),
                )

    def __contains__(self, name: str) -> bool:
        return name in self._given

    def text(self, name: str, default: str = "") -> str:
        return self._given.get(name, default)

    def number(self, name: str, span: range, default: int = 0) -> int:
        return read_number(name, self._given[name], span) if name in self else default

    def items(self, name: str) -> list[str]:
        return _items(self.text(name))

    def groups(self, name: str, count: int) -> list[list[str]]:
        """Read so many lists, such as one for each seat. If the field is missing, all are empty."""
        groups = self.text(name).split("/") if self.text(name) else [""] * count
        if len(groups) != count:
            raise RecordError(
                "wrong_groups",
                '{field} must have {count} parts, with "/" between them, and it has {given}.',
                field=name,
                count=count,
                given=len(groups),
            )
        return [_items(group) for group in groups]

    def seats(self, name: str, players: int) -> int:
        """Read a list of seats, as bits."""
        return sum({1 << read_number(name, item, range(players)) for item in self.items(name)})


class PositionFormat(ABC):
    fields: Sequence[str]  # None may be named as an option is.

    @abstractmethod
    def write(self, start: Start) -> dict[str, str]:
        """Give the fields, of which the empty ones are left out. `turn` comes last."""

    @abstractmethod
    def read(self, fields: Fields) -> Start:
        """Set a position up, or refuse one that could not be. Kernels trust what this gives."""


def read_number(name: str, text: str, span: range) -> int:
    return whole_number(name, int(text) if text.isdecimal() and len(text) < 20 else text, span)


def bad_value(name: str, value: str, example: str) -> RecordError:
    return RecordError(
        "bad_field",
        '{value} cannot be read in {field}, which looks like "{example}".',
        value=quoted(value),
        field=name,
        example=f"{name}={example}",
    )


def not_over() -> RecordError:
    return RecordError("not_over", "Nobody is to move, but the rules have not ended this game.")


def write_groups(groups: Iterable[Iterable[object]]) -> str:
    """Give no text if every list is empty, so that the field is left out."""
    texts = [",".join(map(str, group)) for group in groups]
    return "/".join(texts) if any(texts) else ""


def write_seats(bits: int, players: int) -> str:
    return ",".join(str(seat) for seat in range(players) if bits >> seat & 1)


def _items(text: str) -> list[str]:
    return [item for item in text.split(",") if item]
