"""Moves race their deadlines at two processes on PostgreSQL, which are killed at random."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest
from sqlalchemy import func, select

from tests.web.client import Client, accepted, eventually
from tests.web.forking import ForkedServer
from tests.web.push_service import PushService
from tests.web.seated import begun, progress, table_of
from tinkertable.web.model.ratings import Rating
from tinkertable.web.storage import schema
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.tokens import new_secret

TABLES = 24


def answered(clients, ask):
    """Ask whichever process is alive, again and again, as a browser would."""

    def ask_one():
        with suppress(httpx.TransportError):
            answer = ask(random.choice(clients))
            return answer.status_code != 503 and [answer]

    return eventually(ask_one)[0]


def race(table, clients, lead):
    """Move about so many seconds before the deadline. Give the move's number, and its fate."""
    number, move = table.number, table.first_move
    while True:
        now = accepted(answered(clients, lambda client: client.get(table.api)))
        if (left := now["clock"]["left"][0]) < 1:
            break
        time.sleep(left - 0.9)
    time.sleep(max(left - lead, 0))
    return answered(clients, lambda client: table.via(client).move(0, number, move)).status_code


@pytest.mark.full
def test_each_race_has_one_outcome_and_no_rating_or_alert_is_lost(cluster, tmp_path):
    database, chance, done = cluster.new_database(), random.Random(1), threading.Event()
    with ExitStack() as stack:
        service = stack.enter_context(PushService())
        arguments = "--database", database, "--push-host", service.origin
        servers = [stack.enter_context(ForkedServer(tmp_path, *arguments)) for _ in range(2)]
        clients = [stack.enter_context(Client(server)) for server in servers]
        players = [stack.enter_context(Client(servers[at % 2])) for at in range(3)]
        for player in players:
            accepted(player.post("/app/player", {"key": new_secret()}))
        mailboxes = [service.subscribe(player) for player in players]
        pairs = [(at % 3, (at + 1) % 3) for at in range(TABLES)]
        terms = {"clock": {"seconds": 10}, "rated": True}
        tables = [table_of(players[one], players[other], **terms)[0] for one, other in pairs]
        for table in tables:
            table.number, table.first_move = begun(table).get()["number"], table.legal(0)[0]

        def kill_at_random():
            kills = 0
            while not done.wait(chance.uniform(0.2, 1.2)):
                server, kills = chance.choice(servers), kills + 1
                server.kill(), server.start()
            return kills

        def resign_if_moved(table, status):
            if status == 200:
                body = f"{table.api}/resign", {}, table.tokens[1]
                accepted(answered(clients, lambda client: client.post(*body)))

        def play(table, lead):
            resign_if_moved(table, status := race(table, clients, lead))
            return status

        # Most come within a few milliseconds of the deadline, and two are sure to fall either side.
        leads = [0.9, -1.5, *(chance.uniform(-0.03, 0.08) for _ in range(TABLES - 2))]
        with ThreadPoolExecutor(TABLES + 1) as threads:
            killing = threads.submit(kill_at_random)
            try:
                statuses = list(threads.map(play, tables, leads))
            finally:
                done.set()
        assert killing.result() >= 2
        assert set(statuses) == {200, 409}

        engine = open_database(read_url(database)).execution_options(isolation_level="AUTOCOMMIT")
        stack.callback(engine.dispose)
        sql = stack.enter_context(engine.connect())
        eventually(lambda: not sql.scalar(select(func.count()).select_from(schema.alerts)))
        for table, pair, status in zip(tables, pairs, statuses, strict=True):
            moved = status == 200
            result = (
                {"ranks": [1, 2], "reason": "resigned"}
                if moved
                else {"ranks": [2, 1], "reason": "timeout"}
            )
            assert [table.via(client).get()["result"] for client in clients] == [result] * 2
            later = select(schema.events.c.kind).filter_by(table_id=table.id).order_by("number")
            assert sql.scalars(later).all()[table.number + 1 :] == ["move"] * moved + ["end"]
            for at, rank in zip(pair, result["ranks"], strict=True):
                titles = {
                    each["title"] for each in mailboxes[at].messages if each["table"] == table.id
                }
                lost = "The game is over" if moved else "You ran out of time"
                assert titles & {"You won", lost} == {"You won" if rank == 1 else lost}
        for player in players:
            found = progress(player)
            assert found["standing"]["games"] == len(found["rated"]) == 2 * TABLES // 3
            changes = sum(each["change"] for each in found["rated"])
            assert found["standing"]["rating"] == pytest.approx(Rating().value + changes)
    assert "Traceback" not in servers[0].log.read_text() + servers[1].log.read_text()
