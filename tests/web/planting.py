"""Puts a chosen game into a server's database, as if it had been played there."""

from dataclasses import replace

from tinkertable.web import keys
from tinkertable.web.model.match import Match, count_moves, game_after
from tinkertable.web.model.seating import Seat, Seating
from tinkertable.web.model.table import Event, new_table
from tinkertable.web.storage import queries
from tinkertable.web.storage.database import open_database, read_url


def stored_form(game, tokens):
    seats = tuple(Seat(True, at, token=keys.digest(token)) for at, token in tokens.items())
    table = new_table(keys.new_table_id(), game._variant, Seating(seats, "", ""))
    match = Match(game_after(game, 0))
    start = Event("start", None, 0, tuple(match.game.record()["events"]))
    table = replace(table, match=match, events=(start,))
    for moves in range(count_moves(game)):
        texts = Match(game_after(game, moves + 1)).texts_since(table.match)
        table = table._with(
            table.match.follow(texts), Event("move", table.cover.to_move, moves, texts)
        )
    return table


def plant(server, game, tokens):
    """Give the new table's id."""
    table = stored_form(game, tokens)
    engine = open_database(read_url(f"sqlite:///{server.folder / 'tables.sqlite'}"))
    with engine.begin() as connection:
        queries.add_table(connection, table, most=10**9)
    engine.dispose()
    return table.cover.id
