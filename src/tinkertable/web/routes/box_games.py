"""The browser app's routes for games that are played with the real box."""

import hashlib
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from tinkertable.core.entered import Entered, as_watched, enter
from tinkertable.core.records import read_record, to_json
from tinkertable.core.registry import game_name
from tinkertable.web.errors import RequestError, no_table, not_owner, too_many_tables
from tinkertable.web.model.box_game import BoxGame, BoxStanding, changed_box_game, new_box_game
from tinkertable.web.model.entered import EnteredJson, entered_json, watched_json
from tinkertable.web.model.logged_game import board_of
from tinkertable.web.model.seating import MAX_NAME_LENGTH
from tinkertable.web.model.uploads import require_few_events
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import Body, Caller, ClientSecret, CurrentCaller, TableId
from tinkertable.web.routes.public import RecordJson, read_variant
from tinkertable.web.routes.responses import JsonRoute
from tinkertable.web.storage import box_games
from tinkertable.web.storage.damage import reporting_damage
from tinkertable.web.storage.queries import VersionConflictError
from tinkertable.web.tokens import TABLE_ID, derived_secret, derived_table_id, digest
from tinkertable.web.workers.parsing import PARSING

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)

_MAX_LIST = 200

Names = Annotated[list[Annotated[str, Field(max_length=MAX_NAME_LENGTH)]], Field(max_length=16)]


class NewBox(Body):
    game: str
    names: Names
    options: dict[str, Any] | None = None
    key: ClientSecret


class BoxChange(Body):
    version: int  # that was changed
    lines: list[str]
    names: Names


class KnownBoxes(Body):
    ids: list[str] = Field(max_length=_MAX_LIST)


class CreatedBox(TypedDict):
    id: str
    owner: str


class BoxSummary(TypedDict):
    id: str
    game: str
    version: int
    changed: float
    standing: BoxStanding | None  # None if it is damaged


class Box(TypedDict):
    version: int
    names: tuple[str, ...]
    keeper: bool  # whether the caller keeps the score, and so is sent the racks and the lines
    record: RecordJson
    entered: EnteredJson


@router.post("/boxes")
async def make_box(request: Request, caller: CurrentCaller, body: NewBox) -> CreatedBox:
    """Begin to keep a score. The same body sent again gives the same answer, and no second game."""
    registry, key = caller.services.registry, hashlib.sha256(await request.body()).hexdigest()
    box_id, owner = derived_table_id(key), derived_secret(key, "owner")
    variant = await read_variant(body.game, len(body.names), body.options or {})
    board_of(variant)
    if not await registry.store.read(box_games.read_box_summaries, [box_id]):
        caller.services.rate_limiter.count_new_table(client_of(request.scope))
        await registry.warmup.wait_for(variant.name)
        now = registry.time.now().wall
        box, _ = await PARSING.run(new_box_game, box_id, digest(owner), variant, body.names, now)
        with suppress(VersionConflictError):
            if not await registry.store.write(box_games.add_box, box, registry.limits.tables):
                raise too_many_tables()
    return {"id": box_id, "owner": owner}


@router.post("/box-summaries")
async def list_boxes(caller: CurrentCaller, known: KnownBoxes) -> list[BoxSummary]:
    """Say how some games stand, without replaying them. A follower asks this until one changes."""
    ids = list(filter(TABLE_ID.fullmatch, known.ids))
    found = await caller.services.registry.store.read(box_games.read_box_summaries, ids)
    return [
        BoxSummary(id=box_id, game=game, version=version, changed=changed, standing=standing)
        for box_id, game, _, version, changed, standing in found
    ]


@router.get("/boxes/{id}")
async def get_box(caller: CurrentCaller, box_id: TableId) -> Box:
    """Give the game to its keeper, or to anyone else as a spectator knows it."""
    box = await _find(caller, box_id)
    return await PARSING.run(lambda: _box_json(box, _stored(box), caller.secret == box.owner))


@router.post("/boxes/{id}/lines")
async def change_box(caller: CurrentCaller, box_id: TableId, body: BoxChange) -> Box:
    """Replace the lines and the names. Sending the same again changes nothing."""
    registry, old = caller.services.registry, await _find(caller, box_id)
    if caller.secret != old.owner:
        raise not_owner()
    require_few_events(len(body.lines), registry.limits.record_events)
    now = registry.time.now().wall
    new, entered = await PARSING.run(changed_box_game, old, body.lines, body.names, now)
    if new is not old and not (
        body.version == old.version and await registry.store.write(box_games.save_box, new)
    ):
        raise RequestError("box_changed", "This game has been changed on another screen.")
    return await PARSING.run(_box_json, new, entered, True)


@router.delete("/boxes/{id}")
async def delete_box(caller: CurrentCaller, box_id: TableId) -> dict[str, Any]:
    store = caller.services.registry.store
    found = await store.read(box_games.read_box_summaries, [_checked(box_id)])
    if not found:
        raise no_table()
    if not caller.is_host and caller.secret != found[0].owner:
        raise not_owner()
    await store.write(box_games.remove_box, box_id)
    return {}


def _checked(box_id: str) -> str:
    if not TABLE_ID.fullmatch(box_id):
        raise no_table()
    return box_id


async def _find(caller: Caller, box_id: str) -> BoxGame:
    registry = caller.services.registry
    box = await registry.store.read(box_games.read_box, _checked(box_id))
    if box is None:
        raise no_table()
    with reporting_damage():
        name = game_name(box.game)
    await registry.warmup.wait_for(name)
    return box


def _stored(box: BoxGame) -> Entered:
    with reporting_damage():
        return enter(read_record(box.record))


def _box_json(box: BoxGame, entered: Entered, keeper: bool) -> Box:
    if keeper:
        record, sent = box.record, entered_json(entered)
    else:
        watched = as_watched(entered)
        record, sent = to_json(watched.record), watched_json(watched)
    return {
        "version": box.version,
        "names": box.standing.names,
        "keeper": keeper,
        "record": record | {"names": box.standing.names},
        "entered": sent,
    }
