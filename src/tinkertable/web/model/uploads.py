"""What is made of an uploaded file. These run in a child process."""

from typing import Any

from tinkertable.base.errors import RecordError, TinkertableError
from tinkertable.core.record_files import parse_record
from tinkertable.core.records import known_keys, read_record, to_json
from tinkertable.core.registry import load_game
from tinkertable.core.results import ANNOTATIONS
from tinkertable.core.trees import has_tree, read_tree, write_tree
from tinkertable.spec.options import find_option
from tinkertable.spec.workshop import Workshop
from tinkertable.web.model.seating import clean_name


def read_option_file(game: str, name: str, data: bytes) -> tuple[object, list[TinkertableError]]:
    """Give an option's value, and any warnings."""
    value, warnings = find_option(load_game(game).options, name).from_file(data)
    return value, list(warnings)


def workshop_of(game: str) -> Workshop:
    return load_game(game).workshop()


def ask_workshop(game: str, method: str, *arguments: object) -> Any:
    return getattr(workshop_of(game), method)(*arguments)


def read_record_file(data: bytes, max_events: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """Give a record without the keys that nobody reads, and its names and tree if it has them.

    Its annotations stay in it, since only a replay can check them.
    """
    given = parse_record(data)
    record = read_record(given)
    require_few_events(len(record.texts), max_events)
    extras: dict[str, Any] = {}
    names = given.get("names")
    if isinstance(names, list) and len(names) == record.variant.players:
        extras["names"] = [clean_name(name) if isinstance(name, str) else "" for name in names]
    if has_tree(given):
        extras["tree"] = write_tree(read_tree(record.variant, given["tree"]))
    return to_json(record) | known_keys(given, ANNOTATIONS), extras


def require_few_events(count: int, most: int) -> None:
    if count > most:
        raise RecordError(
            "too_many_events", "This server opens records of at most {most:,} events.", most=most
        )
