"""The public API, which never changes but by growing."""

import hashlib
from typing import Annotated, Any, NotRequired, Self

from fastapi import APIRouter, Request
from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from tinkertable.core.game import Game
from tinkertable.core.registry import find_variant
from tinkertable.core.results import Dropout, Result
from tinkertable.spec.variant import Variant
from tinkertable.web.errors import DamagedTableError, not_owner
from tinkertable.web.model import endings, seat_actions
from tinkertable.web.model.clock import DAY, Pace
from tinkertable.web.model.json import sent_as
from tinkertable.web.model.payloads import Status, record_json, status_json
from tinkertable.web.model.ratings import require_ratable
from tinkertable.web.model.seating import MAX_NAME_LENGTH, PERSON, Seat, Seating, new_seats
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import (
    Body,
    ClientSecret,
    CurrentCaller,
    CurrentTable,
    TableContext,
    TableId,
    services_of,
)
from tinkertable.web.routes.responses import JsonRoute
from tinkertable.web.storage import queries
from tinkertable.web.tables import rematches
from tinkertable.web.tokens import derived_secret, derived_table_id, digest, new_secret
from tinkertable.web.workers.parsing import PARSING
from tinkertable.web.workers.threads import TABLE_THREADS

router = APIRouter(prefix="/api/tables", tags=["public"], route_class=JsonRoute)


class NewClock(Body):
    model_config = ConfigDict(extra="forbid")

    seconds: float | None = Field(None, ge=10, le=30 * DAY)
    increment: float = Field(0, ge=0, le=DAY)
    days: int | None = Field(None, ge=1, le=30)

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.seconds is None) == (self.days is None) or (self.days and self.increment):
            raise ValueError("give either seconds, with any increment, or days")
        return self


class NewTable(Body):
    game: str = Field(examples=["ingenious"])
    seats: list[str] = Field(max_length=16, examples=[[PERSON, "casual"]])
    options: dict[str, Any] | None = None
    shuffle: bool = False
    clock: NewClock | None = None
    rated: bool = False
    key: ClientSecret | None = None


class CreatedTable(TypedDict):
    id: str
    invite: str
    owner: str


class SeatRequest(Body):
    invite: str
    name: str = Field("", max_length=MAX_NAME_LENGTH)
    seat: int | None = None
    token: ClientSecret | None = None


class ClaimedSeat(TypedDict):
    seat: int
    token: str


class NewMove(Body):
    number: int
    move: str


class TreeNode(TypedDict):
    parent: int | None
    seat: int | None
    events: list[str]


class GameRecord(TypedDict):
    format: int
    game: str
    players: int
    options: dict[str, Any]
    start: NotRequired[str]
    events: list[str]
    names: NotRequired[list[str]]
    tree: NotRequired[list[TreeNode]]
    clock: NotRequired[dict[str, float]]
    result: NotRequired[Result]
    dropouts: NotRequired[list[Dropout]]
    times: NotRequired[list[float | None]]


RecordJson = Annotated[dict[str, Any], sent_as(GameRecord)]


@router.post("")
async def make_table(request: Request, body: NewTable) -> CreatedTable:
    """Start a game. `invite` claims its seats, and `owner` deletes it.

    With a secret `key`, the same body sent again gives the same answer, and no second table.
    """
    seats = read_seats(request, body.seats, body.shuffle)
    variant = await read_variant(body.game, len(seats), body.options or {})
    pace = Pace(**body.clock.model_dump()) if body.clock else None
    return await open_table(request, variant, seats, body.key, pace=pace, rated=body.rated)


async def read_variant(game: str, players: int, options: dict[str, Any]) -> Variant:
    """Only a card set is slow to check, so only that queues, and may find the queue full."""
    if any(isinstance(value, list | dict) for value in options.values()):
        return await PARSING.run(find_variant, game, players, options)
    return await TABLE_THREADS.run(find_variant, game, players, options)


def read_seats(request: Request, kinds: list[str], shuffle: bool = False) -> tuple[Seat, ...]:
    bots = services_of(request).registry.bots
    return new_seats([bots.find(kind, "a seat", PERSON) for kind in kinds], shuffle)


