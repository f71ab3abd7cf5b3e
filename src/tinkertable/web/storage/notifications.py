"""Hears through PostgreSQL that a table has changed. It is only a hint: polling finds the rest."""

import threading
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Engine

from tinkertable.web.storage.queries import CHANNEL


def listen(engine: Engine, hear: Callable[[str, int], object], stop: threading.Event) -> None:
    """Call `hear` with each table's id and new version, until told to stop."""
    import psycopg

    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(address, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notification in connection.notifies(timeout=0.25):
                    _pass_on(notification.payload, hear)
        stop.wait(1)


def _pass_on(payload: str, hear: Callable[[str, int], object]) -> None:
    for hint in payload.split():
        table_id, _, version = hint.partition(":")
        with suppress(ValueError):
            hear(table_id, int(version))
