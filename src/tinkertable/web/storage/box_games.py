"""The SQL for games that are played with the real box. Each is one row."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

import orjson
from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from tinkertable.web.model.box_game import BoxGame, BoxStanding
from tinkertable.web.model.json import encode
from tinkertable.web.storage.damage import reporting_damage
from tinkertable.web.storage.queries import VersionConflictError
from tinkertable.web.storage.schema import box_games

_BOX = TypeAdapter(BoxGame)
_STANDING = TypeAdapter(BoxStanding)


class BoxSummary(NamedTuple):
    id: str
    game: str
    owner: str
    version: int
    changed: float
    standing: BoxStanding | None  # None if it is damaged


def add_box(connection: Connection, box: BoxGame, limit: int) -> bool:
    """Store a new game, unless there are `limit` already."""
    if (connection.scalar(select(func.count()).select_from(box_games)) or 0) >= limit:
        return False
    fixed = {"id": box.id, "game": box.game, "owner": box.owner, "created": box.created}
    try:
        connection.execute(insert(box_games), fixed | _changing(box))
    except IntegrityError:
        raise VersionConflictError from None
    return True


def save_box(connection: Connection, box: BoxGame) -> bool:
    """Replace the version before this one, unless that has been replaced already."""
    earlier = (box_games.c.id == box.id) & (box_games.c.version == box.version - 1)
    return connection.execute(update(box_games).where(earlier), _changing(box)).rowcount == 1


def read_box(connection: Connection, box_id: str) -> BoxGame | None:
    row = connection.execute(select(box_games).where(box_games.c.id == box_id)).first()
    if row is None:
        return None
    with reporting_damage():
        decoded = {"standing": orjson.loads(row.standing), "record": orjson.loads(row.record)}
        return _BOX.validate_python(row._asdict() | decoded)


def read_box_summaries(connection: Connection, ids: Collection[str]) -> list[BoxSummary]:
    columns = [box_games.c[name] for name in BoxSummary._fields]
    summaries = []
    for row in connection.execute(select(*columns).where(box_games.c.id.in_(ids))):
        standing, changed = None, row.changed if isinstance(row.changed, float) else 0.0
        with suppress(ValueError):
            standing = _STANDING.validate_json(row.standing)
        summaries.append(BoxSummary(row.id, row.game, row.owner, row.version, changed, standing))
    return summaries


def remove_box(connection: Connection, box_id: str) -> None:
    connection.execute(delete(box_games).where(box_games.c.id == box_id))


def remove_old_boxes(connection: Connection, before: float) -> None:
    connection.execute(delete(box_games).where(box_games.c.changed < before))


def _changing(box: BoxGame) -> dict[str, Any]:
    return {
        "version": box.version,
        "changed": box.changed,
        "standing": encode(box.standing).decode(),
        "record": encode(box.record).decode(),
    }
