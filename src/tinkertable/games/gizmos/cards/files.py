"""Card sets in files: CSV, TSV, xlsx, xls and ods."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tinkertable.base.errors import CardSetError, FileWarning, TinkertableError, quoted
from tinkertable.games.gizmos.cards import pictures
from tinkertable.games.gizmos.cards.cardset import (
    BUILT_IN,
    NEWEST,
    CardSet,
    find_set,
    read_rows,
    try_rows,
)
from tinkertable.games.gizmos.cards.columns import (
    BASIC_COLUMNS,
    COLUMNS,
    clean_row,
    clean_rows,
    playable_rows,
    without_unused_columns,
)
from tinkertable.games.gizmos.cards.lint import too_few_inventors
from tinkertable.games.gizmos.cards.model import MAX_CELL_LENGTH, MAX_GIZMOS, MAX_INVENTORS
from tinkertable.games.gizmos.cards.places import Place, card_set_error, in_order
from tinkertable.games.gizmos.cards.reading.choosing import choose_sheets
from tinkertable.games.gizmos.cards.reading.rows import CardRow, Found, read_table
from tinkertable.games.gizmos.cards.reading.sheets import Sheet
from tinkertable.games.gizmos.cards.reading.tables import find_tables
from tinkertable.games.gizmos.cards.reading.text import read_text

MAX_TEXT_BYTES = 10_000_000  # which is room for a picture on every card
MAX_FILE_BYTES = 50_000_000  # of a workbook, with whatever pictures it has

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAX_NAMED = 6
_NO_RULES = ("copies", "flavour", "art")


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
        return tidy(self.sources) if self.sources else clean_rows(self.card_set.cards)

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
    found, notes = _find_rows(data)
    rows = [row.cells | _decoration(row, folder, notes) for row in found.rows]
    card_set = read_rows(rows, [row.place for row in found.rows], found.problems)
    if problem := too_few_inventors(card_set.cards):
        raise card_set_error([problem])
    uncopied = {row.place for row in found.rows} - set(card_set.places)
    notes += _named("no_copies", "Rows left out, with 0 copies", _row_names(uncopied))
    firsts = {note.code: note for note in notes[::-1]}
    return CardFile(card_set, tuple(firsts.values())[::-1], tuple(found.rows))


def parse_draft(data: bytes) -> tuple[list[dict[str, str]], list[TinkertableError]]:
    """Read a file whose cards may yet need mending, though not its layout."""
    found, notes = _find_rows(data)
    if found.problems or not 0 < len(found.rows) <= MAX_GIZMOS + MAX_INVENTORS:
        parse_file(data)  # which raises with the causes
    return tidy(found.rows), notes


def tidy(sources: Sequence[CardRow]) -> list[dict[str, str]]:
    """Write each row in clean form, but for its cells that hold no rules or cannot be read."""
    rows = []
    for _, cells, own in sources:
        read, problems = try_rows([cells | dict.fromkeys(_NO_RULES, "")])
        unread = {str(each.params["column"]) for each in problems if "column" in each.params}
        kept = COLUMNS if "level" in unread else (*_NO_RULES, *unread)
        rows.append(clean_row(read.cards[0]) | {name: cells[name] for name in kept} | own)
    return without_unused_columns(rows)


def _find_rows(data: bytes) -> tuple[Found, list[TinkertableError]]:
    sheets, notes = _read_sheets(data)
    by_sheet = [(sheet, find_tables(sheet)) for sheet in sheets]
    if not any(tables for _, tables in by_sheet):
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
    columns = dict.fromkeys(heading for row in found.rows for heading in row.own)
    several = titles if len(titles) > 1 else []
    notes += _named("several_sheets", "Cards were read from these sheets", map(quoted, several))
    notes += _named("ignored_sheets", "Sheets passed over", map(quoted, left_out))
    notes += _named("ignored_columns", "Columns passed over", map(quoted, columns))
    notes += _named("ignored_rows", "Rows passed over, as no cards", _row_names(found.ignored_rows))
    return found, notes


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


def _named(code: str, words: str, things: Iterable[str]) -> list[TinkertableError]:
    """Make a note that lists some things briefly, if there are any."""
    names = list(things)
    shown = names if len(names) <= _MAX_NAMED else [*names[: _MAX_NAMED - 1], "…", names[-1]]
    return [CardSetError(code, words + ": {names}.", names=", ".join(shown))] if names else []


def _row_names(places: Iterable[Place]) -> list[str]:
    return [
        f"{each.row} ({each.sheet})" if each.sheet else str(each.row)
        for each in sorted(set(places))
    ]
