"""Taking a seat, moving it to another device, leaving it and coming back."""

from tinkertable.web.model.proposals import stop_waiting_for
from tinkertable.web.model.seating import clean_name
from tinkertable.web.model.table import Table


def claim(table: Table, invite: str, wanted: int | None, name: str, token: str) -> Table:
    at = table.seating.seat_for_invite(invite, wanted)
    seat = table.seating.seats[at]
    table = table.with_seat(at, name=clean_name(name) or seat.name, token=token, link=None)
    return _back_from_bot(table, at).with_notice("seat_moved" if seat.token else "joined", at, at)


def issue_link(table: Table, at: int, link: str, by: int | None) -> Table:
    return table.with_seat(at, link=link).with_notice("link_issued", at, by)


def leave(table: Table, at: int, bot: str) -> Table:
    table.require_playing()
    if table.seating.seats[at].bot is not None:
        return table
    if (proposal := table.seating.proposal) and at in (proposal.by, proposal.seat):
        table = table.with_proposal(None)
    table = table.with_seat(at, bot=bot, left_after=table.summary.moves)
    return stop_waiting_for(table.with_notice("left", at, at), {at})


def return_to_seat(table: Table, at: int) -> Table:
    if table.seating.seats[at].bot is None:
        return table
    return _back_from_bot(table, at).with_notice("returned", at, at)


def _back_from_bot(table: Table, at: int) -> Table:
    """Whatever was being agreed without this person has to be asked again."""
    seating, proposal = table.seating, table.seating.proposal
    if seating.seats[at].bot is not None or (proposal is not None and proposal.seat == at):
        table = table.with_proposal(None)
    return table.with_seat(at, bot=None, replaced=False, left_after=0)
