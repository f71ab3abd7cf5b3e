"""The browser app's routes for all that happens around a game."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from pydantic import Field
from typing_extensions import TypedDict

from tinkertable.web.model import chat, proposals, seat_actions
from tinkertable.web.model.payloads import (
    Frame,
    Summary,
    access_json,
    annotated,
    frame_json,
    summary_json,
)
from tinkertable.web.model.seating import MAX_NAME_LENGTH, ProposalKind
from tinkertable.web.model.table import Table, TableSummary
from tinkertable.web.players.sessions import secret_of
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import (
    Body,
    ClientSecret,
    CurrentCaller,
    CurrentTable,
    TableContext,
)
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.routes.sockets import MAX_TOKENS
from tinkertable.web.storage import queries
from tinkertable.web.tables import rematches
from tinkertable.web.tokens import TABLE_ID, derived_secret, digest
from tinkertable.web.workers.coach import Hints

_MAX_LIST = 200

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)


class KnownTable(Body):
    id: str
    tokens: list[str] = Field([], max_length=MAX_TOKENS)
    invite: str | None = None


class KnownTables(Body):
    tables: list[KnownTable] = Field(max_length=_MAX_LIST)


class SeatAction(Body):
    key: str | None = Field(None, max_length=200)  # With one, a second sending changes nothing.


class NewProposal(SeatAction):
    kind: ProposalKind
    seat: int | None = None
    bot: str | None = None


class Vote(SeatAction):
    proposal: int
    agree: bool


class LeaveRequest(SeatAction):
    bot: str | None = None


class NewName(SeatAction):
    name: str = Field(max_length=MAX_NAME_LENGTH)


class NewMessage(SeatAction):
    text: str = Field(max_length=chat.MAX_MESSAGE_LENGTH)


class Mute(Body):
    seat: int
    muted: bool


class NewLink(Body):
    seat: int
    key: ClientSecret | None = None


class Link(TypedDict):
    invite: str


class Rematch(TypedDict):
    id: str


@router.post("/summaries")
async def list_summaries(
    request: Request, caller: CurrentCaller, known: KnownTables
) -> list[Summary]:
    """Say how a browser's tables stand, without loading their games."""
    registry, device = caller.services.registry, await caller.services.sessions.device_of(request)
    asked = {each.id: each for each in known.tables if TABLE_ID.fullmatch(each.id)}
    found = {each.id: each for each in await registry.store.read(queries.read_summaries, [*asked])}

    def answer(table: TableSummary, sent: KnownTable) -> Summary:
        summary = registry.summary_json(table)
        summary["held"] = [table.seating.seat_of(secret_of(each, device)) for each in sent.tokens]
        if device is not None:
            summary["access"] = access_json(table.seating, device.player)
            own = table.seating.seats_of(device.player)
            summary["held"] += [seat for seat in own if seat not in summary["held"]]
        if sent.invite is not None:
            summary["invited"] = table.seating.admits(digest(sent.invite), registry.time.now().wall)
        return summary

    return [answer(found[table_id], sent) for table_id, sent in asked.items() if table_id in found]


@router.get("/tables")
async def list_tables(caller: CurrentCaller) -> list[Summary]:
    """List this server's tables for its host."""
    caller.require_host()
    registry = caller.services.registry
    summaries = await registry.store.read(queries.latest_summaries, _MAX_LIST)
    return [registry.summary_json(summary) for summary in summaries]


@router.get("/tables/{id}/frames/{moves}")
async def get_frame(
    context: CurrentTable,
    moves: Annotated[int, Path(ge=0)],
    log_from: Annotated[int, Query(ge=0)] = 0,
    seat: int | None = None,
) -> Frame:
    """Give a past frame, as the token's seat knew it; once the game is over, as any seat did."""
    table = context.live.table
    viewer = context.viewer(table)
    if seat not in (None, viewer):
        table.require_over()
        viewer = seat
    logged = table.logged.after(moves)
    log_from = min(log_from, len(logged.log))
    game, log = logged.game, logged.log[log_from:]
    frame = frame_json(game, viewer, log, log_from, first=log_from == 0, may_move=False)
    return annotated(frame, table.annotations(), len(logged.log), table.summary.moves)


