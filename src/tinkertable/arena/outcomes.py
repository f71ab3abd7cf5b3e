"""How one game ended, and its line in a results file."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

_MAX_SCORE = 2**31


@dataclass(frozen=True, slots=True)
class Forfeit:
    seat: int
    kind: str  # "raised", "timeout", "exited" or "illegal"
    reason: str


@dataclass(frozen=True, slots=True)
class Outcome:
    number: int  # from 1
    bots: tuple[int, ...]  # by seat, as places in the list of bots
    scores: tuple[int, ...]
    ranks: tuple[int, ...]  # After a forfeit, that bot is last and the rest share first place.
    forfeit: Forfeit | None


def write_line(outcome: Outcome, events: Sequence[str]) -> bytes:
    return json.dumps(asdict(outcome) | {"events": events}, separators=(",", ":")).encode() + b"\n"


def read_outcome(line: Any, players: int) -> Outcome:
    """Read a parsed line, or raise KeyError, TypeError or ValueError."""
    bots, scores, ranks = rows = [tuple(line[key]) for key in ("bots", "scores", "ranks")]
    forfeit = None if line["forfeit"] is None else Forfeit(**line["forfeit"])
    numbers = (line["number"], *bots, *scores, *ranks, forfeit.seat if forfeit else 0)
    if (
        any(len(row) != players for row in rows)
        or any(type(number) is not int for number in numbers)
        or line["number"] < 1
        or any(not 1 <= rank <= players for rank in ranks)
        or any(abs(score) > _MAX_SCORE for score in scores)
        or (forfeit and forfeit.seat not in range(players))
        or (forfeit and {type(forfeit.kind), type(forfeit.reason)} != {str})
        or not isinstance(line["events"], list)
    ):
        raise ValueError(line)
    return Outcome(line["number"], bots, scores, ranks, forfeit)
