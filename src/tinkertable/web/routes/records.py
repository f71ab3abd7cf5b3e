"""The browser app's routes for records that belong to no table: opened files, and tutorials."""

from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from tinkertable.core.game import Game
from tinkertable.core.partial import AnyGame, open_record, whole_game
from tinkertable.core.records import Record, read_record
from tinkertable.core.replay import game_after
from tinkertable.core.results import read_annotations
from tinkertable.core.snapshot import count_moves
from tinkertable.web.model import payloads, uploads
from tinkertable.web.model.logged_game import LoggedGame, board_of, log_entries
from tinkertable.web.routes.context import Body, services_of
from tinkertable.web.routes.public import RecordJson
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.workers.parsing import PARSING

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)


class FrameRequest(Body):
    record: Any
    moves: int | None = Field(None, ge=0)
    seat: int | Literal["to_move"] | None = None
    log_from: int = Field(0, ge=0)
    move: str | None = None


class OpenedRecord(TypedDict):
    record: RecordJson
    moves: int


class RecordFrame(OpenedRecord):
    frame: payloads.Frame  # `record` and `moves` go only as far as this.


@router.post("/records")
@droppable
async def open_record_file(request: Request) -> OpenedRecord:
    """Read the bytes of a user's file."""
    registry = services_of(request).registry
    data, max_events = await request.body(), registry.limits.record_events
    given, extras = await registry.file_readers.read(uploads.read_record_file, data, max_events)
    game = await replay_record(request, given)
    record = read_annotations(given, game).added_to(await PARSING.run(game.record))
    return {"record": record | extras, "moves": count_moves(game)}


@router.post("/frames")
@droppable
async def get_record_frame(request: Request, body: FrameRequest) -> RecordFrame:
    """Give a frame from a record, after trying a move if there is one."""
    game = await replay_record(request, body.record)
    return await PARSING.run(_record_frame, game, body)


async def check_record(request: Request, given: Any) -> Record:
    """Read all but the events, and wait until the game is ready for them."""
    registry = services_of(request).registry
    record = await PARSING.run(read_record, given)
    board_of(record.variant)
    uploads.require_few_events(len(record.texts), registry.limits.record_events)
    await registry.warmup.wait_for(record.variant.name)
    return record


async def replay_record(request: Request, given: Any, seed: int | None = None) -> AnyGame:
    await check_record(request, given)
    return await PARSING.run(open_record, given, seed)


def _record_frame(whole: AnyGame, body: FrameRequest) -> RecordFrame:
    game = whole if body.moves is None else game_after(whole, body.moves)
    if body.move is not None:
        game = _try_move(whole_game(whole, 0), count_moves(game), body.move)
    moves = count_moves(game)
    log_from = min(body.log_from, moves)
    seat = game.to_move if isinstance(body.seat, str) else body.seat
    log = log_entries(game, log_from)
    frame = payloads.frame_json(game, seat, log, log_from, first=log_from == 0, may_move=True)
    if body.move is None:
        told = read_annotations(body.record, whole)
        frame = payloads.annotated(frame, told, moves, count_moves(whole))
    return {"frame": frame, "moves": moves, "record": game.record()}


def _try_move(whole: Game, moves: int, move: str) -> Game:
    """Play a move after so many. If the record goes on with it, so do the record's draws."""
    before = LoggedGame(game_after(whole, moves))
    played = before.play(move)
    recorded = game_after(whole, moves + 1)
    same = LoggedGame(recorded).texts_since(before)[:1] == played.texts_since(before)[:1]
    return recorded if same else played.game