@router.post("/tables/{id}/proposals")
async def propose(context: CurrentTable, body: NewProposal) -> Summary:
    """Ask the other people for a take-back, for hints, or to give a seat to a bot."""

    def step(table: Table, by: int) -> Table:
        if body.kind == "undo":
            return proposals.propose_undo(table, by)
        if body.kind == "hints":
            return proposals.propose_hints(table, by)
        bot = context.services.registry.bots.substitute(body.bot)
        return proposals.propose_bot(table, by, body.seat, bot, _presence(context))

    return await _change_as_seat(context, body, step)


@router.post("/tables/{id}/answers")
async def vote(context: CurrentTable, given: Vote) -> Summary:
    """Answer the open proposal. One "no" ends it, which is also how its maker withdraws it."""

    def step(table: Table, by: int) -> Table:
        return proposals.vote(table, by, given.proposal, given.agree, _presence(context))

    return await _change_as_seat(context, given, step)


@router.post("/tables/{id}/hint")
@droppable
async def hint(context: CurrentTable) -> Hints:
    coach = context.services.registry.coach
    return await context.live.hints(context.seat(context.live.table), coach)


@router.post("/tables/{id}/leave")
async def leave_seat(context: CurrentTable, leaving: LeaveRequest | None = None) -> Summary:
    bot = context.services.registry.bots.substitute(leaving and leaving.bot)
    return await _change_as_seat(
        context, leaving, lambda table, seat: seat_actions.leave(table, seat, bot)
    )


@router.post("/tables/{id}/return")
async def return_to_seat(context: CurrentTable, body: SeatAction | None = None) -> Summary:
    return await _change_as_seat(context, body, seat_actions.return_to_seat)


@router.post("/tables/{id}/name")
async def rename(context: CurrentTable, body: NewName) -> Summary:
    return await _change_as_seat(
        context, body, lambda table, seat: seat_actions.rename(table, seat, body.name)
    )


@router.post("/tables/{id}/messages")
async def say(context: CurrentTable, body: NewMessage) -> Summary:
    """Speak to the other seats, which hear it on their sockets."""
    return await _change_as_seat(
        context, body, lambda table, seat: chat.say(table, seat, body.text)
    )


@router.post("/tables/{id}/mutes")
async def mute(context: CurrentTable, body: Mute) -> Summary:
    return await _change_as_seat(
        context, None, lambda table, seat: chat.mute(table, seat, body.seat, body.muted)
    )


@router.post("/tables/{id}/links")
async def issue_link(context: CurrentTable, body: NewLink) -> Link:
    """Give an invite that moves one seat to whoever claims it, once, and tell everyone."""
    link = derived_secret(body.key, f"link {context.live.table.summary.id} {body.seat}")

    def step(table: Table) -> Table:
        by = None if context.is_owner else context.seat(table)
        if by != body.seat:
            context.require_owner()
        at = table.seating.require_person(body.seat)
        return seat_actions.issue_link(table, at, digest(link), by)

    request = _request_digest(context, body)
    await context.live.change(lambda table: seat_actions.once(table, request, step))
    return {"invite": link}


@router.post("/tables/{id}/rematch")
async def rematch(request: Request, context: CurrentTable) -> Rematch:
    """Give the one table that follows, where the same tokens and `owner` work."""
    if not context.is_owner:
        context.seat(context.live.table)
    services = context.services

    def admit() -> None:
        services.rate_limiter.count_new_table(client_of(request.scope))

    return {
        "id": await rematches.find_or_start(services.registry, context.live, context.secret, admit)
    }


def _presence(context: TableContext) -> proposals.Presence:
    return proposals.Presence(context.live.present, context.services.registry.limits.absent_seconds)


def _request_digest(context: TableContext, body: SeatAction | NewLink | None) -> str | None:
    """Tell a request that has a key from any other, and from anyone else's."""
    return None if body is None or body.key is None else digest(f"{context.secret} {body!r}")


async def _change_as_seat(
    context: TableContext, body: SeatAction | None, step: Callable[[Table, int], Table]
) -> Summary:
    request = _request_digest(context, body)

    def as_seat(table: Table) -> Table:
        return step(table, context.seat(table))

    table = await context.live.change(lambda table: seat_actions.once(table, request, as_seat))
    return summary_json(table.summary, context.live.present, table.now)
