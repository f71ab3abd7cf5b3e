"""Puts a chosen game into a server's database, as if it had been played there."""

import time

from tinkertable.web.model.clock import Moment
from tinkertable.web.model.seating import Seat, Seating
from tinkertable.web.model.table import new_table
from tinkertable.web.storage import queries
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.tokens import digest, new_table_id


def stored_table(game, tokens, **more):
    seats = tuple(Seat(True, at, token=digest(token)) for at, token in tokens.items())
    return new_table(new_table_id(), game, Seating(seats, "", "", **more), Moment(time.time(), 0))


def insert_table(server, game, tokens):
    """Give the new table's id."""
    table = stored_table(game, tokens)
    engine = open_database(read_url(f"sqlite:///{server.folder / 'tables.sqlite'}"))
    with engine.begin() as connection:
        queries.add_table(connection, table, limit=10**9)
    engine.dispose()
    return table.summary.id
