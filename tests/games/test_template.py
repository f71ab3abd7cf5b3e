"""A game with only rules, notation and a text view: the template, from outside the package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tinkertable.core.registry import GAMES
from tinkertable.spec.variant import Variant

ROOT = Path(__file__).parents[2]
NAME = "shut_the_box"


def python(*arguments, typed="", code=0, **settings):
    settings.setdefault("TINKERTABLE_DEV_GAME", str(ROOT / "templates" / NAME))
    done = subprocess.run(
        [sys.executable, *arguments],
        input=typed,
        cwd=ROOT,
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stderr if code else done.stdout


def test_it_is_not_in_the_package():
    assert NAME not in GAMES or "TINKERTABLE_DEV_GAME" in os.environ


def test_it_passes_the_conformance_suite(full):
    suite = ["tests/games/test_conformance.py", "-k", NAME, *(["--full"] * full)]
    assert " passed" in python("-m", "pytest", "-q", "-p", "no:cacheprovider", *suite)


def test_it_plays_in_the_terminal_against_a_level():
    typed = "help\nrules\nhint\nshut 12\n" + "moves\n1\n" * 9
    shown = python("-m", "tinkertable", "play", NAME, "person", "expert", "--seed=1", typed=typed)
    for words in ("add up to the roll", "Shut the Box", "%", "Only open tiles", "You: shut "):
        assert words in shown


@pytest.mark.full
def test_search_beats_random_in_simulate_and_a_users_bot_plays_in_the_arena(tmp_path):
    bots = ["search:nodes=300", "random"]
    script = f"import tinkertable as t; print(t.simulate('{NAME}', 2, 400, {bots}, 1).wins[0])"
    assert float(python("-c", script)) > 0.55
    (tmp_path / "mine.py").write_text(
        "class Bot:\n    def choose(self, view):\n        return view.legal_moves()[0]\n"
    )
    arena = ["arena", NAME, f"{tmp_path / 'mine.py'}:Bot", "greedy", "--games=8", "--seed=1"]
    result = json.loads(python("-m", "tinkertable", *arena, "--workers=1", "--json"))
    assert (result["games"], [bot["forfeits"] for bot in result["bots"]]) == (8, [0, 0])


FALLBACKS = f"""
import json, pickle, tinkertable as tt
from tinkertable.envs import batched_env

record = {{"format": 1, "game": "{NAME}", "players": 2, "events": ["roll 9"]}}
game = pickle.loads(pickle.dumps(tt.Game.from_record(record, seed=1)))
view, random_move = game.view(0), str(tt.new_bot("random", 1).choose(game.view(0)))
level_move = str(tt.new_bot("beginner", 1).choose(view))
hint = tt.hints(view, nodes=100)[0]
game.play("SHUT 5  4")
try:
    batched_env("{NAME}")
except tt.OptionError as error:
    said = [str(view.preview("shut 9")), hint.reason, view.to_json()["position"], error.code]
print(json.dumps([*said, len(tt.review(game, nodes=50).moves), random_move, level_move]))
"""


def test_what_needs_a_missing_part_falls_back_or_says_so():
    *said, random_move, level_move = compiled = json.loads(python("-c", FALLBACKS))
    text = "Seat 0: [1 2 3 4 5 6 7 8 9] rolled 9\nSeat 1: [1 2 3 4 5 6 7 8 9] score 0\n"
    assert said == ["scores 9 points", "scores 9 points", {"text": text}, "unsupported", 1]
    assert [sum(map(int, move.split()[1:])) for move in (random_move, level_move)] == [9, 9]
    assert json.loads(python("-c", FALLBACKS, NUMBA_DISABLE_JIT="1")) == compiled


def test_tree_search_sees_an_end_that_chance_brings():
    """Seat 1 is out. After `shut 4`, seat 0 has only tile 1, so any roll ends the game."""
    events = ["roll 12", "shut 3 9", "roll 2", "shut 2", "roll 10", "shut 2 8", "roll 2"]
    events += ["roll 12", "shut 5 7", "roll 6", "shut 6", "roll 4"]
    record = {"format": 1, "game": NAME, "players": 2, "events": events}
    view = f"t.Game.from_record({record}).view(0)"
    script = f"import tinkertable as t; h = t.hints({view})[0]; print(h.chance, round(h.lead))"
    assert python("-c", script) == "1.0 42\n"


def test_a_copy_that_keeps_the_templates_name_is_told_so(tmp_path):
    folder = shutil.copytree(ROOT / "templates" / NAME, tmp_path / "boxy")
    script = "import tinkertable; tinkertable.new_game('boxy')"
    assert "must have that name" in python("-c", script, code=1, TINKERTABLE_DEV_GAME=str(folder))


def test_a_game_is_told_which_required_hooks_it_lacks():
    with pytest.raises(TypeError, match=r"Empty lacks the hooks \['start', 'list_moves'"):
        type("Empty", (Variant,), {"hooks": {}})
