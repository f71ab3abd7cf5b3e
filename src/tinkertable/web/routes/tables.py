"""The browser app's routes for all that happens around a game."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field

from tinkertable.web.model import payloads, proposals, seat_actions
from tinkertable.web.model.seating import ProposalKind
from tinkertable.web.model.table import Table
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import AnyCaller, AtTable, Body, Visit
from tinkertable.web.routes.responses import answer
from tinkertable.web.routes.sockets import MAX_TOKENS
from tinkertable.web.storage import queries
from tinkertable.web.tokens import TABLE_ID, digest, new_secret

_MAX_LIST = 200

router = APIRouter()


class Known(Body):
    id: str
    tokens: list[str] = Field([], max_length=MAX_TOKENS)


class KnownTables(Body):
    tables: list[Known] = Field(max_length=_MAX_LIST)


class NewProposal(Body):
    kind: ProposalKind
    seat: int | None = None
    bot: str | None = None


class Answer(Body):
    proposal: int
    agree: bool


class Leaving(Body):
    bot: str | None = None


class NewLink(Body):
    seat: int


@router.post("/summaries")
async def sum_up_tables(caller: AnyCaller, known: KnownTables) -> Response:
    """Say how a browser's tables stand, without loading their games."""
    hall = caller.services.hall
    tokens = {each.id: each.tokens for each in known.tables if TABLE_ID.fullmatch(each.id)}
    covers = {each.id: each for each in await hall.store.read(queries.read_covers, list(tokens))}
    return answer(
        [
            hall.summary(covers[table_id])
            | {"held": [covers[table_id].seating.holder(digest(token)) for token in held]}
            for table_id, held in tokens.items()
            if table_id in covers
        ]
    )


@router.get("/tables")
async def list_tables(caller: AnyCaller) -> Response:
    """List this server's tables for its host."""
    caller.require_host()
    hall = caller.services.hall
    covers = await hall.store.read(queries.latest_covers, _MAX_LIST)
    return answer([hall.summary(cover) for cover in covers])


@router.get("/tables/{id}/frames/{moves}")
async def replay(
    visit: AtTable,
    moves: Annotated[int, Path(ge=0)],
    log_from: Annotated[int, Query(ge=0)] = 0,
    seat: int | None = None,
) -> Response:
    """Give a past frame, as the token's seat knew it; once the game is over, as any seat did."""
    table = visit.live.table
    viewer = visit.viewer(table)
    if seat not in (None, viewer):
        table.require_over()
        viewer = seat
    match = table.match.after(moves)
    log_from = min(log_from, len(match.log))
    game, log = match.game, match.log[log_from:]
    return answer(payloads.frame(game, viewer, log, log_from, first=log_from == 0, may_move=False))


@router.post("/tables/{id}/proposals")
async def propose(visit: AtTable, wanted: NewProposal) -> Response:
    """Ask the other people for a take-back, for hints, or to give a seat to a bot."""

    def step(table: Table, by: int) -> Table:
        if wanted.kind == "undo":
            return proposals.propose_undo(table, by)
        if wanted.kind == "hints":
            return proposals.propose_hints(table, by)
        bot = visit.caller.services.hall.thinkers.stand_in(wanted.bot)
        return proposals.propose_bot(table, by, wanted.seat, bot, _attendance(visit))

    return await _act(visit, step)


@router.post("/tables/{id}/answers")
async def answer_proposal(visit: AtTable, given: Answer) -> Response:
    return await _act(
        visit,
        lambda table, by: proposals.answer(
            table, by, given.proposal, given.agree, _attendance(visit)
        ),
    )


@router.post("/tables/{id}/hint")
async def hint(visit: AtTable) -> Response:
    coach = visit.caller.services.hall.coach
    number, hints = await visit.live.hints(visit.seat(visit.live.table), coach)
    return answer({"number": number, "move": hints[0]["move"], "hints": hints})


@router.post("/tables/{id}/leave")
async def leave_seat(visit: AtTable, leaving: Leaving | None = None) -> Response:
    bot = visit.caller.services.hall.thinkers.stand_in(leaving and leaving.bot)
    return await _act(visit, lambda table, seat: seat_actions.leave(table, seat, bot))


@router.post("/tables/{id}/return")
async def return_to_seat(visit: AtTable) -> Response:
    return await _act(visit, seat_actions.come_back)


@router.post("/tables/{id}/links")
async def issue_link(visit: AtTable, wanted: NewLink) -> Response:
    """Give an invite for one seat, and tell everyone at the table."""
    link = new_secret()

    def step(table: Table) -> Table:
        by = None if visit.is_owner else visit.seat(table)
        if by != wanted.seat:
            visit.require_owner()
        return seat_actions.issue_link(
            table, table.seating.persons_seat(wanted.seat), digest(link), by
        )

    await visit.live.change(step)
    return answer({"invite": link})


@router.post("/tables/{id}/rematch")
async def rematch(request: Request, visit: AtTable) -> Response:
    services = visit.caller.services
    if not visit.is_owner:
        visit.seat(visit.live.table)
    services.rates.new_table(client_of(request.scope))
    return answer({"id": await services.hall.rematch(visit.live)})


def _attendance(visit: Visit) -> proposals.Attendance:
    return proposals.Attendance(
        visit.live.present, visit.caller.services.hall.limits.absent_seconds
    )


async def _act(visit: Visit, step: Callable[[Table, int], Table]) -> Response:
    table = await visit.live.change(lambda table: step(table, visit.seat(table)))
    return answer(payloads.summary(table.cover, visit.live.present))
