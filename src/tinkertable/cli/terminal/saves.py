"""Saved games: records that also say who sat where, and the seed of the luck to come."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tinkertable.base.errors import RecordError, TinkertableError
from tinkertable.base.files import data_root
from tinkertable.cli.terminal.seats import display_names, read_seat
from tinkertable.core.game import Game, seat_names
from tinkertable.core.record_files import load_record, save_record


@dataclass
class SavedGame:
    game: Game
    seats: list[str]  # none, if the record does not say
    seed: int
    path: Path | None = None  # of the automatic save; a user's own file is never written unasked

    def names(self) -> list[str]:
        return display_names(self.seats) if self.seats else seat_names(self.game.players)

    def save_as(self, path: Path) -> None:
        extras = {"seats": self.seats, "seed": self.seed, "over": self.game.is_over}
        save_record(path, extras | self.game.record())

    def autosave(self) -> None:
        """Save to this game's own file, so that starting another game never loses it."""
        if self.path is None:
            stamp = time.strftime("%Y%m%d-%H%M%S")
            self.path = _folder() / f"{self.game.name}-{stamp}-{secrets.token_hex(2)}.json"
        with suppress(OSError):  # Saving then fails too, and says why.
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self.save_as(self.path)


def random_seed() -> int:
    return secrets.randbits(53)  # More would not survive other programs' JSON.


def open_game(path: Path, default_seed: int | None = None) -> SavedGame:
    with _errors_with_path(path):
        record = load_record(path)
        extras = record if isinstance(record, dict) else {}
        seed = extras.get("seed")
        if type(seed) is not int:
            seed = random_seed() if default_seed is None else default_seed
        game = Game.from_record(record, seed)
    own = path if path.absolute().parent == _folder().absolute() else None
    return SavedGame(game, _read_seats(extras, game.players), seed, own)


def last_played() -> SavedGame:
    for path in _newest_first():
        return open_game(path)
    raise RecordError("nothing_played", "No game has been played here. Name a record's file.")


def last_unfinished() -> SavedGame:
    for path in _newest_first():
        with _errors_with_path(path):
            record = load_record(path)
        if not (isinstance(record, dict) and record.get("over")):
            return open_game(path)
    raise RecordError("nothing_to_resume", 'No game is unfinished. Start one with "play".')


def _newest_first() -> list[Path]:
    return sorted(_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)


def _folder() -> Path:
    return data_root() / "games"


def _read_seats(extras: dict[str, Any], players: int) -> list[str]:
    """Other programs may use the key for something else, so what does not fit is passed over."""
    seats = extras.get("seats")
    if isinstance(seats, list) and len(seats) == players:
        with suppress(TinkertableError):
            return [read_seat(str(seat)) for seat in seats]
    return []


@contextmanager
def _errors_with_path(path: Path) -> Iterator[None]:
    try:
        yield
    except TinkertableError as error:
        raise RecordError("bad_file", "{path}: {reason}", path=path, reason=error) from error
