"""Users' own bots in the terminal."""

import json
from pathlib import Path

import pytest

SOURCE = """
open("ran", "w")
class Bot:
    def choose(self, view):
        assert len(view.events) < 22, "tired"
        return "take RR"
"""


@pytest.fixture(autouse=True)
def mine(command):
    Path("mine.py").write_text(SOURCE)


def test_a_bot_plays_and_when_it_fails_the_game_goes_on(command):
    done = command("play gizmos mine.py:Bot random --seed 1")
    assert (done.code, done.out.count("so greedy plays on")) == (0, 1)
    for words in ("mine.py:Bot: take RR", "AssertionError: tired (mine.py, line 5)", "Game over"):
        assert words in done.out


def test_a_saved_game_runs_a_bot_only_if_it_is_named_again(command, data_folder):
    command("play gizmos person:mine.py mine.py:Bot --seed 1", ["quit"])
    (save,) = (data_folder / "games").iterdir()
    assert json.loads(save.read_text())["seats"] == ["person:mine.py", "mine.py:Bot"]
    assert "mine.py:Bot: take RR" in command("play --resume", ["mine.py:Bot", "take BB"]).out
    Path("ran").unlink()
    assert command(f"replay {save} --json").code == 0
    done = command("play --resume", ["", "quit"])
    assert (done.code, "Seat 1 was mine.py:Bot" in done.out) == (0, True)
    assert not Path("ran").exists()


def test_a_bot_that_cannot_load_starts_no_game(command, data_folder):
    done = command("play gizmos person absent.py:Bot")
    assert (done.code, "No such file" in done.err, data_folder.exists()) == (2, True, False)
