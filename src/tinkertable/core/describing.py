"""Turns the dataclasses that describe a game into plain JSON values."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

_SIMPLE = frozenset({str, int, bool, float, type(None)})


def as_json(value: Any) -> Any:
    """Like `dataclasses.asdict`, but with lists for tuples, and without its costly copying.

    A field that is left out of the `repr`, for its bulk, is left out here too.
    """
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, tuple | list):
        return [as_json(each) for each in value]
    if is_dataclass(value):
        fields = value.__dataclass_fields__.values()
        return {each.name: as_json(getattr(value, each.name)) for each in fields if each.repr}
    if isinstance(value, Mapping):
        return {name: as_json(each) for name, each in value.items()}
    raise TypeError(f"{type(value).__name__} has no form in JSON")
