"""The schema, its migrations, and databases that are full, old, new or broken."""

import asyncio
import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

import tinkertable as tt
from tests.web.client import eventually
from tests.web.stored_tables import stored_table
from tinkertable.core.registry import find_variant
from tinkertable.web.errors import RequestError
from tinkertable.web.model.seating import Seating, new_seats
from tinkertable.web.settings import Limits
from tinkertable.web.storage import queries
from tinkertable.web.storage.arrival import note_arrival
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.storage.notifications import listen
from tinkertable.web.storage.schema import metadata
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.tokens import digest


def open_file(path):
    return open_database(read_url(f"sqlite:///{path}"))


def any_move(table):
    return table.with_move(str(table.logged.game.legal_moves()[0]))


def test_the_migrations_make_the_schema(database):
    engine = open_database(read_url(database))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_database_of_the_first_release_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as connection:
        connection.executescript(Path(__file__).with_name("database-0001.sql").read_text("utf-8"))

    async def load():
        with closing(Store(open_file(tmp_path / "old"))) as store:
            summaries = await store.read(queries.latest_summaries, 10)
            return {
                c.game: (await TableRegistry(store, Limits()).find(c.id)).table for c in summaries
            }

    tables = asyncio.run(load())
    assert tables.keys() == {"ingenious", "gizmos"}
    for table in tables.values():
        assert table.seating.seats[table.seating.seat_of(digest("token-0"))].name == "Zoë"
        assert table.summary.number > table.summary.moves == len(table.logged.log) > 0
        assert table.summary.scores == table.logged.game.scores
        assert table.seating.proposal.kind == "undo"


def test_a_full_database_refuses_the_move_and_keeps_the_game(tmp_path):
    engine, pages = open_file(tmp_path / "tables"), [10**6]

    @event.listens_for(engine, "checkout")
    def limit_size(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages[0]}")

    async def fill(registry):
        seating = Seating(new_seats(["person"] * 4, False), "", "")
        tables = [
            await registry.create(find_variant("ingenious", 4, {}), seating) for _ in range(3)
        ]
        pages[0] = 1
        for live in tables * 50:
            before = live.table
            try:
                await live.change(any_move)
            except RequestError as error:
                return live, before, error
        pytest.fail("The database never filled up.")

    async def check():
        with closing(Store(engine)) as store:
            live, before, error = await fill(TableRegistry(store, Limits()))
            assert (error.code, str(error.__cause__.orig)) == (
                "storage_failed",
                "database or disk is full",
            )
            assert live.table is before
            stored = (await TableRegistry(store, Limits()).find(before.summary.id)).table
            assert (stored.summary, stored.history) == (before.summary, before.history)
            pages[0] = 10**6
            assert (await live.change(any_move)).summary.number == before.summary.number + 1

    asyncio.run(check())


def test_a_change_that_came_too_late_does_not_spoil_its_batch(database):
    async def check():
        with closing(Store(open_database(read_url(database)))) as store:
            tables = [stored_table(tt.new_game("gizmos"), {0: "a", 1: "b"}) for _ in range(5)]
            for table in tables:
                await store.write(queries.add_table, table, 10)
            assert await store.save(tables[2], any_move(tables[2]))
            saved = await asyncio.gather(*(store.save(table, any_move(table)) for table in tables))
            assert saved == [True, True, False, True, True]
            await store.write(queries.remove_old_tables, tables[0].summary.created)
            assert [each.number for each in await store.read(queries.latest_summaries, 9)] == [
                1
            ] * 5
            await store.write(queries.remove_old_tables, 2**40)
            assert await store.read(queries.latest_summaries, 9) == []

    asyncio.run(check())


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    with open_file(tmp_path / "tables").begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(tt.OptionError, match="newer Tinkertable"):
        open_file(tmp_path / "tables")


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / "letter").write_text("Dear Zoe, " * 100)
    with pytest.raises(tt.OptionError, match="not a database"):
        open_file(tmp_path / "letter")
    assert (tmp_path / "letter").read_text() == "Dear Zoe, " * 100


@pytest.mark.parametrize(
    "url", ["tables.db", "mysql://me:hunter2@db/x", "sqlite://", "postgresql://h:x/y"]
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(tt.OptionError, match="--database must be") as refused:
        read_url(url)
    assert "hunter2" not in str(refused.value)


def test_one_wait_for_a_lock_refuses_every_request_that_is_queued_behind_it(tmp_path):
    engine, attempts, arrived = open_file(tmp_path / "tables"), [], threading.Event()
    variant, seating = find_variant("gizmos", 2, {}), Seating(new_seats(["person"] * 2, 0), "", "")

    def wait_for_the_lock(connection):
        attempts.append(connection)
        arrived.wait()
        connection.exec_driver_sql("PRAGMA busy_timeout = 0")

    async def request(work, *arguments):
        note_arrival()
        with pytest.raises(RequestError, match="locked"):
            await work(*arguments)

    async def check():
        with closing(Store(engine)) as store:
            registry = TableRegistry(store, Limits())
            tables = [await registry.create(variant, seating) for _ in range(3)]
            with closing(sqlite3.connect(tmp_path / "tables")) as other:
                other.execute("BEGIN EXCLUSIVE")
                event.listen(engine, "begin", wait_for_the_lock)
                requests = [request(live.change, any_move) for live in tables * 3]
                requests += [request(registry.create, variant, seating) for _ in range(3)]
                waiting = asyncio.gather(*requests)
                await asyncio.sleep(0)
                arrived.set()
                await waiting
            assert len(attempts) == 1
            assert (await tables[0].change(any_move)).summary.number == 1

    asyncio.run(check())


def test_sqlite_is_told_to_reach_the_disk_itself_on_macos(tmp_path):
    with open_file(tmp_path / "tables").connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_database_that_can_only_be_read_is_refused_at_the_start(cluster):
    database = cluster.new_database()
    open_database(read_url(database)).dispose()
    with pytest.raises(tt.OptionError, match=r"Cannot write to the database .* read-only"):
        open_database(read_url(f"{database}?options=-c default_transaction_read_only=on"))


def test_a_file_that_another_user_owns_is_named_at_the_start(tmp_path, monkeypatch):
    (tmp_path / "tables-wal").touch()
    monkeypatch.setattr(os, "access", lambda path, _: path.name != "tables-wal")
    with pytest.raises(tt.OptionError, match="may not write tables-wal"):
        open_file(tmp_path / "tables")


def test_changes_are_heard_through_a_url_with_spaces_and_a_failure_is_logged(cluster, caplog):
    engine = open_database(read_url(f"{cluster.new_database()}?options=-c work_mem=8MB"))
    heard, stop = [], threading.Event()

    def after(statement, found):
        with engine.begin() as connection:
            connection.exec_driver_sql(statement)
        return found()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(listen, engine, lambda *change: heard.append(change), stop)
        try:
            assert eventually(lambda: after("NOTIFY tinkertable, 'a:1'", lambda: heard))[0] == (
                "a",
                1,
            )
            cut_off = (
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND query = 'LISTEN tinkertable'"
            )
            eventually(lambda: after(cut_off, lambda: "LISTEN failed" in caplog.text))
        finally:
            stop.set()
    engine.dispose()
