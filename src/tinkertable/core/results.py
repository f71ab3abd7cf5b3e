"""How a game ended, which the rules alone do not always say, and how a record tells it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from tinkertable.base.errors import RecordError, quoted
from tinkertable.base.json import as_json
from tinkertable.base.validation import one_of, whole_number
from tinkertable.core.records import FORMAT, PLAIN_FORMAT, known_keys
from tinkertable.core.snapshot import Ending, Snapshot, count_moves, variant_of

DropoutReason = Literal["resigned", "timeout"]
Reason = Literal["rules", "resigned", "timeout", "aborted"]

ANNOTATIONS = ("result", "dropouts", "times")  # their keys in a record

_MAX_SECONDS = 10**10


@dataclass(frozen=True, slots=True)
class Dropout:
    seat: int
    reason: DropoutReason
    moves: int  # how many had been made


@dataclass(frozen=True, slots=True)
class Result:
    ranks: tuple[int, ...] | None  # None for a game that was aborted
    reason: Reason


ABORTED = Result(None, "aborted")


def result_of(game: Snapshot, dropouts: Sequence[Dropout] = ()) -> Result | None:
    """Give the result, if the rules have ended a game or at most one team is left in it.

    A team is out as soon as one of its seats is, and ranks below all that stayed in longer.
    """
    if not dropouts:
        return Result(game.ranks, "rules") if game.is_over else None
    teams = teams_of(game)
    out = list(dict.fromkeys(teams[each.seat] for each in dropouts))
    if not game.is_over and len(set(teams)) - len(out) > 1:
        return None
    places = [
        (len(out) - out.index(team), 0) if team in out else (0, rank)
        for team, rank in zip(teams, game.ranks, strict=True)
    ]
    ranks = tuple(1 + sum(other < place for other in places) for place in places)
    return Result(ranks, "rules" if game.is_over else dropouts[-1].reason)


def teams_of(game: Snapshot) -> list[int]:
    """List each seat's team."""
    team = variant_of(game).rules[0].team
    return [int(team[seat]) for seat in range(game.players)]


@dataclass(frozen=True, slots=True)
class Annotations:
    """What a record tells of a game beside its events."""

    result: Result | None = None
    dropouts: tuple[Dropout, ...] = ()
    times: tuple[float | None, ...] = ()  # the seconds that each move took, if any is known

    def added_to(self, record: dict[str, Any]) -> dict[str, Any]:
        timed = any(each is not None for each in self.times)
        told = {"result": self.result, "dropouts": self.dropouts, "times": timed and self.times}
        # An older release would replay these to a wrong result, so it has to refuse them.
        newer = {"format": FORMAT} if self.dropouts or self.cut_short else {}
        return record | newer | {key: as_json(value) for key, value in told.items() if value}

    def ending(self, players: int) -> Ending | None:
        """Give what a `Game` needs beside its rules. In an aborted one, nobody ranks lower."""
        if self.result is None or not (self.dropouts or self.cut_short):
            return None
        written = Annotations(self.result, self.dropouts).added_to({})
        return Ending(self.result.ranks or (1,) * players, written)

    @property
    def cut_short(self) -> bool:
        return self.result is not None and self.result.reason != "rules"


def read_annotations(given: Mapping[str, Any], game: Snapshot) -> Annotations:
    """Read them from the record of a game. In format 1 these keys may be anybody's."""
    record, moves = known_keys(given, ("format", *ANNOTATIONS)), count_moves(game)
    times = record.get("times")
    if not (isinstance(times, list) and len(times) == moves and all(map(_is_time, times))):
        times = []
    if record["format"] == PLAIN_FORMAT:
        return Annotations(result_of(game), (), tuple(times))
    listed = record.get("dropouts") or []
    if not isinstance(listed, list) or len(listed) > game.players:
        raise _wrong("dropouts", listed)
    dropouts = tuple(_read_dropout(each, game.players, moves) for each in listed)
    result = result_of(game, dropouts)
    stated = record.get("result")
    if isinstance(stated, Mapping) and stated.get("reason", "rules") != "rules":
        stated = _read_result(stated, game.players)
        if result not in (None, stated):
            raise _wrong("result", record["result"])
        result = stated
    return Annotations(result, dropouts, tuple(times))


def _is_time(value: object) -> bool:
    return value is None or (isinstance(value, int | float) and 0 <= value < _MAX_SECONDS)


def _read_dropout(given: object, players: int, moves: int) -> Dropout:
    if not isinstance(given, Mapping):
        raise _wrong("dropouts", given)
    return Dropout(
        whole_number("A dropout's seat", given.get("seat"), range(players)),
        _read_reason(given, DropoutReason),
        whole_number("A dropout's moves", given.get("moves", moves), range(moves + 1)),
    )


def _read_result(given: Mapping[str, Any], players: int) -> Result:
    reason, ranks = _read_reason(given, Reason), given.get("ranks")
    if reason == "aborted":
        return ABORTED
    if not isinstance(ranks, list) or len(ranks) != players or 1 not in ranks:
        raise _wrong("result", given)
    return Result(tuple(whole_number("A rank", at, range(1, players + 1)) for at in ranks), reason)


def _read_reason(given: Mapping[str, Any], reasons: object) -> Any:
    return one_of("unknown_reason", "a reason", given.get("reason"), get_args(reasons))


def _wrong(key: str, value: object) -> RecordError:
    return RecordError(
        "wrong_ending",
        'A record\'s "{key}" does not fit its game: {value}.',
        key=key,
        value=quoted(value),
    )
