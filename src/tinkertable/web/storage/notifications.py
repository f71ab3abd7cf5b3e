"""Hears through PostgreSQL that a table has changed. It is only a hint: polling finds the rest."""

import threading
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Engine

from tinkertable.web.storage.queries import CHANNEL


def listen(engine: Engine, on_change: Callable[[str, int], object], stop: threading.Event) -> None:
    """Call `on_change` with each table's id and new version, until told to stop."""
    import psycopg

    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(address, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notification in connection.notifies(timeout=0.25):
                    _dispatch(notification.payload, on_change)
        stop.wait(1)


def _dispatch(payload: str, on_change: Callable[[str, int], object]) -> None:
    for hint in payload.split():
        table_id, _, version = hint.partition(":")
        with suppress(ValueError):
            on_change(table_id, int(version))
