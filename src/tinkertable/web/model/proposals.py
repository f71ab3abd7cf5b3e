"""What needs everyone's consent: a take-back, hints, and giving an absent seat to a bot."""

import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from tinkertable.web.errors import RequestError
from tinkertable.web.model.seating import Proposal, ProposalKind
from tinkertable.web.model.table import Table

_PATIENCE_WHEN_PRESENT = 10


@dataclass(frozen=True, slots=True)
class Attendance:
    present: Collection[int]
    absent_seconds: float


def propose_undo(table: Table, by: int) -> Table:
    _require_floor(table, by)
    kept, seats = table.before_last_turn(by), enumerate(table.seating.seats)
    # A take-back shows draws and makes new ones. Being voted out waives none of one's say in
    # that, and leaving waives it only for what happens afterwards.
    _require_reachable(table, [at for at, seat in seats if seat.replaced or kept < seat.left_after])
    return _opened(table, "undo", by)


def propose_hints(table: Table, by: int) -> Table:
    if table.seating.hints:
        return table
    _require_floor(table, by)
    _require_reachable(table, ())
    return _opened(table, "hints", by)


def propose_bot(table: Table, by: int, seat: object, bot: str, attendance: Attendance) -> Table:
    _require_floor(table, by)
    at = table.seating.persons_seat(seat)
    if at == by or not _is_absent(table, at, attendance):
        raise RequestError(
            "not_absent", "Seat {seat} has not kept the table waiting long enough.", seat=at
        )
    return _opened(table, "bot", by, at, bot)


def answer(table: Table, by: int, proposal_id: int, agree: bool, attendance: Attendance) -> Table:
    table.require_playing()
    table.require_seated(by)
    proposal = table.seating.proposal
    if proposal is None or proposal.id != proposal_id:
        raise RequestError("no_proposal", "That question is no longer open.")
    if not agree:
        return table.seated(replace(table.seating, proposal=None)).noting("declined", by, by)
    done = {by}
    if proposal.kind == "bot" and time.time() - proposal.made >= attendance.absent_seconds > 0:
        # Otherwise two absent people would each keep the other's seat for ever.
        done |= set(proposal.waiting) - set(attendance.present)
    return settled(table, without=done)


def settled(table: Table, without: Collection[int] = ()) -> Table:
    """Stop waiting for some seats, and carry the proposal out if nobody else is to answer."""
    proposal = table.seating.proposal
    if proposal is None:
        return table
    waiting = tuple(at for at in proposal.waiting if at not in without)
    remaining = replace(proposal, waiting=waiting) if waiting else None
    table = table.seated(replace(table.seating, proposal=remaining))
    return table if remaining else _carried_out(table, proposal)


def _carried_out(table: Table, proposal: Proposal) -> Table:
    by, seating = proposal.by, table.seating
    if proposal.kind == "undo":
        return table.undone(by).noting("undone", by, by)
    if proposal.seat is not None:
        seating = seating.with_seat(proposal.seat, bot=proposal.bot, replaced=True)
        return table.seated(seating).noting("replaced", proposal.seat, by)
    for at in seating.people:
        seating = seating.with_seat(at, allows_hints=True)
    return table.seated(seating).noting("hints_agreed", by, by)


def _opened(
    table: Table, kind: ProposalKind, by: int, seat: int | None = None, bot: str | None = None
) -> Table:
    seats = table.seating.seats
    waiting = tuple(at for at in table.seating.people if at not in (by, seat) and seats[at].token)
    proposal = Proposal(table.cover.version + 1, kind, by, time.time(), waiting, seat, bot)
    return settled(table.seated(replace(table.seating, proposal=proposal)))


def _require_floor(table: Table, by: int) -> None:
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


def _is_absent(table: Table, at: int, attendance: Attendance) -> bool:
    seat = table.seating.seats[at]
    if seat.bot is not None or seat.token is None:
        return seat.bot is None
    patience = _PATIENCE_WHEN_PRESENT if at in attendance.present else 1
    waited = time.time() - table.cover.changed
    return table.cover.to_move == at and waited >= attendance.absent_seconds * patience
