"""Taking a seat, moving it to another device, leaving it and coming back."""

from collections.abc import Callable
from dataclasses import replace

from tinkertable.web.errors import RequestError, bad_token, no_player
from tinkertable.web.model.proposals import arrive
from tinkertable.web.model.seating import clean_name, remember, was_remembered
from tinkertable.web.model.table import Table


def once(table: Table, request: str | None, step: Callable[[Table], Table]) -> Table:
    """Take a step, unless the request with this digest has changed the table already."""
    if request is not None and was_remembered(table.seating.requests, request):
        return table
    changed = step(table)
    if request is None or changed is table:
        return changed
    requests = remember(changed.seating.requests, request)
    return changed.with_seating(replace(changed.seating, requests=requests))


def claim(
    table: Table, invite: str, wanted: int | None, name: str, token: str, player: str | None = None
) -> Table:
    """Seat a token. One that has been seated before never gets a second seat."""
    if table.seating.seat_of(token) is not None:
        return table
    if was_remembered(table.seating.ended, token):
        raise bad_token()
    if not table.seating.admits(invite, table.now.wall):
        raise RequestError("bad_invite", "This invite is not this table's, or has been used.")
    at = table.seating.seat_for_invite(invite, wanted, player)
    if table.seating.rated and player is None:
        raise no_player()
    if table.seating.rated and player and table.seating.seats_of(player):
        raise RequestError("one_seat_each", "In a rated game a player has only one seat.")
    return give_seat(table, at, name, token, player)


def give_seat(table: Table, at: int, name: str, token: str, player: str | None) -> Table:
    seating, seat = table.seating, table.seating.seats[at]
    if seat.token is not None:
        table = table.with_seating(replace(seating, ended=remember(seating.ended, seat.token)))
    name = clean_name(name) or ("" if seat.challenged not in (None, player) else seat.name)
    table = table.with_seat(at, name=name, token=token, link=None, player=player, challenged=None)
    table = _seat_person(table, at).with_notice("seat_moved" if seat.token else "joined", at, at)
    return arrive(table, [at]) if seat.can_answer else table.lapse_proposal()


def rename(table: Table, at: int, name: str) -> Table:
    if (name := clean_name(name)) == table.seating.seats[at].name:
        return table
    return table.with_seat(at, name=name).with_notice("renamed", at, at)


def issue_link(table: Table, at: int, link: str, by: int | None) -> Table:
    if table.seating.seats[at].token is not None:
        table.seating.require_unrated()
    table = table.with_seat(at, link=link, link_made=table.now.wall)
    return table.with_notice("link_issued", at, by)


def leave(table: Table, at: int, bot: str) -> Table:
    if table.seating.seats[at].bot is not None:
        return table
    table.require_playing()
    table.seating.require_unrated()
    proposal = table.seating.proposal
    if proposal is not None and proposal.kind == "hints" and at in proposal.waiting:
        table = table.with_seat(at, refuses_hints=True)  # Or leaving would grant what was asked.
    table = table.with_seat(at, bot=bot, left_after=table.summary.moves)
    return table.with_notice("left", at, at).lapse_proposal()


def return_to_seat(table: Table, at: int) -> Table:
    if table.seating.seats[at].bot is None:
        return table
    table.require_in_game(at)
    return _seat_person(table, at).with_notice("returned", at, at).lapse_proposal()


def _seat_person(table: Table, at: int) -> Table:
    if table.seating.has_dropped_out(at):
        return table
    seat, moves = table.seating.seats[at], table.summary.moves
    played = (seat.left_after, moves) if seat.bot is not None and seat.left_after < moves else ()
    return table.with_seat(
        at,
        bot=None,
        replaced=False,
        left_after=0,
        since=table.now.wall,
        stand_in=seat.stand_in + played,
    )
