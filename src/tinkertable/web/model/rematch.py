"""Who sits where in a rematch, and how its seats follow those of the table before it."""

from collections.abc import Collection
from dataclasses import replace

from tinkertable.web.model import seat_actions
from tinkertable.web.model.seating import Seat, Seating, was_remembered
from tinkertable.web.model.table import Table


def seating_after(table: Table, present: Collection[int]) -> Seating:
    """Seat the same players, with nothing agreed yet. Whoever began now goes last."""
    old = table.seating
    # A bot that only played on for someone who had dropped out has no place in the next game.
    here = {*present, *(each.seat for each in old.dropouts)}
    seats = [_seat_again(seat, at in here) for at, seat in enumerate(old.seats)]
    seats = [Seat(True, seat.place) if _is_deleted(old, seat) else seat for seat in seats]
    return Seating(
        (*seats[1:], seats[0]),
        old.invite,
        old.owner,
        ended=old.ended,
        follows=table.summary.id,
        pace=old.pace,
        rated=old.rated,
        owning_player=old.owning_player,
    )


def announce(table: Table, rematch: str, by: int | None) -> Table:
    table = table.with_seating(replace(table.seating, rematch=rematch))
    return table.with_notice("rematch", by or 0, by)


def withdraw(table: Table, rematch: str) -> Table:
    """Offer a rematch no longer, as it has been deleted."""
    if table.seating.rematch != rematch:
        return table
    table = table.with_seating(replace(table.seating, rematch=None))
    return table.with_notice("rematch_deleted", 0, None)


def follow(table: Table, earlier: Seating) -> Table:
    """Give each seat to whoever has since taken it at the earlier table.

    A seat that was claimed or moved at the rematch itself stays where it is.
    """
    by_place = {seat.place: seat for seat in earlier.seats}
    for at, seat in enumerate(table.seating.seats):
        if _is_deleted(earlier, by_place[seat.place]):
            continue
        token, player = by_place[seat.place].token, by_place[seat.place].player
        behind = seat.token is None or was_remembered(earlier.ended, seat.token)
        if token is not None and behind and table.seating.seat_of(token) is None:
            name = "" if seat.token else by_place[seat.place].name
            table = seat_actions.give_seat(table, at, name, token, player)
        elif token == seat.token and seat.player is None and player is not None:
            table = table.with_seat(at, player=player)
    return table


def join(table: Table, token: str | None) -> Table:
    """Whoever asks for the rematch is there, and needs no stand-in."""
    at = None if token is None else table.seating.seat_of(token)
    if at is None or table.summary.over or not table.seating.seats[at].replaced:
        return table
    return seat_actions.return_to_seat(table, at)


def _is_deleted(seating: Seating, seat: Seat) -> bool:
    """Only the seat of a deleted player keeps a token that has ended."""
    return seat.token is not None and was_remembered(seating.ended, seat.token)


def _seat_again(seat: Seat, present: bool) -> Seat:
    bot = None if present and seat.person else seat.bot
    # Someone who left the last game has not left this one, and so keeps their say in it.
    replaced = seat.person and bot is not None
    name = "" if seat.challenged else seat.name
    again = Seat(seat.person, seat.place, bot, name, seat.token, replaced=replaced)
    return replace(again, player=seat.player, mutes=seat.mutes)
