"""The browser app's routes for the analysis board.

As with a review, each works on a record that the browser sends, and so can tell nothing of a table.
"""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from tinkertable.core.entered import enter
from tinkertable.core.record_files import position_record
from tinkertable.core.trees import next_events, tree_of, write_tree
from tinkertable.web.model.entered import EnteredJson, entered_json
from tinkertable.web.model.json import sent_as
from tinkertable.web.routes.context import Body, services_of
from tinkertable.web.routes.public import RecordJson, TreeNode
from tinkertable.web.routes.records import check_record, replay_record
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.workers.coach import ANALYSIS_STEPS, HintJson
from tinkertable.web.workers.parsing import PARSING

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)


class PositionText(Body):
    text: str


class GivenRecord(Body):
    record: Any


class Continuation(GivenRecord):
    line: str


class AnalysisRequest(GivenRecord):
    step: int | None = Field(None, ge=0, lt=ANALYSIS_STEPS)  # by default, the last


class ReadPosition(TypedDict):
    record: RecordJson


class Tree(TypedDict):
    tree: Annotated[list[dict[str, Any]], sent_as(list[TreeNode])]


class Continued(TypedDict):
    events: tuple[str, ...]  # the line, and the chance that followed it


class Analysis(TypedDict):
    hints: list[HintJson]
    final: bool  # Otherwise the next step thinks for longer.


@router.post("/positions")
@droppable
async def open_position(request: Request, body: PositionText) -> ReadPosition:
    """Turn a position's text, or a link to one, into a record that starts there."""
    record = await PARSING.run(position_record, body.text)
    await replay_record(request, record)
    return {"record": record}


@router.post("/trees")
@droppable
async def make_tree(request: Request, body: GivenRecord) -> Tree:
    """Part a record into its moves."""
    game = await replay_record(request, body.record)
    return {"tree": write_tree(await PARSING.run(tree_of, game))}


@router.post("/entered")
@droppable
async def get_entered(request: Request, body: GivenRecord) -> EnteredJson:
    """Give how things stand after a record's lines, and what may be entered next."""
    record = await check_record(request, body.record)
    return await PARSING.run(lambda: entered_json(enter(record)))


@router.post("/continuations")
@droppable
async def continue_record(request: Request, body: Continuation) -> Continued:
    """Go on from a record, with new luck."""
    record = await check_record(request, body.record)
    return {"events": await PARSING.run(next_events, record, body.line)}


@router.post("/analyses")
@droppable
async def analyse_record(request: Request, body: AnalysisRequest) -> Analysis:
    """Give the best moves at the end of a record, for whoever is to move."""
    game = await replay_record(request, body.record, seed=0)
    coach = services_of(request).registry.coach
    steps_left = 0 if body.step is None else ANALYSIS_STEPS - 1 - body.step
    hints = await coach.analyse(game.view(game.to_move), steps_left)
    return {"hints": hints, "final": steps_left == 0}
