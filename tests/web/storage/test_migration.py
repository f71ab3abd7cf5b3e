"""A database of the first release migrates whole, and its seats join their browsers' players."""

import sqlite3
from contextlib import closing

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, select

from tests.compatibility.test_first_release import DATA, EXPECTED, as_released
from tests.web.client import Table, accepted
from tests.web.handed_time import World
from tests.web.seated import my_tables, resign
from tinkertable.web.storage.database import read_url

NAMES = ("tables", "table_options", "events")


def restore_first_release(database):
    """Give the tables as they were then, and the rows that are put into them."""
    engine, config, old = create_engine(read_url(database)), Config(), MetaData()
    config.set_main_option("script_location", "tinkertable.web.storage:migrations")
    file = f"{(DATA / 'tables.sqlite').as_uri()}?immutable=1"
    with engine.begin() as connection, closing(sqlite3.connect(file, uri=True)) as source:
        config.attributes["connection"], source.row_factory = connection, sqlite3.Row
        command.upgrade(config, "0001")
        old.reflect(connection)
        for name in NAMES:
            rows = source.execute(f"SELECT * FROM {name}")
            connection.execute(insert(old.tables[name]), [dict(row) for row in rows])
        rows = {old.tables[name]: {*connection.execute(select(old.tables[name]))} for name in NAMES}
    engine.dispose()
    return rows


def test_every_row_and_every_seat_is_kept(database):
    before = restore_first_release(database)
    with World(database) as world:
        assert {table: set(world.sql(select(table))) for table in before} == before
        ada = world.player()
        for saved in EXPECTED["tables"]:
            held = {"secrets": saved["tokens"][:1]}
            assert accepted(ada.post(f"/app/player/tables/{saved['id']}", held))["secrets"] == [
                True
            ]
            table = Table(ada, saved["id"], tokens={0: "player.0"})
            status = table.get(0)
            del status["view"]["components"]
            view = saved["status"]["view"]
            assert as_released(status["view"], view) == view
            assert (table.log(), status["clock"]) == (saved["log"], None)
            assert status["over"] or accepted(resign(table, 0))
        assert sorted(my_tables(ada)) == sorted(saved["id"] for saved in EXPECTED["tables"])
