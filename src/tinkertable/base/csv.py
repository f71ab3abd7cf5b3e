"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence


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
