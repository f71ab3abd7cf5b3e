"""How a damaged table is recognised, and what can still be told of it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tinkertable.core.registry import game_name
from tinkertable.core.snapshot import log_of
from tinkertable.web.errors import DamagedTableError
from tinkertable.web.model.seating import Seating
from tinkertable.web.model.table import Table, TableSummary, read_set_up

_OWNING_PLAYER = re.compile(r'"owning_player": ?"([\w-]+)"')
_OWNER = re.compile(r'"owner":"([0-9a-f]{64})"')


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Blame the stored rows for whatever cannot be decoded, validated or replayed within."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise DamagedTableError from error


def check_summary(summary: TableSummary) -> None:
    """Refuse a summary whose parts each read well, but do not fit together."""
    game_name(summary.game)
    seats = len(summary.seating.seats)
    if summary.to_move not in (None, *range(seats)) or len(summary.scores) != seats:
        raise ValueError("The summary does not fit its seats.")
    if summary.clock and len(summary.clock.left) != seats:
        raise ValueError("The clock does not fit the seats.")


def check_replay(table: Table) -> None:
    """Refuse a game that is not the one summarised, or in which chance had to fill a gap."""
    standing = [len(read_set_up(table.history[0])[0])]  # the events of the set-up, and of each move
    for row in table.history[1:]:
        if not 0 <= row.kept < len(standing):
            raise ValueError("A row keeps moves that were not made.")
        standing[row.kept + 1 :] = [len(row.texts)] if row.kind == "move" else []
    game, summary = table.logged.game, table.summary
    stored = sum(standing), summary.moves, summary.to_move
    to_move = None if table.history[-1].kind == "end" else game.to_move
    if stored != (len(log_of(game)), len(table.logged.log), to_move):
        raise ValueError("The events do not lead to the summary.")


def salvaged_summary(row: Mapping[str, Any]) -> TableSummary:
    """Give enough of an unreadable row to list it, and to let its owner delete it."""
    owner = _OWNER.search(str(row["seating"]))
    player = _OWNING_PLAYER.search(str(row["seating"]))
    changed = row["changed"] if isinstance(row["changed"], float) else 0.0
    seating = Seating(
        (), invite="", owner=owner[1] if owner else "", owning_player=player[1] if player else None
    )
    table_id, game = str(row["id"]), str(row["game"])
    return TableSummary(table_id, game, 0, 0, 0, None, (), None, changed, changed, seating, True)
