"""`tinkertable review`, as a user types it."""

import json

import pytest

import tinkertable as tt
from tests.coach.test_coach import played
from tests.coach.test_decisions import BEFORE_RETURNING, game_at
from tinkertable.core.registry import GAMES
from tinkertable.core.replay import game_after

REVIEW = "review game.json --nodes 500"


def save_game(folder, game, **extras):
    (folder / "game.json").write_text(json.dumps(game.record() | extras))
    return game


@pytest.mark.parametrize("name", GAMES)
def test_with_nobody_typing_it_draws_each_better_move(command, tmp_path, name):
    game = save_game(
        tmp_path, played(name, ["random", "greedy"], 16), seats=["person:Zoë", "greedy"]
    )
    done, costly = command(REVIEW), tt.review(game, nodes=500).costliest(0)
    assert done.code == 0
    for words in ("Winning chances: Zoë", "Luck and skill", "Accuracy", "It is unfinished."):
        assert words in done.out
    assert done.out.count("Better") == len(costly) > 0
    for each in costly:
        assert f"» {each.best.move} «" in done.out
        assert each.best.reason in done.out
        assert f"Zoë: {each.grade}, cost" in done.out


def test_no_move_is_called_better_for_a_gain_too_small_to_show(command, tmp_path):
    game = save_game(tmp_path, played("ingenious", ["greedy"] * 2, 16))
    slight = next(each for each in tt.review(game, nodes=500).moves if 0 < each.cost < 0.01)
    shown = command(REVIEW, [str(slight.number), "q"]).out.partition(f"Move {slight.number}/")[2]
    assert "as good as the best found" in shown
    assert "Better" not in shown


def test_json_is_the_librarys_review(command, tmp_path):
    game = save_game(tmp_path, played("gizmos", ["greedy"] * 3, target=2))
    ending = {"result": {"ranks": [*game.ranks], "reason": "rules"}, "dropouts": [], "times": []}
    expected = tt.review(game, nodes=500).to_json() | ending
    assert json.loads(command(f"{REVIEW} --json").out) == expected


def test_a_game_for_one_is_told_in_points(command, tmp_path):
    save_game(tmp_path, played("ingenious", ["random"], rules="published"))
    done = command(REVIEW, ["q"])
    assert "Expected score" in done.out
    assert "%" not in done.out


def test_a_move_is_tried_and_mistakes_at_the_prompt_are_explained(command, tmp_path):
    save_game(tmp_path, played("gizmos", ["greedy"] * 2, target=2))
    typed = ["try invent", "999", "grpah", "3", "try dance", "play boss", "b", "b"]
    done = command(REVIEW, [*typed, "try take RBGY"])
    said = ("First go to a move", "from 1 to", 'mean "graph"', "is not a move", "or a bot")
    assert [words for words in said if words not in done.out] == []
    assert "take RBGY: " in done.out.partition("Tried")[2]


def test_playing_on_starts_a_game_of_its_own(command, tmp_path, data_folder):
    game = save_game(tmp_path, played("ingenious", ["greedy"] * 2))
    before = (tmp_path / "game.json").read_text()
    assert command(REVIEW, ["4", "play casual", "quit"]).code == 0
    (path,) = (data_folder / "games").glob("*.json")
    saved = json.loads(path.read_text())
    assert saved["events"] == game_after(game, 3).record()["events"]
    assert (
        saved["seats"] == [["person", "casual"], ["casual", "person"]][game_after(game, 3).to_move]
    )
    assert (tmp_path / "game.json").read_text() == before


def test_with_no_file_it_takes_the_last_game(command):
    assert "No game has been played" in command("review").err
    command("play gizmos person beginner", ["take RR"])
    moves = json.loads(command("review --json --nodes 100").out)["moves"]
    assert moves[0]["played"]["move"] == "take RR"


@pytest.mark.parametrize(
    "line", ["review none.json", f"{REVIEW} --seat 2", "review game.json --nodes 0"]
)
def test_bad_input_exits_with_2(command, tmp_path, line):
    save_game(tmp_path, tt.new_game("gizmos"))
    done = command(line)
    assert (done.code, done.out) == (2, "")
    assert done.err.startswith("tinkertable: ")


def test_a_return_of_several_parts_is_shown_tried_and_played_whole(command, tmp_path, data_folder):
    save_game(tmp_path, game_at(BEFORE_RETURNING + 5))
    tried = "discard R, discard B, discard G, discard G"
    done = command(REVIEW, ["34", f"try {tried}", "next", "back", "play beginner", tried, "q"])
    assert done.out.count("Move 32/") == 2
    assert "Move 36/" in done.out
    assert ", ".join(["discard G"] * 4) + ": " in done.out.partition("Played")[2]
    assert f"{tried}: " in done.out.partition("Tried")[2]
    (path,) = (data_folder / "games").glob("*.json")
    assert tried in ", ".join(json.loads(path.read_text())["events"])
