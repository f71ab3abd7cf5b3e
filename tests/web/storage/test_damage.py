"""A damaged table is reported as that, can be deleted, and disturbs no other."""

import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

import tinkertable as tt
from tests.web.client import Table, accepted, error_of
from tests.web.stored_tables import insert_table
from tinkertable.web.storage import queries
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.tokens import digest

LAST = "AND number = 2"
SEEN_IN_A_LIST = {
    "bad JSON": "UPDATE tables SET seating = substr(seating, 2) WHERE id = ?",
    "wrong JSON": "UPDATE tables SET scores = '{}' WHERE id = ?",
    "not UTF-8": "UPDATE tables SET ranks = CAST(x'ff' AS TEXT) WHERE id = ?",
    "not a number": "UPDATE tables SET version = 'a b', changed = 'c' WHERE id = ?",
    "no such seat": "UPDATE tables SET to_move = 7, bot_to_move = 1 WHERE id = ?",
    "unknown game": "UPDATE tables SET game = 'chess' WHERE id = ?",
    "missing event": "DELETE FROM events WHERE table_id = ? AND number = 1",
    "stray event": "INSERT INTO events VALUES (?, 3, 'move', 0, 2, '[]', NULL)",
}
SEEN_IN_A_REPLAY = {
    "bad event": f"UPDATE events SET texts = '[' WHERE table_id = ? {LAST}",
    "empty event": f"UPDATE events SET texts = '[]' WHERE table_id = ? {LAST}",
    "unknown kind": f"UPDATE events SET kind = 'm' WHERE table_id = ? {LAST}",
    "impossible move": f"""UPDATE events SET texts = '["pass"]' WHERE table_id = ? {LAST}""",
    "lost draw": f"UPDATE events SET texts = json_remove(texts, '$[1]') WHERE table_id = ? {LAST}",
    "other mover": "UPDATE tables SET to_move = 1 WHERE id = ?",
    "bad options": "UPDATE table_options SET options = '[1]' WHERE table_id = ?",
    "no options": "DELETE FROM table_options WHERE table_id = ?",
}
DAMAGE = SEEN_IN_A_LIST | SEEN_IN_A_REPLAY


def damaged_table(api, statement):
    game = tt.new_game("ingenious", seed=1)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    table = Table(api, insert_table(api.server, game, {0: "a", 1: "b"}), tokens={0: "a"})
    with closing(sqlite3.connect(api.server.folder / "tables.sqlite")) as database, database:
        owned = "UPDATE tables SET seating = json_set(seating, '$.owner', ?) WHERE id = ?"
        database.execute(owned, [digest("mine"), table.id])
        database.execute(statement, [table.id])
    return table


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_table_is_listed_as_that_and_its_owner_can_delete_it(api, kind):
    sound, table = api.table(), damaged_table(api, DAMAGE[kind])
    assert table.summary().get("damaged", False) == (kind in SEEN_IN_A_LIST)
    assert error_of(api.get(table.api)) == (409, "table_damaged")

    mine = accepted(api.post("/app/summaries", {"tables": [{"id": table.id}, {"id": sound.id}]}))
    for listed in (mine, accepted(api.get("/app/tables", api.server.host_key))):
        marks = {each["id"]: each.get("damaged") for each in listed}
        assert (marks[table.id], marks[sound.id]) == (True, None)

    for stranger in (None, "a"):
        assert error_of(api.send("DELETE", table.api, stranger)) == (403, "not_owner")
    accepted(api.send("DELETE", table.api, "mine"))
    assert error_of(api.get(table.api)) == (404, "no_table")


def test_the_host_can_delete_a_table_whose_owner_is_lost_and_a_socket_is_told_not_to_retry(api):
    table = damaged_table(api, "UPDATE tables SET seating = '' WHERE id = ?")
    with table.socket(0) as socket:
        assert socket.next()["code"] == "table_damaged"
        with pytest.raises(ConnectionClosed, match="4409"):
            socket.next()
    assert error_of(api.send("DELETE", table.api, "mine")) == (403, "not_owner")
    accepted(api.send("DELETE", table.api, api.server.host_key))


def test_a_table_that_is_damaged_while_in_play_stops_no_poll_and_is_not_called_deleted(api):
    sound, table = api.table(), api.table()
    move, path = table.legal(0)[0], api.server.folder / "tables.sqlite"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(SEEN_IN_A_LIST["not a number"], [table.id])
    engine = open_database(read_url(f"sqlite:///{path}"))
    with engine.connect() as connection:
        assert sound.id in queries.read_versions(connection, [table.id, sound.id])
    engine.dispose()
    assert error_of(table.move(0, 0, move)) == (409, "table_damaged")
    accepted(api.send("DELETE", table.api, table.owner))
