"""The kinds of option that a game can have, each read from a value or from typed text."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from tinkertable.base.errors import OptionError, TinkertableError, quoted
from tinkertable.base.validation import one_of, whole_number

_TRUTHS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


@dataclass(frozen=True)
class Option(ABC):
    name: str
    summary: str

    @property
    @abstractmethod
    def values(self) -> Sequence[object]:
        """The values to offer, the default first."""

    @abstractmethod
    def read(self, value: object) -> Hashable:
        """Check a value, and give its one form."""

    def write(self, value: Hashable) -> object:
        """Give a value as a record holds it."""
        return value

    def resumed(self, given: object, stored: object) -> object:
        """Give the value for a run that goes on from a stored one, where a name may have moved."""
        return given

    def from_text(self, text: str) -> object:
        """Take what someone typed for the value that they meant. `read` checks it.

        This may open a file, so it is for the command line alone.
        """
        return text

    def from_file(self, data: bytes) -> tuple[object, Sequence[TinkertableError]]:
        """Take a file's content for a value, and give warnings with it."""
        raise OptionError("not_from_a_file", "{name} cannot be read from a file.", name=self.name)


@dataclass(frozen=True)
class Choice(Option):
    words: tuple[str, ...]

    @property
    def values(self) -> Sequence[object]:
        return self.words

    def read(self, value: object) -> Hashable:
        return one_of("unknown_value", f"a value of {self.name}", value, self.words, name=self.name)


@dataclass(frozen=True)
class Switch(Option):
    default: bool = False

    @property
    def values(self) -> Sequence[object]:
        return (self.default, not self.default)

    def read(self, value: object) -> Hashable:
        if not isinstance(value, bool):
            raise OptionError(
                "not_true_or_false",
                "{name} must be true or false, not {value}.",
                name=self.name,
                value=quoted(value),
            )
        return value

    def from_text(self, text: str) -> object:
        return _TRUTHS.get(text.strip().lower(), text)


@dataclass(frozen=True)
class Number(Option):
    default: int
    span: range

    @property
    def values(self) -> Sequence[object]:
        return (self.default, *(number for number in self.span if number != self.default))

    def read(self, value: object) -> Hashable:
        return whole_number(self.name, value, self.span)

    def from_text(self, text: str) -> object:
        return int(text) if text.strip().isdecimal() and len(text) < 20 else text


def find_option(options: Sequence[Option], name: object) -> Option:
    by_name = {option.name: option for option in options}
    return by_name[one_of("unknown_option", "an option of this game", name, by_name)]


def read_options(options: Sequence[Option], given: Mapping[str, object]) -> dict[str, Hashable]:
    """Check the options that were given, and add the defaults of the rest."""
    chosen = {find_option(options, name).name: value for name, value in given.items()}
    return {
        option.name: option.read(chosen[option.name] if option.name in chosen else option.values[0])
        for option in options
    }
