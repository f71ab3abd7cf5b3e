"""Checks of the values that callers hand in, made before any reaches a kernel."""

import secrets
from collections.abc import Collection
from numbers import Integral

from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.text import closest, listed


def whole_number(name: str, value: object, span: range | None = None) -> int:
    number = (
        int(value) if isinstance(value, (int, Integral)) and not isinstance(value, bool) else None
    )
    if number is not None and (span is None or number in span):
        return number
    if span is None:
        raise OptionError(
            "not_a_number",
            "{name} must be a whole number, not {value}.",
            name=name,
            value=quoted(value),
        )
    raise OptionError(
        "out_of_range",
        "{name} must be a whole number from {least:,} to {most:,}, not {value}.",
        name=name,
        least=span[0],
        most=span[-1],
        value=quoted(value),
    )


def seed_or_new(seed: object) -> int:
    """With none given, draw one that is short enough to type, so that any run can be repeated."""
    return secrets.randbelow(1_000_000) if seed is None else whole_number("seed", seed)


def one_of(code: str, what: str, value: object, known: Collection[str], **details: object) -> str:
    """Find a name among those known, whatever its letter case. `details` go into the error."""
    if isinstance(value, str) and (name := value.strip().lower()) in known:
        return name
    raise OptionError(
        code,
        "{value} is not {what}. Choose {known}.",
        value=quoted(value),
        what=what,
        known=listed(known),
        suggestion=closest(value, known) if isinstance(value, str) else None,
        **details,
    )