async def open_table(
    request: Request,
    variant: Variant,
    seats: tuple[Seat, ...],
    key: str | None,
    past: Game | None = None,
    *,
    pace: Pace | None = None,
    rated: bool = False,
) -> CreatedTable:
    services = services_of(request)
    if key is not None:
        key = hashlib.sha256(await request.body()).hexdigest()  # The body holds the key.
    invite, owner = derived_secret(key, "invite"), derived_secret(key, "owner")
    table_id = key and derived_table_id(key)
    live = await services.registry.find_if_any(table_id)
    if live is None:
        seating = Seating(
            seats, digest(invite), digest(owner), pace=pace, rated=rated, played_on=past is not None
        )
        if rated:
            require_ratable(variant, seating)
        services.rate_limiter.count_new_table(client_of(request.scope))
        live = await services.registry.create(variant, seating, past, table_id or "")
    return {"id": live.table.summary.id, "invite": invite, "owner": owner}


@router.post("/{id}/seats")
async def claim_seat(request: Request, context: CurrentTable, claim: SeatRequest) -> ClaimedSeat:
    """Take the next free seat, or the one named. Its token is told only this once.

    A client that makes the `token` itself may send the claim again, and gets the same seat.
    """
    token = claim.token or new_secret()
    invite, stored = digest(claim.invite), digest(token)
    device = await context.services.sessions.device_of(request)
    player = device.player if device else None
    table = await context.live.change(
        lambda table: seat_actions.claim(table, invite, claim.seat, claim.name, stored, player)
    )
    await rematches.move_seats(context.services.registry, context.live)
    return {"seat": [seat.token for seat in table.seating.seats].index(stored), "token": token}


@router.get("/{id}")
async def get_table(context: CurrentTable) -> Status:
    """Give what the token's seat knows, or without a token what a spectator does."""
    table = context.live.current()
    return status_json(table, context.viewer(table))


@router.get("/{id}/legal-moves")
async def list_legal_moves(context: CurrentTable) -> list[str]:
    """List the seat's moves: none, unless it is to move."""
    table = context.live.table
    moves = table.logged.game.view(context.viewer(table)).legal_moves()
    return [] if table.summary.over else [str(move) for move in moves]


@router.post("/{id}/moves")
async def make_move(context: CurrentTable, sent: NewMove) -> Status:
    """Answer the position with that `number`. Sending the same move again changes nothing."""
    table = await context.live.change(
        lambda table: table.submit_move([context.seat(table)], sent.number, sent.move)
    )
    return status_json(table, context.seat(table))


@router.post("/{id}/resign")
async def resign(context: CurrentTable) -> Status:
    """Give the game up. If two or more sides are left, a bot plays the seat until they finish."""
    table = await context.live.change(lambda table: endings.resign(table, context.seat(table)))
    return status_json(table, context.seat(table))


@router.post("/{id}/abort")
async def abort(context: CurrentTable) -> Status:
    """End the game with no result, which any seat may do until everyone has moved."""
    table = await context.live.change(lambda table: endings.abort(table, context.seat(table)))
    return status_json(table, context.seat(table))


@router.get("/{id}/record")
async def get_record(context: CurrentTable) -> RecordJson:
    """Give the record, which shows every secret, once the game is over."""
    table = context.live.table
    table.require_over()
    return record_json(table)


@router.delete("/{id}")
async def delete_table(caller: CurrentCaller, table_id: TableId) -> dict[str, Any]:
    """Delete a table for everyone, even a damaged one. The bearer token is its `owner`."""
    registry = caller.services.registry
    try:
        live = await registry.find(table_id)
    except DamagedTableError:
        stored = await registry.store.read(queries.read_summaries, [table_id])
        if not (caller.is_host or any(each.seating.is_owner(caller.secret) for each in stored)):
            raise not_owner() from None
        await registry.remove_damaged(table_id)
    else:
        TableContext(caller.services, caller.secret, live).require_owner()
        if live.table.everyone_has_moved:
            live.table.seating.require_unrated()
        await registry.remove(live)
        await rematches.withdraw(registry, live.table)
    return {}
