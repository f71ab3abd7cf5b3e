"""The browser app's routes for a player's tables, and for challenges."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from tinkertable.web.errors import DamagedTableError, RequestError
from tinkertable.web.model import player_actions
from tinkertable.web.model.payloads import Summary, access_json
from tinkertable.web.model.table import Table, TableSummary
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import Body, CurrentDevice, CurrentTable, TableId, services_of
from tinkertable.web.routes.responses import JsonRoute
from tinkertable.web.routes.sockets import MAX_TOKENS
from tinkertable.web.storage import players, queries
from tinkertable.web.storage.players import Opponent
from tinkertable.web.tables import rematches
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.tokens import TABLE_ID, digest, unknown_token

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)

PAGE = 30  # finished games

_ID_PATTERN = f"^{TABLE_ID.pattern}$"


class HeldSecrets(Body):
    secrets: list[str] = Field(max_length=MAX_TOKENS + 1)  # seats' tokens, and the table's `owner`


class NewChallenge(Body):
    player: str
    seat: int | None = None


class ChallengeAnswer(Body):
    accept: bool


class Adopted(TypedDict):
    secrets: list[bool]  # whether the player now has what each one proved


class PlayerTables(TypedDict):
    tables: list[Summary]
    more: bool


@router.get("/player/tables")
async def list_player_tables(
    request: Request,
    device: CurrentDevice,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
    last: Annotated[str, Query(pattern=_ID_PATTERN)] = "0" * 24,
) -> PlayerTables:
    """List the games under way and the latest to end, or those that ended `before` the `last`."""
    registry = services_of(request).registry

    def read(connection: Connection) -> tuple[list[TableSummary], bool]:
        cursor = None if before is None else (before, last)
        ended = players.finished_tables(connection, device.player, cursor, PAGE + 1)
        ids = [] if cursor else players.unfinished_tables(connection, device.player)
        ids += ended[:PAGE]
        found = {each.id: each for each in queries.read_summaries(connection, ids)}
        return [found[each] for each in ids if each in found], len(ended) > PAGE

    found, more = await registry.store.read(read)
    return {"tables": [_with_access(registry, each, device.player) for each in found], "more": more}


@router.delete("/player/tables/{id}")
async def hide_table(request: Request, device: CurrentDevice, table_id: TableId) -> dict[str, Any]:
    """Take a table off the player's list. A seat stays theirs, and a challenge is declined."""
    registry = services_of(request).registry
    with suppress(DamagedTableError):
        if live := await registry.find_if_any(table_id):
            await live.change(lambda table: player_actions.decline(table, device.player))
    if TABLE_ID.fullmatch(table_id):
        await registry.store.write(players.hide_table, device.player, table_id)
    return {}


@router.post("/player/tables/{id}")
async def adopt_seats(
    request: Request, device: CurrentDevice, table_id: TableId, body: HeldSecrets
) -> Adopted:
    """Make what a browser holds at a table its player's, so that it can forget the secrets."""
    registry, secrets = services_of(request).registry, [digest(each) for each in body.secrets]
    live = None
    with suppress(DamagedTableError):
        live = await registry.find_if_any(table_id)
    if live is None:
        return {"secrets": [False] * len(secrets)}
    table = await live.change(lambda table: player_actions.adopt(table, device.player, secrets))
    await rematches.move_seats(registry, live)
    seating = table.seating
    owned = {seating.seats[at].token for at in seating.seats_of(device.player)}
    owned |= {seating.owner} if seating.owning_player == device.player else set()
    return {"secrets": [each in owned for each in secrets]}


@router.get("/player/opponents")
async def list_opponents(request: Request, device: CurrentDevice) -> list[Opponent]:
    return await services_of(request).registry.store.read(players.opponents, device.player)


@router.post("/tables/{id}/challenges")
async def challenge(
    request: Request, context: CurrentTable, device: CurrentDevice, body: NewChallenge
) -> Summary:
    """Hold a free seat for someone whom the table's owner has played, and alert them."""
    context.require_owner()
    registry = context.services.registry
    met = await registry.store.read(players.opponents, device.player)
    rival = next((each for each in met if each.id == body.player), None)
    if rival is None:
        raise RequestError("not_an_opponent", "You can challenge only someone you have played.")
    context.services.rate_limiter.count_heavy_request(client_of(request.scope))
    table = await context.live.change(
        lambda now: player_actions.challenge(now, rival.id, rival.name, body.seat)
    )
    return _with_access(registry, table.summary, device.player)


@router.post("/tables/{id}/challenge-answers")
async def answer_challenge(
    context: CurrentTable, device: CurrentDevice, body: ChallengeAnswer
) -> Summary:
    def step(table: Table) -> Table:
        if body.accept:
            return player_actions.accept(table, device.player, device.name, unknown_token())
        return player_actions.decline(table, device.player)

    table = await context.live.change(step)
    return _with_access(context.services.registry, table.summary, device.player)


def _with_access(registry: TableRegistry, table: TableSummary, player: str) -> Summary:
    access = access_json(table.seating, player)
    held: list[int | None] = [*table.seating.seats_of(player)]
    return registry.summary_json(table) | {"access": access, "held": held}
