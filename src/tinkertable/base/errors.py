"""Errors: each names its cause, and carries a stable code for translation."""

import reprlib
from collections.abc import Mapping
from typing import Any

from tinkertable.base.text import printable

_MAX_PARAMETER_LENGTH = 200


class TinkertableError(ValueError):
    """Anything that Tinkertable refuses. The game is left as it was.

    `code` names the cause and `params` holds its details, ready for JSON. A `suggestion`
    among them is what the user may have meant, and a `reason` is the error that led to
    this one.
    """

    code: str
    params: Mapping[str, Any]

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        self.code = code
        if isinstance(cause := params.get("reason"), TinkertableError):
            params["reason_code"] = cause.code
            params.update((f"reason_{name}", value) for name, value in cause.params.items())
        self.params = {
            name: _json_value(value) for name, value in params.items() if value is not None
        }
        message = template.format_map(self.params)
        if "suggestion" in self.params:
            message += f' Did you mean "{self.params["suggestion"]}"?'
        super().__init__(message)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).__new__, (type(self), *self.args), {**vars(self), "args": self.args}


class NotationError(TinkertableError):
    """Text that is no move of this game."""


class IllegalMoveError(TinkertableError):
    """A move that breaks a rule."""


class OptionError(TinkertableError):
    """A game, bot, option or argument that does not exist, or a value that it cannot take."""


class RecordError(TinkertableError):
    """A record that cannot be read, written or replayed."""


class CardSetError(OptionError):
    """A card set that cannot be played. `problems` lists everything that is wrong with it."""

    problems: tuple[TinkertableError, ...] = ()


class FileWarning(UserWarning):
    """Something in a user's file was guessed at or passed over."""


def quoted(value: object) -> str:
    """Show a value that the user gave, of any type or size, as they might have typed it."""
    if isinstance(value, str):
        return f'"{printable(value, 60)}"'
    return _ShortRepr().repr(value)


class _ShortRepr(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        """Python refuses to write a number of thousands of digits."""
        return "a huge number" if x.bit_length() > 128 else super().repr_int(x, level)


def _json_value(value: object) -> object:
    """Keep numbers, write a nested error as its message, and make other text safe to show."""
    if isinstance(value, int | float):
        return value
    if isinstance(value, TinkertableError):
        return str(value)
    return printable(str(value), _MAX_PARAMETER_LENGTH)
