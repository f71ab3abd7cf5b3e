"""The browser app's routes for a review.

Each works on a record that the browser sends, so none can tell more of a table than its record
does, and a table gives that only once its game is over.
"""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from tinkertable.base.errors import OptionError
from tinkertable.core.game import require_turn
from tinkertable.core.replay import game_after
from tinkertable.core.snapshot import variant_of
from tinkertable.web.routes.context import Body, services_of
from tinkertable.web.routes.public import open_table, read_seats
from tinkertable.web.routes.records import replay_record
from tinkertable.web.routes.responses import json_response
from tinkertable.web.workers.coach import record_digest
from tinkertable.web.workers.threads import PARSING_THREADS

router = APIRouter()


class ReviewRequest(Body):
    record: Any


class PositionRequest(ReviewRequest):
    moves: int = Field(ge=0)


class MoveRequest(PositionRequest):
    move: str


class TableRequest(PositionRequest):
    seats: list[str] = Field(max_length=16)


@router.post("/reviews")
async def review_record(request: Request, body: ReviewRequest) -> Response:
    """Review some more of a record. Ask again until the answer has its `review`."""
    game = await replay_record(request, body.record, seed=0)
    return json_response(
        await services_of(request).registry.coach.review(
            game, await PARSING_THREADS.run(record_digest, game)
        )
    )


@router.post("/reviews/tries")
async def try_move(request: Request, body: MoveRequest) -> Response:
    """Weigh another move at some point of a record."""
    game = await PARSING_THREADS.run(
        game_after, await replay_record(request, body.record, 0), body.moves
    )
    view = game.view(game.to_move)
    return json_response(await services_of(request).registry.coach.analyse_move(view, body.move))


@router.post("/reviews/tables")
async def play_on(request: Request, body: TableRequest) -> Response:
    """Make a table that goes on from some point of a record, with new luck."""
    game = await PARSING_THREADS.run(
        game_after, await replay_record(request, body.record, 0), body.moves
    )
    require_turn(game.view(game.to_move))
    if len(body.seats) != game.players:
        raise OptionError("wrong_seats", "Give a list of {players} seats.", players=game.players)
    return await open_table(request, variant_of(game), read_seats(request, body.seats), past=game)
