"""Where a user's files are kept, and how one is written: whole or not at all."""

import itertools
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from tinkertable.base.errors import OptionError, RecordError


def data_root() -> Path:
    chosen = os.environ.get("TINKERTABLE_DATA_DIR")
    return Path(chosen or platformdirs.user_data_dir("tinkertable", appauthor=False))


def cache_root() -> Path:
    chosen = os.environ.get("TINKERTABLE_CACHE_DIR")
    return Path(chosen or platformdirs.user_cache_dir("tinkertable", appauthor=False))


def require_writable(path: Path) -> None:
    if not os.access(path.parent, os.W_OK) or not path.parent.is_dir():
        raise OptionError("no_such_folder", "Cannot write in the folder {path}.", path=path.parent)


def may_replace(path: Path, beginning: str) -> bool:
    """Say whether the name is free, or is that of a file that is empty or begins as ours do."""
    if not os.path.lexists(path):
        return True
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(len(beginning.encode())) in (beginning.encode(), b"")


def save_text(path: Path, text: str) -> None:
    save_bytes(path, text.encode(errors="backslashreplace"))


def save_with_backup(path: Path, data: bytes) -> Path | None:
    """Save where someone's own work may be. If it is, keep it under a new name, and give that."""
    backup = None
    with suppress(OSError):  # What cannot even be looked at is reported on saving.
        if path.is_file() and (old := path.read_bytes()) not in (data, b""):
            names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
            backup = next(name for name in names if not name.exists())
            save_bytes(backup, old)
    save_bytes(path, data)
    return backup


def save_bytes(path: Path, data: bytes) -> None:
    """Write beside the file and then rename, so that a crash leaves the old file or the new."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".tinkertable-{secrets.token_hex(6)}.tmp"
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_bytes(data)
            return
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise RecordError(
            "cannot_write", "Cannot write {path}: {why}.", path=path, why=error.strerror
        ) from error
    finally:
        with suppress(OSError):
            temporary.unlink()
