"""Limits on rates, tables and sockets, and what stays in memory."""

import json
import subprocess
import sys

import pytest

import tinkertable as tt
from scripts.serving import Server
from tests.web.client import Client, Socket, accepted, error_of, eventually
from tinkertable.web.rate_limit import client_of
from tinkertable.web.settings import Limits
from tinkertable.web.tables.outbox import Outbox

NEW_TABLE = {"game": "ingenious", "seats": ["person"]}
LIMITS = ("requests_per_second=0.5", "tables_per_hour=1", "sockets_per_address=1", "idle_seconds=0")


def client_headers(number):
    """Headers as a proxy on this machine would add them."""
    return {"X-Forwarded-For": f"192.0.2.{number}"}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = [word for limit in LIMITS for word in ("--limit", limit)]
    with Server(tmp_path_factory.mktemp("strict"), *limits) as server, Client(server) as client:
        yield client


def test_a_client_that_asks_too_fast_is_told_how_long_to_wait(strict):
    answers = [strict.get("/app/server", headers=client_headers(1)) for _ in range(20)]
    refused = next(answer for answer in answers if answer.status_code != 200)
    assert (answers[0].status_code, error_of(refused)) == (200, (429, "too_fast"))
    assert 1 <= int(refused.headers["Retry-After"]) <= 2
    accepted(strict.get("/app/server", headers=client_headers(2)))


def test_socket_messages_count_towards_the_rate(strict):
    with strict.table().connect(additional_headers=client_headers(3)) as connection:
        socket = Socket(connection, [])
        socket.send(type="hello")
        socket.next()
        for _ in range(20):
            socket.send(type="ping")
        assert "too_fast" in [socket.next().get("code") for _ in range(20)]


def test_one_client_can_make_only_so_many_tables(strict):
    accepted(strict.post("/api/tables", NEW_TABLE, headers=client_headers(4)))

    def second():
        code = error_of(strict.post("/api/tables", NEW_TABLE, headers=client_headers(4)))[1]
        return code != "too_fast" and code

    assert eventually(second) == "too_many_tables"


def test_sockets_and_tables_are_limited_and_a_thinking_bot_stalls_nothing(tmp_path):
    limits = ("--limit", "tables=3", "--limit", "sockets=1", "--limit", "bot_seconds=3000")
    with Server(tmp_path, *limits) as server, Client(server) as client:
        busy, _ = client.table("search", "search"), client.table("search", "search")
        other = client.table("person", "greedy").finish()
        assert not busy.get()["over"]
        assert error_of(client.post("/api/tables", NEW_TABLE)) == (429, "too_many_tables")
        with other.socket() as first:
            first.next()
            with other.connect() as second:
                assert Socket(second, []).next()["code"] == "too_many_sockets"
    assert server.process.returncode == 0  # It stopped cleanly, in mid-thought.


def test_idle_and_finished_tables_leave_memory_and_come_back(strict):
    def live():
        return accepted(strict.get("/app/server", strict.server.host_key))["live_tables"]

    idle, finished, watched = strict.table(), strict.table("random", "random"), strict.table()
    move = idle.step()
    with watched.socket() as socket:
        socket.next()
        eventually(lambda: finished.summary()["over"] and live() == 1)
    eventually(lambda: live() == 0)
    assert idle.log() == [move]


def test_a_client_that_never_reads_is_dropped():
    outbox = Outbox()
    for number in range(1000):
        outbox.send(number)
    assert outbox.closed
    assert len(outbox._waiting) < 300


def test_one_ipv6_household_is_one_client():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:1::1", "::ffff:127.0.0.1", "127.0.0.1"]
    a, b, c, mapped, local = (client_of({"client": (host, 1)}) for host in hosts)
    assert (a == b, a == c, mapped == local) == (True, False, True)


@pytest.mark.parametrize(
    "text", ["tables", "tables=0", "tables=1.5", "bot_seconds=nan", "tabels=3"]
)
def test_a_bad_limit_is_refused(text):
    with pytest.raises(tt.OptionError):
        Limits.read([text])


def test_the_hosting_page_states_every_limit(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "hosting.md").read_text(encoding="utf-8")
    for name, default in vars(Limits()).items():
        assert f"| `{name}` | {'cores' if name == 'thinking_bots' else f'{default:,} |'}" in page


@pytest.mark.full
def test_the_load_benchmark_runs(pytestconfig):
    command = [sys.executable, "-m", "benchmarks.load", "--tables", "4", "--seconds", "2"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert done.stdout, done.stderr
    assert json.loads(done.stdout)["moves_per_second"] > 0
