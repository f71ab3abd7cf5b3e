"""What is made of an uploaded file. These run in a child process."""

from typing import Any

from tinkertable.base.errors import RecordError, TinkertableError
from tinkertable.core.record_files import parse_record
from tinkertable.core.records import read_record, write_record
from tinkertable.core.registry import load_game
from tinkertable.spec.options import find_option
from tinkertable.web.model.seating import clean_name


def read_option_file(game: str, name: str, data: bytes) -> tuple[object, list[TinkertableError]]:
    """Give an option's value, and any warnings."""
    value, warnings = find_option(load_game(game).options, name).from_file(data)
    return value, list(warnings)


def read_record_file(data: bytes, max_events: int) -> tuple[dict[str, Any], list[str] | None]:
    """Give a record without the keys that nobody reads, and its players' names if it has them."""
    given = parse_record(data)
    variant, events = read_record(given)
    require_few_events(len(events), max_events)
    record = write_record(variant, []) | {"events": events}
    names = given.get("names")
    if not isinstance(names, list) or len(names) != variant.players:
        return record, None
    return record, [clean_name(name) if isinstance(name, str) else "" for name in names]


def require_few_events(count: int, most: int) -> None:
    if count > most:
        raise RecordError(
            "too_many_events", "This server opens records of at most {most:,} events.", most=most
        )
