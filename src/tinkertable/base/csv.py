"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

# Apostrophes before a formula are escaped too, so that escaping can be undone.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def escape_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape_formula(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def escaped_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, lineterminator="\n")
    writer.writerow({column: escape_formula(column) for column in columns})
    writer.writerows({key: escape_formula(cell) for key, cell in row.items()} for row in rows)
    return out.getvalue()


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """Write a report, which is never read back. Excel needs the BOM to read UTF-8."""
    marked = ({key: _mark_as_text(key, cell) for key, cell in row.items()} for row in rows)
    return "\ufeff" + escaped_csv(columns, marked)


def _mark_as_text(column: str, cell: object) -> object:
    """Keep a spreadsheet from making a number or a date of a name such as 1-2."""
    numeric = column in ("id", "name") and isinstance(cell, str) and cell[:1].isdigit()
    return f"'{cell}" if numeric else cell
