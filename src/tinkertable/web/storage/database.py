"""Opens a database from its URL, and brings its schema up to date."""

import os
import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, false, make_url, update
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from tinkertable.base.errors import OptionError
from tinkertable.base.files import data_root
from tinkertable.web.storage.schema import metadata

WAIT_SECONDS = 3  # for a lock or a connection, before a request is refused
CONNECTIONS = 6

_MIGRATION_LOCK = 0x54696E6B
# With FULL, a commit outlasts a power cut as well as a crash. On macOS that also takes fullfsync.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON")
_SCHEMES = {
    "sqlite": "sqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "postgresql+psycopg": "postgresql+psycopg",
}


def read_url(text: str | None) -> URL:
    if text is None:
        return URL.create("sqlite", database=str(data_root().absolute() / "tables.sqlite"))
    with suppress(ArgumentError, KeyError, ValueError):
        url = make_url(text)
        url = url.set(drivername=_SCHEMES[url.drivername])
        if url.drivername != "sqlite":
            return url
        if url.database not in (None, "", ":memory:") and not url.host:
            return url.set(database=str(Path(url.database or "").expanduser().absolute()))
    # The text is not repeated, since it may hold a password.
    raise OptionError(
        "bad_database", "--database must be sqlite:///FILE or postgresql://USER@HOST/NAME."
    )


def open_database(url: URL) -> Engine:
    try:
        engine = _sqlite(url) if url.drivername == "sqlite" else _postgresql(url)
        migrate(engine)
        _try_writing(engine)
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        raise OptionError(
            "cannot_open_database",
            "Cannot open the database {name}: {why}",
            name=url.database,
            why=cause_of(error),
        ) from error
    return engine


def migrate(engine: Engine) -> None:
    config = Config()
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    with engine.begin() as connection:
        _lock_schema(connection)
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise OptionError(
                "newer_database",
                "The database {name} was written by a newer Tinkertable, or by another program.",
                name=engine.url.database,
            ) from error


def cause_of(error: BaseException) -> str:
    """Give the driver's own first line, without the statement and its values."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0]


def _try_writing(engine: Engine) -> None:
    """A database that another user restored may open, and would then fail on the first move."""
    try:
        with engine.begin() as connection:
            for table in metadata.sorted_tables:
                column = table.columns[0]
                connection.execute(update(table).where(false()).values({column: column}))
    except SQLAlchemyError as error:
        raise OptionError(
            "cannot_write_database",
            "Cannot write to the database {name}: {why}. "
            "Does it belong to the user who runs the server?",
            name=engine.url.database,
            why=cause_of(error),
        ) from error


def _lock_schema(connection: Connection) -> None:
    """Make processes that start together migrate one at a time, and each wholly or not at all."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")


def _sqlite(url: URL) -> Engine:
    path = Path(url.database or "")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():  # It holds every rack, so other users of the machine may not read it.
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    for suffix in ("", "-wal", "-shm"):  # SQLite's own error would not say which, or why.
        file = path.with_name(path.name + suffix)
        if not os.access(file, os.R_OK | os.W_OK) and file.exists():
            raise PermissionError(f"this user may not write {file.name}. Who owns it?")
    engine = create_engine(url, pool_size=CONNECTIONS, connect_args={"timeout": WAIT_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # Otherwise one damaged text would fail every query that meets it.
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    try:
        engine = create_engine(
            url,
            pool_size=CONNECTIONS,
            pool_pre_ping=True,
            connect_args={"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": 10_000},
        )
    except ImportError as error:
        raise OptionError(
            "no_postgres_driver",
            "PostgreSQL needs the postgres extra. In Tinkertable's folder, run "
            '"uv sync --inexact --extra postgres" or "pip install .[postgres]".',
        ) from error

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'; SET statement_timeout = '30s'")
        connection.commit()

    return engine
