"""Taking a seat, moving it to another device, leaving it and coming back."""

from dataclasses import replace

from tinkertable.web.model.proposals import settled
from tinkertable.web.model.seating import clean_name
from tinkertable.web.model.table import Table


def claim(table: Table, invite: str, wanted: int | None, name: str, token: str) -> Table:
    at = table.seating.invited_to(invite, wanted)
    seat = table.seating.seats[at]
    seating = table.seating.with_seat(
        at, name=clean_name(name) or seat.name, token=token, link=None
    )
    table = _back_from_bot(table.seated(seating), at)
    return table.noting("joined" if seat.token is None else "seat_moved", at, at)


def issue_link(table: Table, at: int, link: str, by: int | None) -> Table:
    return table.seated(table.seating.with_seat(at, link=link)).noting("link_issued", at, by)


def leave(table: Table, at: int, bot: str) -> Table:
    table.require_playing()
    if table.seating.seats[at].bot is not None:
        return table
    seating = table.seating.with_seat(at, bot=bot, left_after=table.cover.moves)
    if seating.proposal is not None and at in (seating.proposal.by, seating.proposal.seat):
        seating = replace(seating, proposal=None)
    return settled(table.seated(seating).noting("left", at, at), without={at})


def come_back(table: Table, at: int) -> Table:
    if table.seating.seats[at].bot is None:
        return table
    return _back_from_bot(table, at).noting("returned", at, at)


def _back_from_bot(table: Table, at: int) -> Table:
    """Whatever was being agreed without this person has to be asked again."""
    seating, proposal = table.seating, table.seating.proposal
    if seating.seats[at].bot is not None or (proposal is not None and proposal.seat == at):
        seating = replace(seating, proposal=None)
    return table.seated(seating.with_seat(at, bot=None, replaced=False, left_after=0))
