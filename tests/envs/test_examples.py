"""The examples for researchers run, and in the long run do what they claim."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import tinkertable as tt

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, *arguments):
    line = [sys.executable, EXAMPLES / name, *arguments]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.full
@pytest.mark.parametrize(
    ("game", "arguments", "least"),
    [("gizmos", ["--updates=25", "--opponent=random"], 95), ("ingenious", ["--updates=25"], 90)],
)
def test_policy_learns_to_beat_random_and_plays_in_the_arena(
    tmp_path, monkeypatch, game, arguments, least
):
    monkeypatch.chdir(tmp_path)
    printed = run("train_policy.py", game, *arguments)
    first, *_, last = map(float, re.findall(r"([\d.]+)% against random", printed))
    assert first < 60
    assert last > least
    options = {"gizmos": {"target": 10}, "ingenious": {"rules": "published"}}[game]
    bots = [f"{EXAMPLES / 'train_policy.py'}:Bot", "random"]
    policy, _ = tt.run_arena(game, bots, games=40, seed=1, workers=1, **options).bots
    assert (policy.forfeits, policy.score > 0.6) == (0, True)


@pytest.mark.full
def test_openspiel_searches_play_both_games():
    printed = run("openspiel_search.py", "--simulations=20")
    searches = re.findall(r": (\w+) in seat \d gets [-+][01], with scores", printed)
    assert searches == [name for name in ("MCTSBot", "ISMCTSBot") for _ in range(2)]
