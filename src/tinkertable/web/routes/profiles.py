"""The browser app's routes for a player's progress, and for the ladder."""

from fastapi import APIRouter, Request
from sqlalchemy import Connection
from typing_extensions import TypedDict

from tinkertable.web.model.logged_game import browser_games
from tinkertable.web.model.ratings import Rating, anchors, suggested_level
from tinkertable.web.players.accounts import count_finished_games
from tinkertable.web.routes.context import CurrentDevice, TableId, services_of
from tinkertable.web.routes.responses import JsonRoute
from tinkertable.web.storage import histories
from tinkertable.web.storage.histories import GameResult, Standing, Tally
from tinkertable.web.storage.schema import results
from tinkertable.web.tokens import TABLE_ID

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)

_MAX_POINTS = 200  # of a graph


class Progress(TypedDict):
    game: str
    standing: Standing | None
    rated: list[GameResult]
    reviewed: list[GameResult]
    opponents: list[Tally]
    levels: dict[str, float]
    suggested: str | None


class Rung(TypedDict):
    name: str
    own: bool
    standing: Standing


class Ladder(TypedDict):
    game: str
    players: list[Rung]
    levels: dict[str, float]


class OwnResult(TypedDict):
    result: GameResult | None


@router.get("/player/progress")
async def get_progress(request: Request, device: CurrentDevice) -> list[Progress]:
    registry, player = services_of(request).registry, device.player
    await count_finished_games(registry)
    now = registry.time.now().wall

    def progress(connection: Connection, game: str) -> Progress:
        standing = histories.standing(connection, player, game, now)
        rating = Rating(standing.rating, standing.deviation) if standing else None
        rated, reviewed = (
            histories.latest_results(connection, player, game, column, _MAX_POINTS)
            for column in (results.c.rating, results.c.cost)
        )
        return {
            "game": game,
            "standing": standing,
            "rated": rated,
            "reviewed": reviewed,
            "opponents": histories.tallies_of(connection, player, game),
            "levels": _levels(game),
            "suggested": suggested_level(game, rating),
        }

    return await registry.store.read(lambda c: [progress(c, game) for game in browser_games()])


@router.get("/player/results/{id}")
async def get_result(request: Request, device: CurrentDevice, table_id: TableId) -> OwnResult:
    registry = services_of(request).registry
    if not TABLE_ID.fullmatch(table_id):
        return {"result": None}
    await count_finished_games(registry)
    return {"result": await registry.store.read(histories.find_result, device.player, table_id)}


@router.get("/ladders")
async def list_ladders(request: Request) -> list[Ladder]:
    """Rank those who have chosen to be ranked."""
    services = services_of(request)
    device, now = await services.sessions.device_of(request), services.registry.time.now().wall

    def ladder(connection: Connection, game: str) -> Ladder:
        rungs = [
            Rung(name=name, own=device is not None and device.player == player, standing=standing)
            for player, name, standing in histories.ladder(connection, game, now)
        ]
        return {"game": game, "players": rungs, "levels": _levels(game)}

    return await services.registry.store.read(lambda c: [ladder(c, at) for at in browser_games()])


def _levels(game: str) -> dict[str, float]:
    return {level: rating.value for level, rating in anchors(game).items()}
