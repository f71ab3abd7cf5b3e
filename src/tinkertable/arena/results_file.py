"""The results file: a line of JSON for the run's settings, then one for each game as it ends."""

import io
import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from filelock import lock_descriptor

from tinkertable.arena.outcomes import Outcome, read_outcome
from tinkertable.arena.schedule import Schedule
from tinkertable.base.errors import OptionError, RecordError, quoted
from tinkertable.core.record_files import MAX_RECORD_BYTES
from tinkertable.core.records import plain_format
from tinkertable.core.registry import find_variant

FORMAT = 1

Header = dict[str, Any]

_PREFIX = b'{"arena": '
_SYNC_SECONDS = 5
_KEYS = ("game", "players", "options", "bots", "seed")


class ResultsFile:
    """Holds the file for one run. With no path, it is kept in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._synced = time.monotonic()
        with self._writing():
            if path and path.exists() and not path.is_file():
                raise _not_results(path)
            self._file: IO[bytes] = path.open("a+b") if path else io.BytesIO()
            # Windows lets nobody else read a locked file, so there the lock is on one beside it.
            beside = Path(f"{path.resolve()}.lock") if path and os.name == "nt" else None
            self._locked = beside.open("ab") if beside else self._file
        try:
            with suppress(OSError):  # Some network disks have no locks.
                if path and not lock_descriptor(self._locked.fileno(), blocking=False):
                    raise OptionError("results_in_use", "Another run is writing {path}.", path=path)
            self._file.seek(0)
            self.header = _read_header(self._file, path)
        except BaseException:
            self.close()
            raise

    def resume(self, header: Header, schedule: Schedule) -> dict[int, Outcome]:
        """Give the games that this same run has already played, by number."""
        header = json.loads(json.dumps({"arena": FORMAT, **header}))
        if self.header is None:
            self._truncate(0)
            self.header = header
            self.append(json.dumps(header).encode() + b"\n")
            return {}
        _require_same(self.header, header, self.path)
        outcomes: dict[int, Outcome] = {}
        end = self._file.tell()
        for at, line in enumerate(self._file, 2):
            try:
                if line.strip():
                    outcome = read_outcome(json.loads(line), schedule.players)
                    if outcome.bots != schedule.seats(outcome.number - 1):
                        raise ValueError(outcome)
                    outcomes.setdefault(outcome.number, outcome)
            except (KeyError, TypeError, ValueError, RecursionError):
                if line.endswith(b"\n"):
                    raise _damaged(self.path, at) from None
                break  # The run was stopped in the middle of this last line.
            end += len(line)
        self._truncate(end)
        return outcomes

    def append(self, lines: bytes) -> None:
        with self._writing():
            self._file.write(lines)
            self._file.flush()
            if self.path and time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def record(self, number: int) -> dict[str, Any]:
        if self.path:
            return read_game_record(self.path, number)
        assert isinstance(self._file, io.BytesIO)
        return _find_record(io.BytesIO(self._file.getvalue()), None, number)

    def close(self) -> None:
        if self.path:
            with suppress(OSError), self._locked:  # What could not be written has been reported.
                self._file.close()

    def _truncate(self, end: int) -> None:
        """Drop what follows, and be ready to write at the start of a line."""
        with self._writing():
            self._file.seek(max(end - 1, 0))
            is_open_line = end > 0 and self._file.read(1) != b"\n"
            if self._file.seek(0, os.SEEK_END) > end:
                self._file.truncate(end)
            self._file.seek(end)
        if is_open_line:
            self.append(b"\n")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RecordError(
                "cannot_write", "Cannot write {path}: {why}.", path=self.path, why=error.strerror
            ) from error


def read_game_record(path: Path, number: int) -> dict[str, Any]:
    """Give one game's record, even from a run that is still going."""
    try:
        with path.open("rb") as file:
            return _find_record(file, path, number)
    except OSError as error:
        raise RecordError(
            "cannot_read", "Cannot read {path}: {why}.", path=path, why=error.strerror
        ) from error


def _find_record(file: IO[bytes], path: Path | None, number: int) -> dict[str, Any]:
    header = _read_header(file, path) or {}
    for text in file:
        with suppress(IndexError, KeyError, TypeError, ValueError, RecursionError):
            if (line := json.loads(text))["number"] == number:
                played = {key: header[key] for key in ("game", "players", "options")}
                return {
                    "format": plain_format(find_variant(*played.values())),
                    **played,
                    "bots": [header["bots"][bot] for bot in line["bots"]],
                    "forfeit": line["forfeit"],
                    "events": line["events"],
                }
    raise OptionError("no_such_game", "The results have no game {value}.", value=quoted(number))


def _read_header(file: IO[bytes], path: Path | None) -> Header | None:
    """Give None for a file that is empty, or that was stopped in the middle of its first line."""
    line = file.readline(MAX_RECORD_BYTES)
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        if _PREFIX.startswith(line[: len(_PREFIX)]) and b"\n" not in line:
            return None
        raise _not_results(path) from None
    if not isinstance(header, dict) or type(header.get("arena")) is not int:
        raise _not_results(path)
    if header["arena"] > FORMAT:
        raise RecordError(
            "newer_results", "{path} has a newer format. Upgrade Tinkertable to open it.", path=path
        )
    if any(key not in header for key in _KEYS):
        raise _not_results(path)
    return header


def _require_same(old: Header, new: Header, path: Path | None) -> None:
    for key, value in new.items():
        if (was := old.get(key)) == value:
            continue
        if isinstance(was, Mapping) and isinstance(value, Mapping):
            name = next(
                name for name in {**value, **was} if was.get(name, ...) != value.get(name, ...)
            )
            if key == "code":
                raise _other_run(path, f"the code of {name} has changed")
            key, was, value = name, was.get(name), value.get(name)
        raise _other_run(path, f"it has {key} {quoted(was)}, not {quoted(value)}")


def _other_run(path: Path | None, difference: str) -> OptionError:
    return OptionError(
        "other_run",
        "{path} holds another run: {difference}. Use another file, or the same settings.",
        path=path,
        difference=difference,
    )


def _not_results(path: Path | None) -> RecordError:
    return RecordError(
        "not_results", "{path} is not an arena's results file, so it stays as it is.", path=path
    )


def _damaged(path: Path | None, line: int) -> RecordError:
    return RecordError(
        "damaged_results",
        "{path}, line {line}, is damaged. Delete that line, and its game is played again.",
        path=path,
        line=line,
    )
