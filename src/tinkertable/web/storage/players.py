"""The SQL for players, their devices and codes, and their lists of tables."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, select, tuple_, update

from tinkertable.web.storage.schema import (
    codes,
    devices,
    player_tables,
    players,
    subscriptions,
    tallies,
)
from tinkertable.web.storage.server import note_sign_out
from tinkertable.web.tokens import new_table_id

CodeKind = Literal["link", "recovery"]

MAX_DEVICES = 20

_MAX_UNFINISHED = 500
_RECENT_TABLES = 200  # among which someone's opponents are looked for
_MAX_IDS = 500


class Device(NamedTuple):
    """A browser that is signed in, with its player."""

    id: str
    seen: float
    player: str
    name: str  # the player's
    on_ladder: bool


class NewDevice(NamedTuple):
    secret: str  # a digest
    name: str
    created: float


@dataclass(frozen=True, slots=True)
class ListedDevice:
    id: str
    name: str
    created: float
    seen: float
    alerts: bool


@dataclass(frozen=True, slots=True)
class Opponent:
    id: str
    name: str


def find_device(connection: Connection, secret: str) -> Device | None:
    columns = devices.c.id, devices.c.seen, players.c.id, players.c.name, players.c.on_ladder
    query = select(*columns).join_from(devices, players).where(devices.c.secret == secret)
    row = connection.execute(query).first()
    return None if row is None else Device(*row)


def add_player(connection: Connection, name: str, device: NewDevice) -> Device:
    player = {"id": new_table_id(), "name": name, "created": device.created, "on_ladder": False}
    connection.execute(insert(players), player)
    return _add_device(connection, str(player["id"]), device)


def change_player(connection: Connection, player: str, name: str, on_ladder: bool) -> None:
    changes = {"name": name, "on_ladder": on_ladder}
    connection.execute(update(players).where(players.c.id == player), changes)


def remove_player(connection: Connection, player: str) -> None:
    connection.execute(delete(players).where(players.c.id == player))
    connection.execute(delete(player_tables).where(player_tables.c.player == player))
    note_sign_out(connection)


def list_devices(connection: Connection, player: str) -> list[ListedDevice]:
    columns = devices.c.id, devices.c.name, devices.c.created, devices.c.seen
    query = select(*columns, subscriptions.c.device.is_not(None))
    query = query.outerjoin_from(devices, subscriptions).where(devices.c.player == player)
    return [ListedDevice(*row) for row in connection.execute(query.order_by(devices.c.seen.desc()))]


def note_visit(connection: Connection, device: str, now: float) -> None:
    connection.execute(update(devices).where(devices.c.id == device), {"seen": now})


def sign_out(connection: Connection, player: str, device: str) -> None:
    """A link that the device may have made goes with it."""
    own = devices.c.player == player, devices.c.id == device
    if connection.execute(delete(devices).where(*own)).rowcount:
        connection.execute(delete(codes).where(codes.c.player == player, codes.c.kind == "link"))
        note_sign_out(connection)


def signed_in(connection: Connection, ids: list[str]) -> set[str]:
    batches = (ids[start : start + _MAX_IDS] for start in range(0, len(ids), _MAX_IDS))
    queries = (select(devices.c.id).where(devices.c.id.in_(some)) for some in batches)
    return {found for query in queries for found in connection.scalars(query)}


def set_code(
    connection: Connection, player: str, kind: CodeKind, secret: str, expires: float
) -> None:
    """A new code ends the last of its kind."""
    connection.execute(update(players).where(players.c.id == player).values(id=players.c.id))
    connection.execute(delete(codes).where(codes.c.player == player, codes.c.kind == kind))
    row = {"player": player, "kind": kind, "secret": secret, "expires": expires}
    connection.execute(insert(codes), row)


def recovery_expires(connection: Connection, player: str, now: float) -> float | None:
    wanted = codes.c.player == player, codes.c.kind == "recovery", codes.c.expires > now
    expires: float | None = connection.scalar(select(codes.c.expires).where(*wanted))
    return expires


def has_one_way_in(connection: Connection, player: str, now: float) -> bool:
    """Say whether a player would be lost with one device."""
    return len(list_devices(connection, player)) == 1 and not recovery_expires(
        connection, player, now
    )


def code_owner(connection: Connection, secret: str, now: float) -> Opponent | None:
    query = select(players.c.id, players.c.name).join_from(codes, players)
    row = connection.execute(query.where(codes.c.secret == secret, codes.c.expires > now)).first()
    return None if row is None else Opponent(*row)


def redeem_code(connection: Connection, secret: str, device: NewDevice) -> Device | None:
    """Spend a code on a new device. Of two who race, only the one that deletes it gets in."""
    owner = code_owner(connection, secret, device.created)
    if (
        owner is None
        or not connection.execute(delete(codes).where(codes.c.secret == secret)).rowcount
    ):
        return None
    for forgotten in list_devices(connection, owner.id)[MAX_DEVICES - 1 :]:
        sign_out(connection, owner.id, forgotten.id)
    return _add_device(connection, owner.id, device)


def _add_device(connection: Connection, player: str, device: NewDevice) -> Device:
    row = device._asdict() | {"id": new_table_id(), "player": player, "seen": device.created}
    connection.execute(insert(devices), row)
    added = find_device(connection, device.secret)
    assert added
    return added


def all_tables(connection: Connection, player: str) -> list[str]:
    query = select(player_tables.c.table_id).where(player_tables.c.player == player)
    return list(connection.scalars(query.order_by(player_tables.c.ended)))


def unfinished_tables(connection: Connection, player: str) -> list[str]:
    mine = player_tables.c.player == player, ~player_tables.c.hidden
    query = select(player_tables.c.table_id).where(*mine, player_tables.c.ended.is_(None))
    return list(connection.scalars(query.limit(_MAX_UNFINISHED)))


def finished_tables(
    connection: Connection, player: str, before: tuple[float, str] | None, count: int
) -> list[str]:
    """List the latest, or those that ended before a table with this time and id."""
    ended, table = player_tables.c.ended, player_tables.c.table_id
    earlier = ended.is_not(None) if before is None else tuple_(ended, table) < before
    query = select(table).where(player_tables.c.player == player, ~player_tables.c.hidden, earlier)
    return list(connection.scalars(query.order_by(ended.desc(), table.desc()).limit(count)))


def hide_table(connection: Connection, player: str, table_id: str) -> None:
    row = player_tables.c.player == player, player_tables.c.table_id == table_id
    connection.execute(update(player_tables).where(*row), {"hidden": True})


def opponents(connection: Connection, player: str) -> list[Opponent]:
    """List the other players at someone's latest tables, and all with a result against them."""
    recent = finished_tables(connection, player, None, _RECENT_TABLES)
    tables = player_tables.c.table_id.in_([*unfinished_tables(connection, player), *recent])
    met = {*connection.scalars(select(player_tables.c.player).where(tables))}
    people = tallies.c.player == player, ~tallies.c.bot
    met |= {*connection.scalars(select(tallies.c.opponent).where(*people))}
    return [Opponent(*row) for row in names_of(connection, met - {player}).items()]


def names_of(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    query = select(players.c.id, players.c.name).where(players.c.id.in_(ids))
    return {row.id: row.name for row in connection.execute(query.order_by(players.c.name))}
