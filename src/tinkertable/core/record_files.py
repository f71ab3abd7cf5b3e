"""Records on disk, read as editors and Windows leave them. A position's text does for one."""

import json
from pathlib import Path
from typing import Any

from tinkertable.base.errors import RecordError
from tinkertable.base.files import save_text
from tinkertable.base.text import decode
from tinkertable.core.position_text import looks_like_position, read_position
from tinkertable.core.records import FORMAT, Record, to_json

MAX_RECORD_BYTES = 5_000_000


def parse_record(data: bytes) -> Any:
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(
            "record_too_large",
            "A record may be at most {megabytes} MB.",
            megabytes=MAX_RECORD_BYTES // 1_000_000,
        )
    try:
        text, _ = decode(data)
    except UnicodeError as error:
        message = "This is not JSON: {reason}. It may be damaged or cut short."
        raise RecordError("not_json", message, line=1, column=1, reason=error) from error
    # Tools that add a BOM do not always look for one first, and DOS ended files with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\x00 \t\r\n")
    if not text:
        raise RecordError("record_empty", "The file is empty.")
    if looks_like_position(text):
        return position_record(text)
    try:
        # Not strict: an editor may have wrapped a long line inside a text.
        return json.loads(
            text, strict=False, object_pairs_hook=_without_repeats, parse_float=_number
        )
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise RecordError("record_cut_short", "The file is cut short.") from error
        raise RecordError(
            "not_json",
            "This is not JSON: line {line}, column {column}: {reason}.",
            line=error.lineno,
            column=error.colno,
            reason=error.msg.removesuffix(" at"),
        ) from error
    except RecordError:
        raise
    except (RecursionError, ValueError) as error:
        raise RecordError(
            "record_too_deep", "The file is nested too deeply, or has a huge number."
        ) from error


def position_record(text: str) -> dict[str, Any]:
    """Give the record of a game that starts from a position, and has no events yet."""
    variant, start, _ = read_position(text)
    return to_json(Record(FORMAT, variant, start, ()))


def _number(text: str) -> float:
    """JSON has one kind of number, and some programs write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise RecordError("repeated_key", '"{key}" is given two different values.', key=key)
        found[key] = value
    return found


def load_record(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return parse_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise RecordError("cannot_read", "Cannot read it: {why}.", why=error.strerror) from error


def save_record(path: Path, record: dict[str, Any]) -> None:
    save_text(path, json.dumps(record, indent=1, ensure_ascii=False) + "\n")
