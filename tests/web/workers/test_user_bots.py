"""Users' own bots at the table."""

import asyncio
import subprocess

import pytest

import tinkertable as tt
from scripts.serving import Server
from tests.arena import bots
from tests.web.client import TIMEOUT, Client, accepted, error_of
from tinkertable.web.settings import Limits
from tinkertable.web.workers.bots import BotPool
from tinkertable.web.workers.queue import Priority

SOURCE = "class Bot:\n    def choose(self, view): return 'take RR'"


def test_a_users_bot_is_offered_and_chooses(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    pool = BotPool(Limits(own_bot_seconds=TIMEOUT), [f"{tmp_path / 'mine.py'}:Bot"])
    view = tt.new_game("gizmos", seed=1).view(0)
    chosen = pool.choose(pool.find("mine.py:Bot"), view, lambda: Priority.PLAYER)
    assert asyncio.run(chosen)[:2] == ("take RR", False)


@pytest.mark.full
def test_a_bot_named_at_the_start_plays_and_no_failure_or_removal_stops_a_table(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    (tmp_path / "other.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    offered = [f"--bot={tmp_path / 'mine.py'}:Bot", f"--bot={bots.__file__}:Failing:how=sleep"]
    with Server(tmp_path, *offered, "--limit=own_bot_seconds=3") as server, Client(server) as api:
        names = [bot["name"] for bot in accepted(api.get("/app/catalogue"))["bots"]]
        assert names[-2:] == ["mine.py:Bot", "bots.py:Failing:how=sleep"]
        for unnamed in (f"{tmp_path / 'other.py'}:Bot", "other:Bot"):
            answer = api.post("/api/tables", {"game": "gizmos", "seats": ["person", unnamed]})
            assert (error_of(answer)[1], (tmp_path / "ran").exists()) == ("unknown_bot", False)

        table = api.table("mine.py:Bot", "person", game="gizmos")
        table.turn()
        assert table.log()[0] == "take RR"
        for faulty in names[-2:]:  # The first is for the other game.
            over = api.table(faulty, "person").finish().summary()
            told = [each["seat"] for each in over["notices"] if each["kind"] == "bot_failed"]
            assert (over["over"], told) == (True, [0])
        for reason in ('"take RR" is not a move', "took over 3 s"):
            assert server.log.read_text().count(reason) == 1

        server.kill()
        server.command = [word for word in server.command if word not in offered]
        server.start()
        assert table.finish().summary()["seats"][0]["bot"] == "mine.py:Bot"
    assert "Traceback" not in server.log.read_text()


@pytest.mark.full
def test_a_bot_that_cannot_load_stops_the_start(tmp_path):
    server = Server(tmp_path, f"--bot={tmp_path / 'absent.py'}:Bot", "--port=0")
    done = subprocess.run(server.command, env=server.environment, capture_output=True, timeout=120)
    assert (done.returncode, b"No such file" in done.stderr) == (2, True)
