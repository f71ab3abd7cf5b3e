"""The record format: a game as its name, players, options, start and events."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tinkertable.base.errors import RecordError, TinkertableError, quoted
from tinkertable.core.position_text import read_start, write_start
from tinkertable.core.registry import find_variant
from tinkertable.spec.past import Past, Start, States
from tinkertable.spec.referee import EVENT, HIDDEN
from tinkertable.spec.variant import Variant

PLAIN_FORMAT, FORMAT = 1, 2  # The second may have a start, unknowns, dropouts, and newer rules.
MAX_EVENTS = 200_000

_KEYS = ("format", "game", "players", "options", "start", "events")


class Record(NamedTuple):
    """A record of which all but the events has been checked."""

    format: int
    variant: Variant
    start: Start | None
    texts: Sequence[object]


def plain_format(variant: Variant) -> int:
    """Give the format of a record that has only events."""
    return FORMAT if variant.needs_format_2 else PLAIN_FORMAT


def write_record(
    variant: Variant, events: Iterable[int], start: Start | None = None
) -> dict[str, Any]:
    texts = [variant.write(event) for event in events]
    return to_json(Record(FORMAT if start else plain_format(variant), variant, start, texts))


def write_past(variant: Variant, past: Past, states: States) -> dict[str, Any]:
    """Write a record that may have unknowns, given the states in which it ends."""
    if not variant.secrets or not (past.notes or past.start or HIDDEN in past.log[:, EVENT]):
        return write_record(variant, past.log[:, EVENT].tolist(), past.start)
    return to_json(Record(FORMAT, variant, past.start, variant.secrets.write(past, states)))


def to_json(record: Record) -> dict[str, Any]:
    variant = record.variant
    return {
        "format": record.format,
        "game": variant.name,
        "players": variant.players,
        "options": variant.written_options(),
        **({"start": write_start(variant, record.start)} if record.start else {}),
        "events": list(record.texts),
    }


def read_record(given: object) -> Record:
    if not isinstance(given, Mapping):
        raise RecordError(
            "not_a_record", "A record is a JSON object, not {value}.", value=quoted(given)
        )
    record = known_keys(given, _KEYS)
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
    variant, start = find_variant(game, players, options), None
    # In format 1 that key is anybody's, and may be a date.
    if version > PLAIN_FORMAT and record.get("start") is not None:
        start = read_start(variant, _field(record, "start", str, "a position's text"))
    return Record(version, variant, start, events)


def known_keys(given: Mapping[Any, Any], keys: Iterable[str]) -> dict[str, Any]:
    """Pick some keys out of a record, in whatever letter case they were typed."""
    typed = {key.strip().lower(): value for key, value in given.items() if isinstance(key, str)}
    return {key: given.get(key, typed[key]) for key in keys if key in typed}


def bad_event(index: int, text: object, cause: TinkertableError) -> RecordError:
    """Blame an event. People count them from 1."""
    error = RecordError(
        "bad_event",
        "event {number}, {text}: {reason}",
        number=index + 1,
        text=quoted(text),
        reason=cause,
    )
    error.__cause__ = cause
    return error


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
