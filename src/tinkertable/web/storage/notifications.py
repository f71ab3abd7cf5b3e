"""Hears through PostgreSQL that a table has changed. It is only a hint: polling finds the rest."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from tinkertable.web.storage.database import cause_of
from tinkertable.web.storage.queries import CHANNEL

log = logging.getLogger("tinkertable.web")


def listen(engine: Engine, on_change: Callable[[str, int], object], stop: threading.Event) -> None:
    """Call `on_change` with each table's id and new version, until told to stop."""
    import psycopg

    reported = False
    while not stop.is_set():
        try:
            with _connect(engine) as connection:
                connection.autocommit = True
                connection.execute(f"LISTEN {CHANNEL}")
                reported = False
                while not stop.is_set():
                    for notification in connection.notifies(timeout=0.25):
                        _dispatch(notification.payload, on_change)
        except (psycopg.Error, SQLAlchemyError) as error:
            if not reported:
                log.warning("LISTEN failed, so changes are found by polling: %s", cause_of(error))
            reported = True
        stop.wait(1)


def _connect(engine: Engine) -> Any:
    """Take a connection from the engine for good: libpq would read its URL in another way."""
    pooled = engine.raw_connection()
    connection = pooled.driver_connection
    pooled.detach()
    return connection


def _dispatch(payload: str, on_change: Callable[[str, int], object]) -> None:
    for hint in payload.split():
        table_id, _, version = hint.partition(":")
        with suppress(ValueError):
            on_change(table_id, int(version))
