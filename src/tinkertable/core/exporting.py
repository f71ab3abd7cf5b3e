"""Results on their way out: CSV that is safe to open, and files that are safe to replace."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tinkertable.core.errors import OptionError


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _kept_as_text(key, cell) for key, cell in row.items()} for row in rows)
    return "\ufeff" + out.getvalue()  # Excel needs the mark to read UTF-8.


def _kept_as_text(column: str, cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula or a number."""
    if not isinstance(cell, str) or not cell:
        return cell
    risky = cell[0] in "=+-@'\t\r" or (column in ("id", "name") and cell[0].isdigit())
    return "'" + cell if risky else cell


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
