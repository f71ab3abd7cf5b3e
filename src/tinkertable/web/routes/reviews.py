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
from tinkertable.web.routes.responses import answer
from tinkertable.web.workers.coach import review_key
from tinkertable.web.workers.threads import aside

router = APIRouter()


class Reviewed(Body):
    record: Any


class Point(Reviewed):
    moves: int = Field(ge=0)


class Tried(Point):
    move: str


class PlayedOn(Point):
    seats: list[str] = Field(max_length=16)


@router.post("/reviews")
async def review_record(request: Request, wanted: Reviewed) -> Response:
    """Review some more of a record. Ask again until the answer has its `review`."""
    game = await replay_record(request, wanted.record, seed=0)
    return answer(await services_of(request).hall.coach.review(game, await aside(review_key, game)))


@router.post("/reviews/tries")
async def try_move(request: Request, wanted: Tried) -> Response:
    """Weigh another move at some point of a record."""
    game = await aside(game_after, await replay_record(request, wanted.record, 0), wanted.moves)
    view = game.view(game.to_move)
    return answer(await services_of(request).hall.coach.weigh(view, wanted.move))


@router.post("/reviews/tables")
async def play_on(request: Request, wanted: PlayedOn) -> Response:
    """Make a table that goes on from some point of a record, with new luck."""
    game = await aside(game_after, await replay_record(request, wanted.record, 0), wanted.moves)
    require_turn(game.view(game.to_move))
    if len(wanted.seats) != game.players:
        raise OptionError("wrong_seats", "Give a list of {players} seats.", players=game.players)
    return await open_table(request, variant_of(game), read_seats(request, wanted.seats), past=game)
