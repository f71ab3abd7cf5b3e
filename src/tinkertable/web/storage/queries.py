"""The SQL. Each function runs on a worker thread, inside one transaction."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import orjson
from pydantic import TypeAdapter
from sqlalchemy import (
    Connection,
    Integer,
    Row,
    Text,
    bindparam,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from tinkertable.base.json import shown_fields
from tinkertable.web.errors import DamagedTableError
from tinkertable.web.model.json import encode
from tinkertable.web.model.table import HistoryRow, Table, TableSummary
from tinkertable.web.storage import follow_ups
from tinkertable.web.storage.damage import check_summary, reporting_damage, salvaged_summary
from tinkertable.web.storage.schema import BOT_TO_MOVE, events, options, presence, tables

CHANNEL = "tinkertable"

_MAX_IDS = 500
_SUMMARY = TypeAdapter(TableSummary)
_HISTORY = TypeAdapter(tuple[HistoryRow, ...])
_OPTIONS = TypeAdapter(dict[str, Any])
_EVENT_COUNT = select(func.count()).where(events.c.table_id == tables.c.id).scalar_subquery()
_COUNTED_TABLES = select(tables, _EVENT_COUNT.label("events"))
_HAS_DEADLINE = tables.c.deadline.is_not(None)
_ADD_EVENT = insert(events)
_UPDATE_SUMMARY = (
    update(tables)
    .where(tables.c.id == bindparam("table"), tables.c.version == bindparam("expected"))
    .values(seating=func.coalesce(bindparam("new_seating", type_=Text), tables.c.seating))
)


class VersionConflictError(Exception):
    """Another process has made, changed or deleted a table first."""


@dataclass(frozen=True, slots=True)
class StoredTable:
    summary: TableSummary
    history: tuple[HistoryRow, ...]  # those after the number that was asked for
    options: Mapping[str, Any]  # only when all were


def add_table(connection: Connection, table: Table, limit: int) -> bool:
    """Store a new table, unless there are `limit` already."""
    if (connection.scalar(select(func.count()).select_from(tables)) or 0) >= limit:
        return False
    summary = table.summary
    fixed = {"id": summary.id, "game": summary.game, "created": summary.created}
    fixed["seating"] = _json(summary.seating)
    try:
        connection.execute(insert(tables), fixed | _summary_row(summary))
    except IntegrityError:
        raise VersionConflictError from None
    written = _json(table.logged.variant.written_options())
    connection.execute(insert(options), {"table_id": summary.id, "options": written})
    connection.execute(_ADD_EVENT, _event_rows(table, 0))
    follow_ups.index_players(connection, summary, set())
    return True


def save_changes(connection: Connection, changes: Sequence[tuple[Table, Table]]) -> None:
    """Replace each table with its next: all of them, or none."""
    summaries = [
        _summary_row(new.summary)
        | {
            "table": old.summary.id,
            "expected": old.summary.version,
            "new_seating": None if new.seating is old.seating else _json(new.seating),
        }
        for old, new in changes
    ]
    if connection.execute(_UPDATE_SUMMARY, summaries).rowcount != len(summaries):
        raise VersionConflictError
    if rows := [row for old, new in changes for row in _event_rows(new, len(old.history))]:
        connection.execute(_ADD_EVENT, rows)
    follow_ups.save(connection, changes)
    _notify(connection, [f"{new.summary.id}:{new.summary.version}" for _, new in changes])


def remove_table(connection: Connection, table_id: str) -> None:
    connection.execute(delete(tables).where(tables.c.id == table_id))
    _notify(connection, [f"{table_id}:-1"])


def remove_old_tables(connection: Connection, before: float) -> None:
    idle = tables.c.changed < before, tables.c.deadline.is_(None)
    old = select(tables.c.id).where(*idle).limit(_MAX_IDS)
    connection.execute(delete(tables).where(tables.c.id.in_(old)))


def read_table(connection: Connection, table_id: str, after: int = -1) -> StoredTable | None:
    """Give None for a table that is not there, and raise for one that is damaged."""
    this_table = (_COUNTED_TABLES if after < 0 else select(tables)).where(tables.c.id == table_id)
    row = connection.execute(this_table).first()
    if row is None:
        return None
    if (summary := _summary(row)).damaged:
        raise DamagedTableError
    if summary.number <= after:
        return StoredTable(summary, (), {})
    # The upper bound keeps out whatever has been committed since the summary was read.
    wanted = (events.c.table_id == table_id) & events.c.number.between(after + 1, summary.number)
    written: str | None = "{}"
    if after < 0:
        query = select(options.c.options).where(options.c.table_id == table_id)
        written = connection.scalar(query)
    found = connection.execute(select(events).where(wanted).order_by(events.c.number)).all()
    if written is None or len(found) < summary.number - after:
        if connection.execute(this_table).first() is None:
            return None  # It was deleted meanwhile.
        raise DamagedTableError
    with reporting_damage():
        later = [e._asdict() | {"texts": orjson.loads(e.texts)} for e in found]
        return StoredTable(
            summary, _HISTORY.validate_python(later), _OPTIONS.validate_json(written)
        )


def read_summaries(connection: Connection, ids: Collection[str]) -> list[TableSummary]:
    query = _COUNTED_TABLES.where(tables.c.id.in_(ids))
    return [_summary(row) for row in connection.execute(query)]


def latest_summaries(connection: Connection, limit: int) -> list[TableSummary]:
    newest_first = tables.c.changed.desc()
    latest = select(tables.c.id).order_by(newest_first).limit(limit).correlate(None)
    query = _COUNTED_TABLES.where(tables.c.id.in_(latest)).order_by(newest_first)
    return [_summary(row) for row in connection.execute(query)]


def read_versions(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    """Ask for them all as one text: fetching rows would take the GIL from the tables for each."""
    version = cast(cast(tables.c.version, Integer), Text)  # SQLite lets a damaged one be anything.
    joined = func.aggregate_strings(tables.c.id + " " + version, " ")
    versions: dict[str, int] = {}
    for start in range(0, len(ids), _MAX_IDS):
        some = tables.c.id.in_(ids[start : start + _MAX_IDS])
        words = (connection.scalar(select(joined).where(some)) or "").split()
        versions.update(zip(words[::2], map(int, words[1::2]), strict=True))
    return versions


def waiting_for_bots(connection: Connection, since: float) -> list[str]:
    query = select(tables.c.id).where(BOT_TO_MOVE, tables.c.changed <= since)
    return list(connection.scalars(query))


def games_with_deadlines(connection: Connection) -> list[str]:
    query = select(tables.c.game).where(_HAS_DEADLINE).distinct()
    return list(connection.scalars(query))


def any_deadline(connection: Connection) -> bool:
    return connection.scalar(select(tables.c.deadline).where(_HAS_DEADLINE).limit(1)) is not None


def overdue(connection: Connection, uptime: float) -> list[str]:
    return list(connection.scalars(select(tables.c.id).where(tables.c.deadline <= uptime)))


def exchange_presence(
    connection: Connection, process: str, seats: Mapping[str, Sequence[int]], max_age: float
) -> dict[str, frozenset[int]]:
    """Say which seats are connected here, by table, and get those connected elsewhere."""
    now = time.time()
    gone = (presence.c.process == process) | (presence.c.seen < now - max_age)
    connection.execute(delete(presence).where(gone))
    remote: dict[str, frozenset[int]] = {}
    for text in connection.scalars(select(presence.c.seats)):
        for table_id, more in orjson.loads(text).items():
            remote[table_id] = remote.get(table_id, frozenset()).union(more)
    if seats:
        row = {"process": process, "seen": now, "seats": _json(seats)}
        connection.execute(insert(presence), row)
    return remote


def _notify(connection: Connection, changes: Sequence[str]) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_notify(CHANNEL, " ".join(changes))))


def _summary_row(summary: TableSummary) -> dict[str, Any]:
    return {
        "version": summary.version,
        "number": summary.number,
        "moves": summary.moves,
        "to_move": summary.to_move,
        "bot_to_move": summary.bot_to_move is not None,
        "scores": _json(summary.scores),
        "ranks": _json(summary.ranks),
        "changed": summary.changed,
        "reason": summary.reason,
        "clock": summary.clock and _json(summary.clock),
        "deadline": summary.deadline,
    }


def _summary(row: Row[Any]) -> TableSummary:
    fields = row._asdict()
    try:
        decoded = {name: orjson.loads(fields[name]) for name in ("scores", "ranks", "seating")}
        decoded["clock"] = orjson.loads(fields["clock"] or "null")
        summary = _SUMMARY.validate_python(fields | decoded)
        check_summary(summary)
    except ValueError:
        return salvaged_summary(fields)
    miscounted = "events" in fields and fields["events"] != summary.number + 1
    return replace(summary, damaged=True) if miscounted else summary


def _event_rows(table: Table, start: int) -> list[dict[str, Any]]:
    return [
        shown_fields(row) | {"table_id": table.summary.id, "number": at, "texts": _json(row.texts)}
        for at, row in enumerate(table.history[start:], start)
    ]


def _json(value: object) -> str:
    return encode(value).decode()
