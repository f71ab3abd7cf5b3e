"""Turns the dataclasses that describe a game into plain JSON values."""

import functools
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

_SIMPLE = frozenset({str, int, bool, float, type(None)})


def as_json(value: Any) -> Any:
    """Like `dataclasses.asdict`, but with lists for tuples, and without its costly copying.

    A field that is left out of the `repr`, for its bulk, is left out here too.
    """
    kind: type = type(value)
    if kind in _SIMPLE:
        return value
    # Most members are simple, and a server does this for every move: spare them the call.
    if kind is tuple or kind is list:
        return [each if type(each) in _SIMPLE else as_json(each) for each in value]
    if kind is not dict and not isinstance(value, Mapping):
        value = shown_fields(value)
    return {name: each if type(each) in _SIMPLE else as_json(each) for name, each in value.items()}


def shown_fields(value: Any) -> dict[str, Any]:
    """Give the fields of a dataclass that belong in its JSON, as they are."""
    kind: type = type(value)
    return {name: getattr(value, name) for name in _shown_names(kind)}


@functools.cache
def _shown_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.repr)
