"""What the first release offered still works, and what it stored still opens.

That release wrote the files in `tests/data/release-0.1`. Never write them again.
"""

import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

import tinkertable as tt
from scripts.serving import Server
from tests.compatibility.surface import surface
from tests.web.client import Client, Table

DATA = Path(__file__).parents[1] / "data" / "release-0.1"
EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))
GAMES = ("ingenious", "gizmos")
_ADDED_FIELDS = re.compile(
    r", (store_limit=20, scored=0|triggered=\(\)|most=False"
    r"|more_bonuses=\(\), whenever=None, lasting=\(\), flavour='', art='')"
)


def as_released(found, expected):
    """Leave out the keys and fields that have been added since."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: as_released(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_released, found, expected))
    return _ADDED_FIELDS.sub("", found) if isinstance(found, str) else found


def test_every_public_name_argument_and_flag_is_still_there():
    assert set((DATA / "surface.txt").read_text(encoding="utf-8").splitlines()) - surface() == set()


@pytest.mark.parametrize("name", GAMES)
def test_record_replays_to_the_same_end(name):
    record, expected = json.loads((DATA / f"{name}.json").read_bytes()), EXPECTED[name]
    game = tt.Game.from_record(record)
    assert [list(game.scores), list(game.ranks)] == [expected["scores"], expected["ranks"]]
    position = game.view(None).to_json()["position"]
    assert as_released(position, expected["position"]) == expected["position"]
    assert game.record() == record


@pytest.mark.parametrize("name", GAMES)
def test_pickled_game_goes_on_with_the_same_luck(name):
    game = pickle.loads((DATA / f"{name}.pickle").read_bytes())
    for _ in range(6):
        game.play(game.legal_moves()[0])
    assert game.record()["events"] == EXPECTED[name]["events_after_six_more_moves"]


def test_other_pickled_objects_say_what_they_said():
    objects = pickle.loads((DATA / "objects.pickle").read_bytes())
    state, history = objects.pop("openspiel state")
    encoder, highest = objects.pop("encoder")
    assert (str(state), encoder.highest.tolist()) == (history, highest)
    for name, (value, said) in objects.items():
        says = value.to_json() if hasattr(value, "to_json") else repr(value)
        assert as_released(says, said) == said, name
    view = objects["gizmos view"][0]
    bots = [value for name, (value, _) in objects.items() if name.startswith("bot ")]
    assert [bot.choose(view) in view.legal_moves() for bot in bots] == [True] * 8


def test_arena_file_resumes_with_nothing_left_to_play(tmp_path):
    path = Path(shutil.copy(DATA / "arena.jsonl", tmp_path))
    result = tt.run_arena("ingenious", ["greedy", "random"], games=4, workers=1, results=path)
    assert path.read_bytes() == (DATA / "arena.jsonl").read_bytes()
    assert result.record(3) == EXPECTED["arena_record_3"]
    found, expected = result.to_json(), dict(EXPECTED["arena"])
    assert found.pop("bots") == [pytest.approx(bot) for bot in expected.pop("bots")]
    assert found == expected


def test_database_opens_and_its_games_go_on_through_the_same_routes(tmp_path):
    shutil.copy(DATA / "tables.sqlite", tmp_path)
    with Server(tmp_path) as server, Client(server) as client:
        paths = client.get("/openapi.json").json()["paths"]
        routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
        assert set(EXPECTED["routes"]) <= routes
        for saved in EXPECTED["tables"]:
            table = Table(client, saved["id"], tokens=enumerate(saved["tokens"]))
            status = table.get(0)
            del status["view"]["components"]
            added = status.pop("clock"), status.pop("dropouts"), bool(status.pop("result"))
            assert added == (None, [], status["over"])
            released = [saved["status"], saved["log"]]
            assert as_released([status, table.log()], released) == released
            assert [seat["name"] for seat in table.summary()["seats"]] == saved["names"]
            assert (table.step() is None) == status["over"]
