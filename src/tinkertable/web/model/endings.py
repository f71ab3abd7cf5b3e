"""The endings that the rules do not bring: resigning, aborting, and running out of time."""

from dataclasses import replace

from tinkertable.core.results import ABORTED, Dropout, DropoutReason, result_of
from tinkertable.web.errors import RequestError
from tinkertable.web.model.seating import DEFAULT_SUBSTITUTE
from tinkertable.web.model.table import Table


def resign(table: Table, at: int) -> Table:
    if any((each.seat, each.reason) == (at, "resigned") for each in table.seating.dropouts):
        return table
    table.require_playing()
    table.require_in_game(at)
    return _drop_out(table, at, "resigned")


def abort(table: Table, by: int) -> Table:
    if table.summary.result == ABORTED:
        return table
    table.require_playing()
    table.require_in_game(by)
    if table.everyone_has_moved:
        raise RequestError("too_late_to_abort", "Everyone has moved. You can still resign.")
    return table.with_notice("aborted", by, by).ended(ABORTED, by)


def pass_deadline(table: Table) -> Table:
    """Take the person to move out of the game, if their time is up."""
    deadline = table.summary.deadline
    if deadline is None or table.now.uptime < deadline:
        return table
    return _drop_out(table, table.require_playing(), "timeout")


def bot_move(table: Table, move: str, seconds: float) -> Table:
    """Make the move over which a bot took so long, unless that was more than it had."""
    left = table.summary.left_to_mover
    if left is not None and seconds > left:
        return _drop_out(table.charged(seconds), table.require_playing(), "timeout")
    return table.with_move(move, seconds)


def _drop_out(table: Table, at: int, reason: DropoutReason) -> Table:
    moves, table = table.summary.moves, table.lapse_proposal()
    dropouts = (*table.seating.dropouts, Dropout(at, reason, moves))
    result = result_of(table.logged.game, dropouts)
    if result or at == table.summary.to_move:
        table = table.charged()
    table = table.with_seating(replace(table.seating, dropouts=dropouts))
    table = table.with_notice(reason, at, at)
    if result:
        return table.ended(result, at)
    if table.seating.seats[at].bot is not None:
        return table
    return table.with_seat(at, bot=DEFAULT_SUBSTITUTE, left_after=moves)
