"""The browser app's routes for designing cards. Drafts stay in the browser: none is stored."""

import base64
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from tinkertable.base.json import as_json
from tinkertable.core.registry import find_variant
from tinkertable.spec.workshop import Checked, Draft
from tinkertable.web.errors import ErrorJson, error_json
from tinkertable.web.model.uploads import ask_workshop, workshop_of
from tinkertable.web.routes.context import Body, services_of
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.workers.lab import LabProgress
from tinkertable.web.workers.parsing import PARSING

router = APIRouter(prefix="/app/games/{game}/workshop", tags=["app"], route_class=JsonRoute)

_MAX_ROWS, _MAX_COLUMNS = 500, 120


class DraftRequest(Body):
    rows: list[Annotated[dict[str, str], Field(max_length=_MAX_COLUMNS)]] = Field(
        max_length=_MAX_ROWS
    )


class FileRequest(DraftRequest):
    suffix: Literal["csv", "xlsx"]


class ReportRequest(Body):
    players: int
    options: dict[str, Any]


class OpenedDraft(TypedDict):
    rows: Draft
    notes: list[ErrorJson]


class CheckedDraft(TypedDict):
    cards: list[Any]  # by row
    problems: list[ErrorJson]
    warnings: list[ErrorJson]


class Examples(TypedDict):
    examples: Mapping[str, Sequence[str]]


class DraftCards(TypedDict):
    cards: list[Any]


class DraftOptions(TypedDict):
    options: dict[str, Any]


class DraftFile(TypedDict):
    base64: str


class Picture(TypedDict):
    art: str


async def _ask(request: Request, game: str, method: str, *arguments: object) -> Any:
    readers = services_of(request).registry.file_readers
    return await readers.read(ask_workshop, game, method, *arguments)


@router.get("/examples")
async def get_examples(game: str) -> Examples:
    return {"examples": (await PARSING.run(workshop_of, game)).examples}


async def _open(request: Request, game: str, source: bytes | str) -> OpenedDraft:
    rows, notes = await _ask(request, game, "open", source)
    return {"rows": rows, "notes": list(map(error_json, notes))}


@router.get("/sets/{name}")
@droppable
async def open_built_in(request: Request, game: str, name: str) -> OpenedDraft:
    return await _open(request, game, name)


@router.post("/open")
@droppable
async def open_file(request: Request, game: str) -> OpenedDraft:
    return await _open(request, game, await request.body())


@router.post("/check")
@droppable
async def check_draft(request: Request, game: str, draft: DraftRequest) -> CheckedDraft:
    checked: Checked = await _ask(request, game, "check", draft.rows)
    problems, warnings = (list(map(error_json, each)) for each in checked[1:])
    return {"cards": as_json(checked.cards), "problems": problems, "warnings": warnings}


@router.post("/cards")
@droppable
async def get_draft_cards(request: Request, game: str, draft: DraftRequest) -> DraftCards:
    return {"cards": as_json(await _ask(request, game, "cards", draft.rows))}


@router.post("/options")
@droppable
async def get_draft_options(request: Request, game: str, draft: DraftRequest) -> DraftOptions:
    return {"options": await _ask(request, game, "options", draft.rows)}


@router.post("/file")
@droppable
async def get_draft_file(request: Request, game: str, draft: FileRequest) -> DraftFile:
    data = await _ask(request, game, "file", draft.rows, draft.suffix)
    return {"base64": base64.b64encode(data).decode()}


@router.post("/picture")
@droppable
async def read_picture(request: Request, game: str) -> Picture:
    return {"art": await _ask(request, game, "picture", await request.body())}


@router.post("/report")
@droppable
async def run_report(request: Request, game: str, body: ReportRequest) -> LabProgress:
    """Play some more games. Ask again until the answer has its `report`."""
    variant = await PARSING.run(find_variant, game, body.players, body.options)
    return await services_of(request).registry.lab.report(variant)
