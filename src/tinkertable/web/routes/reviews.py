"""The browser app's routes for a review.

Each works on a record that the browser sends, so none can tell more of a table than its record
does, and a table gives that only once its game is over.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from tinkertable.base.errors import OptionError
from tinkertable.base.validation import whole_number
from tinkertable.core.game import require_turn
from tinkertable.core.partial import AnyGame, whole_game
from tinkertable.core.replay import game_after
from tinkertable.core.snapshot import variant_of
from tinkertable.web.model.finished import Verdict, mistakes_in, turn_costs, verdicts_by_player
from tinkertable.web.players.accounts import count_finished_games
from tinkertable.web.routes.context import Body, ClientSecret, CurrentDevice, services_of
from tinkertable.web.routes.public import CreatedTable, open_table, read_seats
from tinkertable.web.routes.records import replay_record
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.storage import histories, puzzles
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.workers.coach import HintJson, ReviewProgress, record_digest
from tinkertable.web.workers.parsing import PARSING

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)

_MAX_DECISION = 1000  # moves


class ReviewRequest(Body):
    record: Any


class GameReviewRequest(ReviewRequest):
    table: str | None = None  # at which it was played, for its players' profiles


class MistakesRequest(ReviewRequest):
    seat: int


class PositionRequest(ReviewRequest):
    moves: int = Field(ge=0)


class MoveRequest(PositionRequest):
    move: str
    then: list[str] = Field(default=[], max_length=_MAX_DECISION)  # the rest of its decision


class TableRequest(PositionRequest):
    seats: list[str] = Field(max_length=16)
    key: ClientSecret | None = None


@router.post("/reviews")
@droppable
async def review_record(request: Request, body: GameReviewRequest) -> ReviewProgress:
    """Review some more of a record. Ask again until the answer has its `review`."""
    game = await replay_record(request, body.record, seed=0)
    key = await PARSING.run(record_digest, game)
    registry = services_of(request).registry
    progress = await registry.coach.review(game, key)
    if progress["review"] and (live := await registry.find_if_any(body.table)):
        table = live.table
        # A guess at the secrets of a game under way must not be confirmed, even by a delay.
        if table.summary.over and key == await PARSING.run(record_digest, table.logged.game):
            await count_finished_games(registry)
            costs = turn_costs(table.seating, progress["review"]["moves"])
            await registry.store.write(histories.note_costs, table.summary.id, costs)
            own = verdicts_by_player(table.seating, progress["review"]["moves"])
            await _keep_mistakes(registry, game, own)
    return progress


@router.post("/reviews/mistakes")
async def keep_mistakes(
    request: Request, device: CurrentDevice, body: MistakesRequest
) -> ReviewProgress:
    """As for a review. Once that is whole, one seat's mistakes are among the player's puzzles."""
    game = await replay_record(request, body.record, seed=0)
    seat = whole_number("seat", body.seat, range(game.players))
    registry = services_of(request).registry
    progress = await registry.coach.review(game, await PARSING.run(record_digest, game))
    if progress["review"]:
        own = [each for each in progress["review"]["moves"] if each["seat"] == seat]
        await _keep_mistakes(registry, game, {device.player: own})
    return progress


@router.post("/reviews/tries")
@droppable
async def try_move(request: Request, body: MoveRequest) -> HintJson:
    """Weigh another decision at some point of a record."""
    game = await _game_at(request, body)
    view = game.view(game.to_move)
    return await services_of(request).registry.coach.analyse_move(view, [body.move, *body.then])


@router.post("/reviews/tables")
async def play_on(request: Request, body: TableRequest) -> CreatedTable:
    """Make a table that goes on from some point of a record, with new luck and no unknowns."""
    game = await _game_at(request, body)
    require_turn(game.view(game.to_move))
    if len(body.seats) != game.players:
        raise OptionError("wrong_seats", "Give a list of {players} seats.", players=game.players)
    seats = read_seats(request, body.seats)
    past = await PARSING.run(whole_game, game, None)
    return await open_table(request, variant_of(game), seats, body.key, past)


async def _keep_mistakes(
    registry: TableRegistry, game: AnyGame, verdicts: Mapping[str, Sequence[Verdict]]
) -> None:
    found = {at: await PARSING.run(mistakes_in, game, own) for at, own in verdicts.items()}
    await registry.store.write(puzzles.add_mistakes, game.name, found, registry.time.now().wall)


async def _game_at(request: Request, body: PositionRequest) -> AnyGame:
    whole = await replay_record(request, body.record, seed=0)
    return await PARSING.run(lambda: game_after(whole, body.moves))
