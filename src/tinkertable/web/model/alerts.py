"""Who is to be alerted by a change of a table, and which earlier alerts it makes pointless."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tinkertable.web.model.table import TableSummary

AlertKind = Literal["turn", "hurry", "challenge", "rematch", "result"]


class Alert(NamedTuple):
    player: str
    seat: int
    kind: AlertKind
    after: float = 0  # the uptime before which it is not to be sent


def alerts_for(old: TableSummary, new: TableSummary) -> Iterator[Alert]:
    seating, (seat, player) = new.seating, _mover(new)
    if player and _turn(new) != _turn(old):
        # Bots answer at once, so whoever has no other opponent knows that it is their turn.
        company = any(each.token and each.player != player for each in seating.seats)
        if company and _mover(old) != (seat, player):
            yield Alert(player, seat, "turn")
        if seating.pace and new.deadline and (new.left_to_mover or 0) > seating.pace.warning:
            yield Alert(player, seat, "hurry", new.deadline - seating.pace.warning)
    if seating is old.seating and new.over == old.over:
        return
    for at, (before, after) in enumerate(zip(old.seating.seats, seating.seats, strict=True)):
        if after.challenged and after.challenged != before.challenged:
            yield Alert(after.challenged, at, "challenge")
        if not after.player or seating.seats_of(after.player)[0] != at:
            continue
        if (new.over and not old.over) or (new.timed_out(at) and not old.timed_out(at)):
            yield Alert(after.player, at, "result")
        if seating.rematch not in (None, old.seating.rematch) and seating.notices[-1].by != at:
            yield Alert(after.player, at, "rematch")


def outdated(old: TableSummary, new: TableSummary) -> Iterator[tuple[int, AlertKind]]:
    """Give the seat and the kind of each alert that must no longer be sent."""
    seat, player = _mover(old)
    if player and _turn(new) != _turn(old):
        yield from ((seat, "turn"), (seat, "hurry"))
    for at, before in enumerate(old.seating.seats):
        if before.challenged and (new.over or new.seating.seats[at].challenged is None):
            yield at, "challenge"


def _mover(table: TableSummary) -> tuple[int, str | None]:
    if table.to_move is None or table.bot_to_move:
        return -1, None
    return table.to_move, table.seating.seats[table.to_move].player


def _turn(table: TableSummary) -> tuple[object, ...]:
    return table.number, _mover(table)
