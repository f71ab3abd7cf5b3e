"""What needs everyone's consent: a take-back, hints, and giving an absent seat to a bot.

`Seating.deciders` says whose consent that is. Only `vote` takes a seat off a proposal's waiting
list: any change in who plays makes the proposal lapse.
"""

import math
from collections.abc import Collection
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
    if _has_asked(table, "undo", by):
        return table
    return _open(table, "undo", by, table.seating.deciders(kept=table.moves_before_last_turn(by)))


def propose_hints(table: Table, by: int) -> Table:
    seating = table.seating
    if seating.hints or _has_asked(table, "hints", by):
        return table
    asked = [at for at in seating.deciders(hints=True) if not seating.seats[at].allows_hints]
    return _open(table, "hints", by, asked)


def propose_bot(table: Table, by: int, seat: object, bot: str, presence: Presence) -> Table:
    seating, at = table.seating, table.seating.require_person(seat)
    if _has_asked(table, "bot", by, at) or seating.seats[at].replaced:
        return table
    if at == by or not _is_absent(table, at, presence):
        raise RequestError(
            "not_absent", "Seat {seat} has not kept the table waiting long enough.", seat=at
        )
    asked = [other for other in seating.deciders() if other != at]
    if at in presence.present and presence.absent_seconds > 0:
        asked.append(at)  # They have the table open, and get that long to object.
    return _open(table, "bot", by, asked, at, bot)


def vote(table: Table, by: int, proposal_id: int, agree: bool, presence: Presence) -> Table:
    table.require_playing()
    table.require_seated(by)
    proposal = table.seating.proposal
    if proposal is None or proposal.id != proposal_id:
        raise RequestError("no_proposal", "That question is no longer open.")
    if not agree:
        return _refuse(table, proposal, by)
    done = {by}
    if proposal.seat is not None:
        if not _is_absent(table, proposal.seat, presence):
            return arrive(table, [proposal.seat])
        if by == proposal.by and table.now.wall - proposal.made >= presence.absent_seconds > 0:
            # Otherwise two absent people would each keep the other's seat for ever.
            done |= {proposal.seat} | (set(proposal.waiting) - set(presence.present))
    if done.isdisjoint(proposal.waiting):
        return table
    return _wait_for(table, proposal, [at for at in proposal.waiting if at not in done])


def arrive(table: Table, seats: Collection[int]) -> Table:
    """Note that some people have opened the table, which ends a proposal to replace one."""
    proposal = table.seating.proposal
    if proposal is None or proposal.seat is None or proposal.seat not in seats:
        return table
    return table.with_seat(proposal.seat, since=table.now.wall).lapse_proposal()


def _has_asked(table: Table, kind: ProposalKind, by: int, seat: int | None = None) -> bool:
    """Say whether this very proposal is open, and refuse if no new one may be made."""
    table.require_playing()
    table.require_seated(by)
    table.seating.require_unrated()
    proposal = table.seating.proposal
    if proposal is not None and (proposal.kind, proposal.by, proposal.seat) != (kind, by, seat):
        raise RequestError("proposal_open", "Another question has to be answered first.")
    return proposal is not None


def _open(
    table: Table,
    kind: ProposalKind,
    by: int,
    deciders: list[int],
    seat: int | None = None,
    bot: str | None = None,
) -> Table:
    waiting = [at for at in deciders if at != by]
    if kind == "bot":  # A seat that nobody has claimed does not stop a bot from playing another.
        waiting = [at for at in waiting if table.seating.seats[at].token is not None]
    for at in waiting:
        if not table.seating.seats[at].can_answer:
            raise RequestError(
                "cannot_agree", "That needs seat {seat}'s consent, who is not here.", seat=at
            )
    proposal = Proposal(table.summary.version + 1, kind, by, table.now.wall, (), seat, bot)
    return _wait_for(table, proposal, waiting)


def _wait_for(table: Table, proposal: Proposal, waiting: list[int]) -> Table:
    if waiting:
        return table.with_proposal(replace(proposal, waiting=tuple(waiting)))
    return _carry_out(table.with_proposal(None), proposal)


def _carry_out(table: Table, proposal: Proposal) -> Table:
    by = proposal.by
    if proposal.kind == "undo":
        table = table.undo_turn(by)
        table = table.with_seating(table.seating.cut_to(table.summary.moves))
        return table.with_notice("undone", by, by)
    if proposal.seat is not None:
        moves = table.summary.moves
        table = table.with_seat(proposal.seat, bot=proposal.bot, replaced=True, left_after=moves)
        return table.with_notice("replaced", proposal.seat, by)
    for at in table.seating.deciders(hints=True):
        table = table.with_seat(at, allows_hints=True, refuses_hints=False)
    return table.with_notice("hints_agreed", by, by)


def _refuse(table: Table, proposal: Proposal, by: int) -> Table:
    table = table.with_proposal(None)
    if by == proposal.by:
        return table.with_notice("withdrawn", by, by)
    if by == proposal.seat:
        return table.with_seat(by, since=table.now.wall).with_notice("objected", by, by)
    if proposal.kind == "hints":
        table = table.with_seat(by, allows_hints=False, refuses_hints=True)
    return table.with_notice("declined", by, by)


def _is_absent(table: Table, at: int, presence: Presence) -> bool:
    seat = table.seating.seats[at]
    if not seat.can_answer:
        return seat.bot is None
    patience = presence.absent_seconds * (_WAIT_FACTOR_IF_PRESENT if at in presence.present else 1)
    if (pace := table.seating.pace) and pace.days:
        # They have until their deadline, and as long for a first move, which has none.
        patience = pace.allowance if table.summary.deadline is None else math.inf
    waited = table.summary.waited(table.now.wall)
    return table.summary.to_move == at and waited >= patience
