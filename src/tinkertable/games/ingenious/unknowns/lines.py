"""The lines that only a record with unknowns has, beside the events of every record."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tinkertable.base.errors import NotationError, quoted
from tinkertable.base.text import plain
from tinkertable.games.ingenious.rules import notation
from tinkertable.games.ingenious.rules.state import BONUS_TILE, SWAP_OFFER
from tinkertable.games.ingenious.rules.tiles import FULL_RACK, KIND_NAMES, SWAP
from tinkertable.spec.fields import read_number
from tinkertable.spec.referee import HIDDEN
from tinkertable.spec.variant import MAX_MOVE_LENGTH, Variant

HELP = (
    ("rack 0 RG BB OY", "seat 0's rack has these tiles"),
    ("rack 0 + RP", "it has this too, beside those that are known"),
    ("swap RG BB OY", "a swap, with any of the tiles that it showed"),
    ("draw ?", "end a turn in which no further tile can be placed"),
)

_DUE = {"due swap": SWAP_OFFER, "due bonus": BONUS_TILE}
_RACK = re.compile(r"rack (\d+):? ?(\+?)(.*)")


class Happened(NamedTuple):
    event: int
    shown: tuple[int, ...] = ()  # by a swap


class Holds(NamedTuple):
    seat: int
    kinds: tuple[int, ...]
    besides: bool = False  # the tiles that are known already


class Due(NamedTuple):
    """What the mover has to decide, where only an unknown rack could tell."""

    phase: int


Line = Happened | Holds | Due


def read_line(variant: Variant, text: object) -> Line:
    folded = plain(text) if isinstance(text, str) and len(text) <= MAX_MOVE_LENGTH else ""
    if notation.UNKNOWN_DRAW.fullmatch(folded):
        return Happened(HIDDEN)
    if folded in _DUE:
        return Due(_DUE[folded])
    if folded.startswith("swap "):
        return Happened(SWAP, _read_tiles(folded.removeprefix("swap ")))
    if match := _RACK.fullmatch(folded):
        seat = read_number("seat", match[1], range(variant.players))
        return Holds(seat, _read_tiles(match[3]), bool(match[2]))
    if folded.startswith("rack"):
        raise _not_tiles(text)
    return Happened(variant.read(text))


def write_line(line: Line) -> str:
    if isinstance(line, Due):
        return next(text for text, phase in _DUE.items() if phase == line.phase)
    if isinstance(line, Holds):
        return _with_tiles(f"rack {line.seat}{' +' * line.besides}", line.kinds)
    return _with_tiles(notation.write(line.event), line.shown)


def _with_tiles(words: str, kinds: Iterable[int]) -> str:
    return " ".join([words, *(KIND_NAMES[kind] for kind in sorted(kinds))])


def _read_tiles(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if len(words) > FULL_RACK or any(len(word) != 2 for word in words if word != "?"):
        raise _not_tiles(text.strip())
    return tuple(notation.read_kind(*word) for word in words if word != "?")


def _not_tiles(text: object) -> NotationError:
    return NotationError(
        "not_tiles",
        '{text} is not a rack. Give up to six tiles, as in "rack 0 RG BB OY" or "swap RG BB".',
        text=quoted(text),
    )
