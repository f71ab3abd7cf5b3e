"""Saved games: records that also say who sat where, and the seed of the luck to come."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tinkertable.base.errors import RecordError, TinkertableError
from tinkertable.base.files import data_root
from tinkertable.cli.terminal.seats import display_names, read_seat
from tinkertable.core.game import Game, replay_by_rules, seat_names
from tinkertable.core.partial import AnyGame, open_record
from tinkertable.core.record_files import load_record, save_record
from tinkertable.core.records import read_record
from tinkertable.core.results import Annotations, Dropout, Result, read_annotations, result_of
from tinkertable.core.snapshot import count_moves

BOX_PREFIX = "box-"  # of the games that were played with the real box


@dataclass
class SavedGame:
    game: Game
    seats: list[str]  # none, if the record does not say
    seed: int
    path: Path | None = None  # of the automatic save; a user's own file is never written unasked
    dropouts: list[Dropout] = field(default_factory=list)
    times: dict[int, float | None] = field(default_factory=dict)  # by the count of moves before
    ended: Result | None = None  # what the record that was opened gave as its result

    def result(self) -> Result | None:
        return self.ended or result_of(self.game, self.dropouts)

    def annotations(self) -> Annotations:
        times = tuple(map(self.times.get, range(count_moves(self.game))))
        return Annotations(self.result(), tuple(self.dropouts), times)

    def names(self) -> list[str]:
        return display_names(self.seats) if self.seats else seat_names(self.game.players)

    def record(self) -> dict[str, Any]:
        extras = {"seats": self.seats, "seed": self.seed, "over": self.result() is not None}
        return self.annotations().added_to(extras | self.game.record())

    def autosave(self) -> None:
        """Save to this game's own file, so that starting another game never loses it."""
        self.path = self.path or new_path(self.game.name)
        save_record(with_folder(self.path), self.record())


class PastGame(NamedTuple):
    """One to look at, which may have unknowns."""

    game: AnyGame
    names: list[str]
    seats: list[str]
    annotations: Annotations


def random_seed() -> int:
    return secrets.randbits(53)  # More would not survive other programs' JSON.


def new_path(name: str) -> Path:
    return _folder() / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json"


def with_folder(path: Path) -> Path:
    with suppress(OSError):  # Saving then fails too, and says why.
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def is_own(path: Path) -> bool:
    return path.absolute().parent == _folder().absolute()


def open_game(path: Path) -> SavedGame:
    with errors_with_path(path):
        record = load_record(path)
        seed = _seed_in(record, random_seed())
        game = replay_by_rules(read_record(record), seed)
        told = read_annotations(record, game)
    own = is_own(path) and not path.name.startswith(BOX_PREFIX)
    seats, times = _seats_in(record, game.players), dict(enumerate(told.times))
    return SavedGame(game, seats, seed, path if own else None, [*told.dropouts], times, told.result)


def open_past(path: Path) -> PastGame:
    with errors_with_path(path):
        record = load_record(path)
        try:
            game = open_record(record, _seed_in(record, 0))
        except RecordError as error:
            if error.code != "bad_event" or not path.name.startswith(BOX_PREFIX):
                raise
            message = '{reason} Correct it with "box --resume".'
            raise RecordError("misfit_first", message, reason=error) from error
        told = read_annotations(record, game)
    return PastGame(game, names_in(record, game.players), _seats_in(record, game.players), told)


def last_played() -> Path:
    for path in newest_first():
        return path
    raise RecordError("nothing_played", "No game has been played here. Name a record's file.")


def last_unfinished() -> SavedGame:
    for path in newest_first():
        if not path.name.startswith(BOX_PREFIX):
            with errors_with_path(path):
                record = load_record(path)
            if not (isinstance(record, dict) and record.get("over")):
                return open_game(path)
    raise RecordError("nothing_to_resume", 'No game is unfinished. Start one with "play".')


def newest_first(prefix: str = "") -> list[Path]:
    return sorted(_folder().glob(f"{prefix}*.json"), key=lambda path: -path.stat().st_mtime_ns)


def names_in(record: dict[str, Any], players: int) -> list[str]:
    if seats := _seats_in(record, players):
        return display_names(seats)
    names = record.get("names")
    if isinstance(names, list) and len(names) == players and all(names):
        return seat_names(players, names)
    return seat_names(players)


def _folder() -> Path:
    return data_root() / "games"


def _seed_in(record: object, default: int) -> int:
    seed = record.get("seed") if isinstance(record, dict) else None
    return seed if type(seed) is int else default


def _seats_in(record: dict[str, Any], players: int) -> list[str]:
    """Other programs may use the key for something else, so what does not fit is passed over."""
    seats = record.get("seats")
    if isinstance(seats, list) and len(seats) == players:
        with suppress(TinkertableError):
            return [read_seat(str(seat)) for seat in seats]
    return []


@contextmanager
def errors_with_path(path: Path) -> Iterator[None]:
    try:
        yield
    except TinkertableError as error:
        raise RecordError("bad_file", "{path}: {reason}", path=path, reason=error) from error
