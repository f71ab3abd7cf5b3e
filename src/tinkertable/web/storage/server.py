"""The SQL for the one row that all of a server's processes share."""

from typing import NamedTuple

from sqlalchemy import Connection, case, func, select, update

from tinkertable.web.storage.schema import server


class Heartbeat(NamedTuple):
    seen: float  # the time of the last one
    downtime: float  # the seconds in all for which no process was running


def server_id(connection: Connection) -> str:
    return str(connection.scalar(select(server.c.id)))


def last_heartbeat(connection: Connection) -> Heartbeat:
    return Heartbeat(*connection.execute(select(server.c.seen, server.c.downtime)).one())


def beat(connection: Connection, now: float, max_gap: float) -> Heartbeat:
    """Note that the server is running. A longer gap since the last beat was all downtime.

    So is a step back of the machine's clock, which keeps the uptime from following it.
    """
    gap = now - server.c.seen
    down = case((func.abs(gap) > max_gap, gap), else_=0)
    connection.execute(update(server).values(seen=now, downtime=server.c.downtime + down))
    return last_heartbeat(connection)


def count_sign_outs(connection: Connection) -> int:
    return connection.scalar(select(server.c.sign_outs)) or 0


def note_sign_out(connection: Connection) -> None:
    connection.execute(update(server).values(sign_outs=server.c.sign_outs + 1))


def push_key(connection: Connection, new_key: str) -> str:
    """Give the private key that signs alerts. The first that any process offers is kept."""
    connection.execute(update(server).where(server.c.push_key.is_(None)), {"push_key": new_key})
    return str(connection.scalar(select(server.c.push_key)))
