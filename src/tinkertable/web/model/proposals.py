"""What needs everyone's consent: a take-back, hints, and giving an absent seat to a bot."""

import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from tinkertable.web.errors import RequestError
from tinkertable.web.model.seating import Proposal, ProposalKind
from tinkertable.web.model.table import Table

_WAIT_FACTOR_IF_PRESENT = 10


@dataclass(frozen=True, slots=True)
class Presence:
    present: Collection[int]
    absent_seconds: float


def propose_undo(table: Table, by: int) -> Table:
    _require_can_propose(table, by)
    kept, seats = table.moves_before_last_turn(by), enumerate(table.seating.seats)
    # A take-back shows draws and makes new ones. Being voted out waives none of one's say in
    # that, and leaving waives it only for what happens afterwards.
    _require_reachable(table, [at for at, seat in seats if seat.replaced or kept < seat.left_after])
    return _open(table, "undo", by)


def propose_hints(table: Table, by: int) -> Table:
    if table.seating.hints:
        return table
    _require_can_propose(table, by)
    _require_reachable(table, ())
    return _open(table, "hints", by)


def propose_bot(table: Table, by: int, seat: object, bot: str, presence: Presence) -> Table:
    _require_can_propose(table, by)
    at = table.seating.require_person(seat)
    if at == by or not _is_absent(table, at, presence):
        raise RequestError(
            "not_absent", "Seat {seat} has not kept the table waiting long enough.", seat=at
        )
    return _open(table, "bot", by, at, bot)


def vote(table: Table, by: int, proposal_id: int, agree: bool, presence: Presence) -> Table:
    table.require_playing()
    table.require_seated(by)
    proposal = table.seating.proposal
    if proposal is None or proposal.id != proposal_id:
        raise RequestError("no_proposal", "That question is no longer open.")
    if not agree:
        return table.with_proposal(None).with_notice("declined", by, by)
    done = {by}
    if proposal.kind == "bot" and time.time() - proposal.made >= presence.absent_seconds > 0:
        # Otherwise two absent people would each keep the other's seat for ever.
        done |= set(proposal.waiting) - set(presence.present)
    return stop_waiting_for(table, done)


def stop_waiting_for(table: Table, seats: Collection[int] = ()) -> Table:
    """Stop waiting for some seats, and carry the proposal out if nobody else is to answer."""
    proposal = table.seating.proposal
    if proposal is None:
        return table
    waiting = tuple(at for at in proposal.waiting if at not in seats)
    remaining = replace(proposal, waiting=waiting) if waiting else None
    table = table.with_proposal(remaining)
    return table if remaining else _carry_out(table, proposal)


def _carry_out(table: Table, proposal: Proposal) -> Table:
    by = proposal.by
    if proposal.kind == "undo":
        return table.undo_turn(by).with_notice("undone", by, by)
    if proposal.seat is not None:
        table = table.with_seat(proposal.seat, bot=proposal.bot, replaced=True)
        return table.with_notice("replaced", proposal.seat, by)
    for at in table.seating.people:
        table = table.with_seat(at, allows_hints=True)
    return table.with_notice("hints_agreed", by, by)


def _open(
    table: Table, kind: ProposalKind, by: int, seat: int | None = None, bot: str | None = None
) -> Table:
    seats = table.seating.seats
    waiting = tuple(at for at in table.seating.people if at not in (by, seat) and seats[at].token)
    proposal = Proposal(table.summary.version + 1, kind, by, time.time(), waiting, seat, bot)
    return stop_waiting_for(table.with_proposal(proposal))


def _require_can_propose(table: Table, by: int) -> None:
    table.require_playing()
    table.require_seated(by)
    if table.seating.proposal is not None:
        raise RequestError("proposal_open", "Another question has to be answered first.")


def _require_reachable(table: Table, also: Iterable[int]) -> None:
    seats = table.seating.seats
    missing = [at for at in table.seating.people if seats[at].token is None]
    missing += [at for at in also if seats[at].token is not None]
    if missing:
        raise RequestError(
            "cannot_agree", "That needs seat {seat}'s consent, who is not here.", seat=missing[0]
        )


def _is_absent(table: Table, at: int, presence: Presence) -> bool:
    seat = table.seating.seats[at]
    if seat.bot is not None or seat.token is None:
        return seat.bot is None
    factor = _WAIT_FACTOR_IF_PRESENT if at in presence.present else 1
    waited = time.time() - table.summary.changed
    return table.summary.to_move == at and waited >= presence.absent_seconds * factor
