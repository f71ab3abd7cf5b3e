"""What is written in the same transaction as a table's change, to be worked off afterwards."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    BindParameter,
    Connection,
    Double,
    Integer,
    Select,
    String,
    bindparam,
    delete,
    insert,
    literal,
    select,
    update,
)

from tinkertable.web.model.alerts import alerts_for, outdated
from tinkertable.web.model.finished import finished_game
from tinkertable.web.model.json import encode
from tinkertable.web.model.table import Table, TableSummary
from tinkertable.web.storage.schema import (
    alerts,
    devices,
    finished_games,
    player_tables,
    subscriptions,
)

_WITHDRAW = delete(alerts).where(
    alerts.c.table_id == bindparam("at"),
    alerts.c.seat == bindparam("of"),
    alerts.c.kind == bindparam("which"),
)
_GIVEN = {"table_id": String, "seat": Integer, "kind": String, "after": Double, "due": Double}
# One for each device that has asked for alerts. The lock keeps it from going in the meantime.
_QUEUE = insert(alerts).from_select(
    ["device", *_GIVEN, "failures"],
    select(
        subscriptions.c.device,
        *(bindparam(f"new_{name}", type_=kind) for name, kind in _GIVEN.items()),
        literal(0),
    )
    .join_from(subscriptions, devices)
    .where(devices.c.player == bindparam("player"))
    .with_for_update(read=True, key_share=True, of=subscriptions),
)
_ASKED: BindParameter[str] = bindparam("asked", expanding=True)
_WITH_ALERTS = select(alerts.c.table_id).where(alerts.c.table_id.in_(_ASKED)).distinct()
_SUBSCRIBED = (
    select(devices.c.player).join(subscriptions).where(devices.c.player.in_(_ASKED)).distinct()
)


def save(connection: Connection, changes: Sequence[tuple[Table, Table]]) -> None:
    queued: list[dict[str, Any]] = []
    withdrawn, finished = [], []
    for old, new in changes:
        before, after, players = old.summary, new.summary, old.seating.players
        if not (players or new.seating.players):
            continue
        withdrawn += [
            {"at": after.id, "of": seat, "which": kind} for seat, kind in outdated(before, after)
        ]
        for player, seat, kind, uptime in alerts_for(before, after):
            values = zip(_GIVEN, (after.id, seat, kind, uptime, new.now.wall), strict=True)
            queued.append({"player": player} | {f"new_{name}": value for name, value in values})
        index_players(connection, after, players)
        if after.over and not before.over:
            this_table = player_tables.c.table_id == after.id
            connection.execute(update(player_tables).where(this_table), {"ended": after.changed})
        if game := finished_game(old, new):
            finished.append({"game": encode(game).decode()})
    withdrawn = _only_found(connection, _WITH_ALERTS, withdrawn, "at")
    queued = _only_found(connection, _SUBSCRIBED, queued, "player")
    adding = insert(finished_games)
    for statement, rows in ((_WITHDRAW, withdrawn), (_QUEUE, queued), (adding, finished)):
        if rows:
            connection.execute(statement, rows)


def _only_found(
    connection: Connection, query: Select[tuple[str]], rows: list[dict[str, Any]], key: str
) -> list[dict[str, Any]]:
    """One query for a whole batch spares a statement for each row, where it would do nothing."""
    asked = [*{row[key] for row in rows}]
    found = set(connection.scalars(query, {"asked": asked})) if asked else ()
    return [row for row in rows if row[key] in found]


def index_players(connection: Connection, table: TableSummary, before: set[str]) -> None:
    """Keep each player's list of tables in step with the seating."""
    players = table.seating.players
    if gone := before - players:
        rows = (player_tables.c.table_id == table.id) & player_tables.c.player.in_(gone)
        connection.execute(delete(player_tables).where(rows))
    row = {"table_id": table.id, "ended": table.changed if table.over else None, "hidden": False}
    if new := players - before:
        connection.execute(insert(player_tables), [row | {"player": player} for player in new])
