"""Card sets in files: CSV, TSV, xlsx, xls and ods."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tinkertable.base.errors import CardSetError, FileWarning, TinkertableError, quoted
from tinkertable.games.gizmos.cards import pictures
from tinkertable.games.gizmos.cards.cardset import BUILT_IN, NEWEST, CardSet, find_set, read_rows
from tinkertable.games.gizmos.cards.columns import BASIC_COLUMNS, clean_rows, playable_rows
from tinkertable.games.gizmos.cards.lint import too_few_inventors
from tinkertable.games.gizmos.cards.model import MAX_CELL_LENGTH
from tinkertable.games.gizmos.cards.places import Place, card_set_error, in_order
from tinkertable.games.gizmos.cards.reading.rows import CardRow, Found, read_table
from tinkertable.games.gizmos.cards.reading.sheets import Sheet
from tinkertable.games.gizmos.cards.reading.tables import choose_sheets, find_tables
from tinkertable.games.gizmos.cards.reading.text import read_text

MAX_TEXT_BYTES = 10_000_000  # which is room for a picture on every card
MAX_FILE_BYTES = 50_000_000  # of a workbook, with whatever pictures it has

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAX_NAMED = 6


@dataclass(frozen=True)
class CardFile:
    card_set: CardSet
    notes: tuple[TinkertableError, ...] = ()  # on what was guessed or passed over in reading
    sources: tuple[CardRow, ...] = ()  # the rows as they were typed

    @property
    def rows(self) -> list[dict[str, str]]:
        """In clean form, for a game."""
        return playable_rows(self.card_set.cards)

    @property
    def tidy_rows(self) -> list[dict[str, str]]:
        """In clean form, with all else that the designer keeps beside each card."""
        kept = {
            row.place: {name: row.cells[name] for name in ("flavour", "art") if row.cells[name]}
            | row.own
            for row in self.sources
        }
        rows = zip(clean_rows(self.card_set.cards), self.card_set.places, strict=True)
        return [row | kept.get(place, {}) for row, place in rows]

    def warn(self) -> "CardFile":
        for note in self.notes:
            warnings.warn(str(note), FileWarning, stacklevel=3)
        return self


def load_cards(path: str | os.PathLike[str]) -> list[dict[str, str]]:
    """Read a card file, and give its rows in clean form, for the option `cards`.

    Whatever is passed over in it is named in a warning.
    """
    return open_file(Path(path)).warn().rows


def open_named(name: str) -> CardFile:
    """Open what someone typed at a command line: a built-in set's name, or else a file's."""
    if is_built_in(name) or not (Path(name).suffix or os.path.lexists(name)):
        return CardFile(find_set(name))
    return open_file(Path(os.path.expanduser(name)))  # noqa: PTH111  (Path's own can raise.)


def is_built_in(name: str) -> bool:
    return name.strip().lower() in (*NEWEST, *BUILT_IN)


def open_file(path: Path) -> CardFile:
    return parse_file(_read_bytes(path, MAX_FILE_BYTES), path.parent)


def _read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise CardSetError(
            "cannot_open", "Cannot read {path}: {why}.", path=path, why=error.strerror
        ) from error


def parse_file(data: bytes, folder: Path | None = None) -> CardFile:
    """Only a file that has a `folder`, as no upload does, can name pictures in it."""
    sheets, notes = _read_sheets(data)
    by_sheet = [tables for sheet in sheets if (tables := find_tables(sheet))]
    if not by_sheet:
        raise CardSetError(
            "no_header",
            "No table of cards was found. It needs a header row: {columns}.",
            columns=", ".join(BASIC_COLUMNS),
        )
    tables, left_out = choose_sheets(by_sheet)
    titles, found = list(dict.fromkeys(table.sheet.title for table in tables)), Found()
    for table in tables:
        read_table(table, table.sheet.title if len(titles) > 1 else None, found)
    if found.problems and not found.rows:
        raise card_set_error(in_order(found.problems))
    rows = [row.cells | _decoration(row, folder, notes) for row in found.rows]
    card_set = read_rows(rows, [row.place for row in found.rows], found.problems)
    if problem := too_few_inventors(card_set.cards):
        raise card_set_error([problem])
    notes += _notes(found, card_set, titles, left_out)
    return CardFile(
        card_set, tuple({each.code: each for each in notes[::-1]}.values())[::-1], tuple(found.rows)
    )


def _read_sheets(data: bytes) -> tuple[list[Sheet], list[TinkertableError]]:
    is_workbook = data.startswith(_WORKBOOKS)
    if len(data) > (most := MAX_FILE_BYTES if is_workbook else MAX_TEXT_BYTES):
        raise CardSetError(
            "card_file_too_large",
            "A card file of this kind may be at most {megabytes} MB.",
            megabytes=most // 1_000_000,
        )
    if not is_workbook:
        return read_text(data)
    from tinkertable.games.gizmos.cards.reading.workbook import read_workbook  # slow to import

    return read_workbook(data)


def _decoration(row: CardRow, folder: Path | None, notes: list[TinkertableError]) -> dict[str, str]:
    """Give a row's flavour and art. These change no play, so a flaw in them is only a note."""
    flavour, art = row.cells["flavour"], row.cells["art"]
    if len(flavour) > MAX_CELL_LENGTH:
        flavour = flavour[: MAX_CELL_LENGTH - 1] + "…"
        message = "row {row}: flavour is cut to {most} characters, as is any other so long."
        notes.append(row.place.error("flavour_cut", message, most=MAX_CELL_LENGTH))
    try:
        art = art and (pictures.read_art(art) or _picture_in(folder, art))
    except CardSetError as cause:
        message = "row {row}: art is passed over, as is any other that cannot be read. {reason}"
        notes.append(row.place.error("ignored_art", message, reason=cause))
        art = ""
    return {"flavour": flavour, "art": art}


def _picture_in(folder: Path | None, name: str) -> str:
    path = folder and "\x00" not in name and (folder / name.replace("\\", "/")).resolve()
    if not (folder and path and path.is_relative_to(folder.resolve()) and os.path.isfile(path)):  # noqa: PTH113
        raise CardSetError(
            "no_such_picture",
            "{value} is no picture in the card file's folder.",
            value=quoted(name),
        )
    return pictures.shrink(_read_bytes(path, pictures.MAX_PICTURE_BYTES))


def _notes(
    found: Found, card_set: CardSet, read: Sequence[str], left_out: Sequence[str]
) -> Iterator[TinkertableError]:
    uncopied = {row.place for row in found.rows} - set(card_set.places)
    columns = dict.fromkeys(heading for row in found.rows for heading in row.own)
    lists = {
        ("several_sheets", "Cards were read from these sheets"): map(
            quoted, read if read[1:] else ()
        ),
        ("ignored_sheets", "Sheets passed over, as old, hidden or set aside"): map(
            quoted, left_out
        ),
        ("ignored_columns", "Columns passed over"): map(quoted, columns),
        ("ignored_rows", "Rows passed over, as no cards"): _row_names(found.ignored_rows),
        ("no_copies", "Rows left out, with 0 copies"): _row_names(uncopied),
    }
    for (code, words), each in lists.items():
        if names := list(each):
            shown = (
                names if len(names) <= _MAX_NAMED else [*names[: _MAX_NAMED - 1], "…", names[-1]]
            )
            yield CardSetError(code, words + ": {names}.", names=", ".join(shown))


def _row_names(places: Iterable[Place]) -> list[str]:
    return [
        f"{each.row} ({each.sheet})" if each.sheet else str(each.row)
        for each in sorted(set(places))
    ]
