"""The record format: a game as its name, players, options and events."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tinkertable.base.errors import RecordError, TinkertableError, quoted
from tinkertable.core.registry import find_variant
from tinkertable.spec.variant import Variant

FORMAT = 1
MAX_EVENTS = 200_000


def write_record(variant: Variant, events: Iterable[int]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": variant.name,
        "players": variant.players,
        "options": variant.written_options(),
        "events": [variant.write(event) for event in events],
    }


def read_record(record: object) -> tuple[Variant, Sequence[object]]:
    """Check all but the events, and give the variant and the events' texts."""
    if not isinstance(record, Mapping):
        raise RecordError(
            "not_a_record", "A record is a JSON object, not {value}.", value=quoted(record)
        )
    version = _field(record, "format", int, "a whole number")
    if version > FORMAT:
        raise RecordError(
            "newer_format",
            "This record has format {format}, and this Tinkertable reads format {known}. "
            "Upgrade Tinkertable to open it.",
            format=quoted(version),
            known=FORMAT,
        )
    if version < 1:
        raise _wrong_field("format", "1 or more", version)
    game = _field(record, "game", str, "a game's name")
    players = _field(record, "players", int, "a whole number")
    options = _field({"options": {}, **record}, "options", Mapping, "an object")
    events = _field(record, "events", list | tuple, "a list")
    if len(events) > MAX_EVENTS:
        raise RecordError(
            "too_many_events", "A record may have at most {most:,} events.", most=MAX_EVENTS
        )
    return find_variant(game, players, options), events


def bad_event(index: int, text: object, cause: TinkertableError) -> RecordError:
    """Blame an event. People count them from 1."""
    return RecordError(
        "bad_event",
        "event {number}, {text}: {reason}",
        number=index + 1,
        text=quoted(text),
        reason=cause,
    )


def _field(record: Mapping[Any, Any], key: str, kind: Any, expected: str) -> Any:
    if key not in record:
        raise RecordError("missing_key", 'This is not a whole record: it has no "{key}".', key=key)
    if not isinstance(record[key], kind) or isinstance(record[key], bool):
        raise _wrong_field(key, expected, record[key])
    return record[key]


def _wrong_field(key: str, expected: str, value: object) -> RecordError:
    return RecordError(
        "wrong_key",
        'A record\'s "{key}" must be {expected}, not {value}.',
        key=key,
        expected=expected,
        value=quoted(value),
    )
