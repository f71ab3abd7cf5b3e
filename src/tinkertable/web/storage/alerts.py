"""The SQL for subscriptions to Web Push, and for the alerts that wait to be sent to them."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from tinkertable.web.model.alerts import AlertKind
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.table import TableSummary
from tinkertable.web.storage.queries import read_summaries
from tinkertable.web.storage.schema import alerts, subscriptions

_MAX_DUE = 500


@dataclass(frozen=True, slots=True)
class Subscription:
    endpoint: str
    p256dh: str
    auth: str
    language: str


class ClaimedAlert(NamedTuple):
    id: int
    kind: AlertKind
    seat: int
    waited: float  # seconds since it was first due
    failures: int
    subscription: Subscription
    table: TableSummary


def subscribe(connection: Connection, device: str, subscription: Subscription) -> None:
    """A browser has one endpoint, so any other device that had it is that browser's past."""
    same = subscriptions.c.endpoint == subscription.endpoint
    connection.execute(delete(subscriptions).where(same, subscriptions.c.device != device))
    row = asdict(subscription)
    if not connection.execute(update(subscriptions).filter_by(device=device), row).rowcount:
        connection.execute(insert(subscriptions), row | {"device": device})


def unsubscribe(connection: Connection, device: str) -> None:
    connection.execute(delete(subscriptions).filter_by(device=device))


def drop_endpoint(connection: Connection, endpoint: str) -> None:
    connection.execute(delete(subscriptions).filter_by(endpoint=endpoint))


def due_alerts(connection: Connection, now: Moment) -> list[int]:
    query = select(alerts.c.id).where(alerts.c.after <= now.uptime, alerts.c.due <= now.wall)
    return list(connection.scalars(query.order_by(alerts.c.due).limit(_MAX_DUE)))


def claim(
    connection: Connection, alert_id: int, now: Moment, seconds: float
) -> ClaimedAlert | None:
    """Take an alert for so many seconds. If its sender dies, it is then due again."""
    taken = {"due": now.wall + seconds, "first_due": func.coalesce(alerts.c.first_due, now.wall)}
    this = alerts.c.id == alert_id
    if not connection.execute(
        update(alerts).where(this, alerts.c.due <= now.wall).values(taken)
    ).rowcount:
        return None
    query = select(alerts, *subscriptions.columns[1:]).join_from(alerts, subscriptions)
    row = connection.execute(query.where(this)).one()
    subscription = Subscription(row.endpoint, row.p256dh, row.auth, row.language)
    (table,) = read_summaries(connection, [row.table_id])
    waited = now.wall - row.first_due
    return ClaimedAlert(row.id, row.kind, row.seat, waited, row.failures, subscription, table)


def postpone(connection: Connection, alert_id: int, due: float, failures: int) -> None:
    connection.execute(update(alerts).filter_by(id=alert_id), {"due": due, "failures": failures})


def remove(connection: Connection, alert_id: int) -> None:
    connection.execute(delete(alerts).filter_by(id=alert_id))
