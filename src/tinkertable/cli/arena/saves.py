"""Results files for runs that name none, so that any run can be resumed and its games seen."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tinkertable.base.errors import OptionError
from tinkertable.base.files import data_root

MAX_SAVED_RUNS = 20


@contextmanager
def results_file(chosen: Path | None) -> Iterator[Path]:
    path = chosen or _folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.jsonl"
    if not chosen:
        with suppress(OSError):  # Writing then fails too, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield path
    finally:
        with suppress(OSError):
            for old in _newest_first()[MAX_SAVED_RUNS:]:
                old.unlink()


def latest() -> Path:
    if runs := _newest_first():
        return runs[0]
    raise OptionError("no_run", "No run has been kept. Name its file with --results.")


def _newest_first() -> list[Path]:
    runs = _folder().glob("[0-9]" * 8 + "-" + "[0-9]" * 6 + "-????.jsonl")
    return sorted(runs, key=lambda path: -path.stat().st_mtime_ns)


def _folder() -> Path:
    return data_root() / "arena"
