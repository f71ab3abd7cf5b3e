"""The examples for researchers run, and in the long run do what they claim."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, *arguments):
    line = [sys.executable, EXAMPLES / name, *arguments]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.full
@pytest.mark.parametrize(
    ("arguments", "least"), [(["--updates=10"], 75), ([], 95), (["ingenious", "--updates=25"], 90)]
)
def test_policy_learns_to_beat_random(arguments, least):
    printed = run("train_policy.py", *arguments)
    first, *_, last = map(float, re.findall(r"([\d.]+)% against random", printed))
    assert first < 60
    assert last > least


@pytest.mark.full
def test_openspiel_searches_play_both_games():
    printed = run("openspiel_search.py", "--simulations=20")
    searches = re.findall(r": (\w+) in seat \d gets [-+][01], with scores", printed)
    assert searches == [name for name in ("MCTSBot", "ISMCTSBot") for _ in range(2)]
