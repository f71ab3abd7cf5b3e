"""Nothing that was acknowledged is lost, and nothing else is kept."""

import random
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx
import psycopg
import pytest
from sqlalchemy import select

from scripts.postgres import Cluster
from scripts.serving import Server
from tests.games.parts import WITH_BOARD
from tests.web.client import Client, accepted, error_of, eventually
from tests.web.forking import ForkedServer
from tinkertable.web.storage import schema
from tinkertable.web.storage.database import open_database, read_url


class Player:
    """Plays as fast as it can, and notes each move that was acknowledged."""

    def __init__(self, client, game):
        self.client, self.game, self.random = client, game, random.Random(1)
        self.table, self.unanswered, self.acknowledged = None, None, []

    def play_until_cut_off(self):
        with suppress(httpx.TransportError):
            while True:
                self.move()

    def move(self):
        if self.unanswered is None:
            if self.table is None or self.table.wait_for_bots()["over"]:
                self.table = self.client.table("person", "random", game=self.game)
            now = self.table.wait_for_bots()
            self.unanswered = now["number"], self.random.choice(self.table.legal(0))
        accepted(self.table.move(0, *self.unanswered))  # After a kill, this is a retry.
        self.acknowledged.append((self.table, *self.unanswered))
        self.unanswered = None


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.full)], indirect=True
)
def test_every_acknowledged_move_survives_sigkill(tmp_path, database, full):
    kills = 1 if not full else 50 if database.startswith("sqlite") else 5
    pace = random.Random(1)
    kind = ForkedServer if full else Server
    with kind(tmp_path, "--database", database) as server, Client(server) as client:
        players = [Player(client, game) for game in [*WITH_BOARD, *WITH_BOARD]]
        for _ in range(kills):
            goals = {each: len(each.acknowledged) + pace.randint(1, 6) for each in players}
            with ThreadPoolExecutor(len(players)) as threads:
                playing = [threads.submit(each.play_until_cut_off) for each in players]
                try:
                    eventually(
                        lambda goals=goals, playing=playing: (
                            any(each.done() for each in playing)
                            or all(len(each.acknowledged) >= goal for each, goal in goals.items())
                        )
                    )
                finally:
                    server.kill()
            for each in playing:
                each.result()
            server.start()
        moves = [move for each in players for move in each.acknowledged]
        logs = {table: table.log() for table in {move[0] for move in moves}}
    assert len(moves) >= kills * len(players)
    assert [logs[table][number] for table, number, _ in moves] == [move for *_, move in moves]


@pytest.mark.full
def test_bots_carry_on_after_a_kill_with_nobody_asking(tmp_path):
    with Server(tmp_path, "--limit", "bot_seconds=3000") as server, Client(server) as client:
        table = client.table("search", "search")
        server.kill()
        server.command += ["--limit", "bot_seconds=0.001"]
        server.start()
        engine = open_database(read_url(f"sqlite:///{tmp_path / 'tables.sqlite'}"))
        with engine.connect() as connection:
            eventually(lambda: connection.scalar(select(schema.tables.c.to_move)) is None)
        engine.dispose()
        assert table.get()["over"]


def race(first, second):
    """Send two moves for one position at once, and check that just one is made."""
    now = first.get()
    moves, start = first.legal(now["to_move"])[:2], threading.Barrier(2)

    def send(table, move):
        start.wait()
        return table.move(now["to_move"], now["number"], move)

    with ThreadPoolExecutor(2) as threads:
        answers = list(threads.map(send, (first, second), moves))
    won = [answer.status_code for answer in answers].index(200)
    assert error_of(answers[1 - won]) == (409, "stale_number")
    assert first.log()[now["number"] :] == second.log()[now["number"] :] == [moves[won]]


def test_of_two_moves_at_once_one_is_accepted(api):
    table = api.table()
    for _ in range(10):
        race(table, table)


@pytest.fixture(scope="module")
def pair(cluster, tmp_path_factory):
    """Clients of two processes that share a database."""
    arguments = (tmp_path_factory.mktemp("pair"), "--database", cluster.new_database())
    with Server(*arguments) as a, Server(*arguments) as b, Client(a) as one, Client(b) as other:
        yield one, other
    assert "Traceback" not in a.log.read_text() + b.log.read_text()


@pytest.mark.full
def test_of_two_moves_at_two_processes_one_is_accepted(pair):
    tables = [pair[0].table() for _ in range(4)]

    def race_often(table):
        for _ in range(8):
            race(table, table.via(pair[1]))

    with ThreadPoolExecutor() as threads:  # Together, so that winners share commits with losers.
        list(threads.map(race_often, tables))


@pytest.mark.full
def test_two_processes_never_give_one_seat_twice(pair):
    table = pair[0].table(*["person"] * 4, claim=False)
    with ThreadPoolExecutor() as threads:
        seats = threads.map(lambda each: table.via(each).claim(), pair * 2)
        assert sorted(seats) == [0, 1, 2, 3]


def test_sockets_follow_what_happens_at_the_other_process(pair):
    table = pair[0].table("person", "person", "greedy")
    there = table.via(pair[1])
    with there.socket(1) as socket:
        socket.next()
        eventually(lambda: table.summary()["seats"][1]["present"])
        table.turn(), there.turn()
        number = table.wait_for_bots()["number"]
        socket.until(lambda state: state["table"]["number"] == number)
        assert there.log() == table.log()
        table.agree_on("undo", 0)
        socket.until(lambda state: state["table"]["moves"] == 0)
        accepted(pair[0].send("DELETE", table.api, table.owner))
        assert socket.until(lambda message: message["type"] == "refused")["code"] == "no_table"


@pytest.mark.full
def test_polling_finds_a_move_that_nothing_announced(api):
    """SQLite has no notifications."""
    table = api.table()
    with Server(api.server.folder) as second, Client(second) as other, table.socket(1) as socket:
        move = table.via(other).step()
        state = socket.until(lambda state: state["table"]["number"] == 1)
    assert state["frames"][0]["log"][0]["move"] == move


def assert_move_is_refused_and_game_kept(table, outage):
    table.turn(), table.turn()
    before, move = table.get(0), table.legal(0)[0]
    with outage:
        answer = table.move(0, before["number"], move)
        assert error_of(answer) == (503, "storage_failed")
        assert int(answer.headers["Retry-After"]) > 0
    assert table.get(0) == before
    assert accepted(table.move(0, before["number"], move))["number"] == before["number"] + 1


def test_a_locked_sqlite_refuses_the_move_and_keeps_the_game(api):
    @contextmanager
    def locked():
        with closing(sqlite3.connect(api.server.folder / "tables.sqlite")) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield

    assert_move_is_refused_and_game_kept(api.table(), locked())


@pytest.mark.full
def test_a_locked_postgresql_refuses_the_move_and_keeps_the_game(pair):
    @contextmanager
    def locked():
        with psycopg.connect(pair[0].server.command[-1]) as connection:
            connection.execute("LOCK TABLE events IN EXCLUSIVE MODE")
            yield

    assert_move_is_refused_and_game_kept(pair[0].table(), locked())


@pytest.mark.full
def test_a_postgresql_that_is_down_refuses_the_move_and_keeps_the_game(tmp_path):
    @contextmanager
    def down():
        cluster.stop()
        yield
        cluster.start()

    with (
        Cluster() as cluster,
        Server(tmp_path, "--database", cluster.new_database()) as server,
        Client(server) as client,
    ):
        assert_move_is_refused_and_game_kept(client.table(), down())
    assert "Traceback" not in server.log.read_text()
