"""A position on one line: `ingenious; players=2; seat=0; tiles=Rh4Gh5; ...; turn=1`."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import unquote

from tinkertable.base.errors import RecordError, quoted
from tinkertable.base.text import without_marks
from tinkertable.core.registry import GAMES, find_variant, load_game
from tinkertable.spec.fields import NONE, Fields, bad_value, read_number
from tinkertable.spec.past import Start
from tinkertable.spec.variant import Variant

MAX_POSITION_LENGTH = 200_000
TO_MOVE = "to_move"  # whose view a text gives, if it names no seat

_MAX_UNPACKED_BYTES = 1_000_000
_PACKED = "packed:"
_IN_LINK = "#/position/"
_WRAPPERS = "\"'`<>“”‘’«».\x1a\x00"  # that come along when a line is copied


def write_position(variant: Variant, start: Start, seat: int | str | None = TO_MOVE) -> str:
    written = variant.written_options()
    options = {
        option.name: _write_option(written[option.name])
        for option in variant.options
        if written[option.name] != option.values[0]
    }
    whose = {} if seat == TO_MOVE else {"seat": NONE if seat is None else str(seat)}
    head = _joined({"players": str(variant.players)} | options | whose)
    return f"{variant.name}; {head}; {write_start(variant, start)}"


def write_start(variant: Variant, start: Start) -> str:
    """Write a position without its game and options, as a record does."""
    return _joined(variant.position_format().write(start))


def read_position(text: object) -> tuple[Variant, Start, int | str | None]:
    """Read a position or a link to one, in any letter case and spacing. The last is its seat."""
    name, *rest = _parts(text)
    if name not in GAMES and ("=" in name or not rest):
        raise _not_a_position(text)
    kind, fields = load_game(name), _fields(rest)
    players = read_number("players", fields.pop("players", "2"), kind.player_counts)
    given = [option.name for option in kind.options if option.name in fields]
    variant = find_variant(name, players, {at: _read_option(at, fields.pop(at)) for at in given})
    seat: int | str | None = TO_MOVE
    if (whose := fields.pop("seat", None)) is not None:
        seat = None if whose == NONE else read_number("seat", whose, range(players))
    return variant, _read_fields(variant, fields), seat


def read_start(variant: Variant, text: object) -> Start:
    """Read a record's `start`, which may also be a whole position of the same game."""
    parts = _parts(text)
    if parts[0] not in GAMES:
        return _read_fields(variant, _fields(parts))
    own, start, _ = read_position(text)
    if (own.name, own.players, own.values) != (variant.name, variant.players, variant.values):
        raise RecordError("other_game", "The start has another game, players or options.")
    return start


def looks_like_position(text: str) -> bool:
    opening = _squeezed(text[:200])
    return opening.startswith(tuple(GAMES)) or (opening.startswith("http") and _IN_LINK in opening)


def _read_fields(variant: Variant, fields: Mapping[str, str]) -> Start:
    form = variant.position_format()
    return form.read(Fields(fields, form.fields))


def _squeezed(text: str) -> str:
    return "".join(without_marks(text).lower().split()).strip(_WRAPPERS)


def _parts(text: object) -> list[str]:
    if not isinstance(text, str):
        raise _not_a_position(text)
    if len(text) > MAX_POSITION_LENGTH:
        raise RecordError(
            "position_too_long",
            "A position may have at most {most:,} characters.",
            most=MAX_POSITION_LENGTH,
        )
    inside = _squeezed(unquote(_squeezed(text))).rpartition(_IN_LINK)[2]
    return inside.split(";")


def _fields(parts: Iterable[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for part in filter(None, parts):
        name, equals, value = part.partition("=")
        if not equals or "=" in value:
            raise RecordError(
                "not_a_field",
                '{text} is not one field. Fields look like "turn=1", with ";" between them.',
                text=quoted(part),
            )
        if fields.setdefault(name, value) != value:
            raise RecordError("repeated_key", '"{key}" is given two different values.', key=name)
    return fields


def _joined(fields: Mapping[str, str]) -> str:
    return "; ".join(f"{name}={value}" for name, value in fields.items() if value)


def _write_option(value: object) -> str:
    """Pack what is no word or number, such as a card set, in letters whose case does not count."""
    if isinstance(value, str | int):
        return str(value).lower()
    data = zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 9)
    return _PACKED + base64.b32encode(data).decode().rstrip("=").lower()


def _read_option(name: str, text: str) -> Any:
    if text.isdecimal() and len(text) < 20:
        return int(text)
    if not text.startswith(_PACKED):
        return {"true": True, "false": False}.get(text, text)
    letters = text.removeprefix(_PACKED)
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        unpacker = zlib.decompressobj()
        unpacked = unpacker.decompress(data, _MAX_UNPACKED_BYTES)
        if unpacker.eof:
            return json.loads(unpacked)
    except (ValueError, RecursionError, zlib.error):
        pass
    raise bad_value(name, text, f"{_PACKED}...")


def _not_a_position(text: object) -> RecordError:
    return RecordError(
        "not_a_position",
        '{text} is not a position. One begins with its game, as in "ingenious; players=2; ...".',
        text=quoted(text),
    )
