"""Says which of a workbook's sheets make up the set."""

import re
from collections.abc import Iterable, Sequence

from tinkertable.base.text import plain
from tinkertable.games.gizmos.cards.cells import read_level
from tinkertable.games.gizmos.cards.places import Place, card_set_error
from tinkertable.games.gizmos.cards.reading.sheets import Sheet
from tinkertable.games.gizmos.cards.reading.tables import Table, level_named, looks_like_a_card

_SET_ASIDE = re.compile(
    r"\b(old|older|previous|backup|archive|copy|draft|idea|cut|removed|rejected|retired|unused"
    r"|scrap|scratch|example|template|note)s?\b"
)
_MORE_CARDS = re.compile(r"card|gizmo|inventor|level")
_EXPANSION = re.compile(r"expansion|promo")
_EXPORTED_GUIDE = "Guide"


def choose_sheets(found: Sequence[tuple[Sheet, list[Table]]]) -> tuple[list[Table], list[str]]:
    """Give the set's tables, and the titles of the sheets that are no part of it."""
    main, *others = sorted((tables for _, tables in found if tables), key=_rank)
    chosen, stands_alone = list(main), None in _levels(main) and len(_levels(main)) > 1
    for tables in others:
        if _belongs(tables, chosen, stands_alone):
            chosen += tables
    for sheet, tables in found:
        if not tables and (row := _first_lost_card(sheet, _levels(chosen), stands_alone)):
            message = (
                "row {row}: this sheet seems to hold cards, but has no header with id, level and "
                'colour. Give it one, or put "notes" in its title.'
            )
            raise card_set_error([Place(row, sheet.title).error("sheet_without_header", message)])
    used = {_EXPORTED_GUIDE, *(table.sheet.title for table in chosen)}
    return chosen, [sheet.title for sheet, _ in found if sheet.rows and sheet.title not in used]


def _levels(tables: Iterable[Table]) -> set[int | None]:
    return {level for table in tables for level in table.levels}


def _title(sheet: Sheet) -> str:
    return plain(sheet.title).replace("_", " ")


def _is_set_aside(sheet: Sheet) -> bool:
    title = _title(sheet)
    return sheet.hidden or bool(_SET_ASIDE.search(title) and not _EXPANSION.search(title))


def _rank(tables: Sequence[Table]) -> tuple[bool, ...]:
    sheet = tables[0].sheet
    whole = any({"id", "colour"} <= set(table.columns) for table in tables)
    return sheet.hidden, _title(sheet) != "cards", not whole, _is_set_aside(sheet)


def _belongs(tables: Sequence[Table], chosen: Sequence[Table], stands_alone: bool) -> bool:
    """Tell more of the set from an older version of it, an index, or cards that were set aside.

    If the main sheet `stands_alone` as a set, another needs a new level or a telling title.
    """
    sheet = tables[0].sheet
    if _levels(tables) - _levels(chosen):
        return not sheet.hidden and (not _is_set_aside(sheet) or bool(level_named(sheet.title)))
    for key in ("id", "name"):
        own, known = (
            {text for table in each for text in table.cells_in(key)} for each in (tables, chosen)
        )
        if 2 * len(own & known) > len(own):
            return False
    says_so = _MORE_CARDS.search(_title(sheet)) or _EXPANSION.search(_title(sheet))
    return bool(_levels(tables) and not _is_set_aside(sheet) and (says_so or not stands_alone))


def _first_lost_card(sheet: Sheet, levels: set[int | None], stands_alone: bool) -> int | None:
    """Find a row that may be a card of the set, on a sheet that has no header."""
    named = level_named(sheet.title)
    is_missed = bool(named) and read_level(named) not in levels
    for number, cells in () if _is_set_aside(sheet) else sheet.rows:
        filled = [str(cell) for cell in cells if cell]
        if (is_missed and filled[1:]) or (
            not stands_alone and filled[3:] and looks_like_a_card(filled)
        ):
            return number
    return None
