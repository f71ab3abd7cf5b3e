"""`tinkertable box` and `tinkertable analyse`, and the other commands on what they save."""

import json

import pytest

import tinkertable as tt
from tests.coach.test_coach import played

POSITION = "ingenious;tiles=Rh4Gh5;markers=1,0,0,0,0,0/;racks=/RG,RR,BO,BY,OP,YP;turn=1"


def test_a_whole_game_is_entered_saved_and_reviewed(command):
    game = played("ingenious", ["greedy"] * 2, rules="published")
    moves = [text for text in game.record()["events"] if text.startswith(("place", "swap"))]
    assert command("box ingenious Ada Bo", moves[:10]).code == 0
    done = command("box --resume", [*moves[10:], "save game.json"])
    assert "Game over. Winner" in done.out
    assert json.loads(command("replay game.json --json").out)["scores"] == list(game.scores)
    shown = command("review --nodes 50", ["1", "q"]).out
    assert "Ada: " in shown.partition("Move 1/")[2]
    assert "only where the tile was put is judged" in shown
    assert "No game is unfinished" in command("play --resume").err
    assert "a whole game is needed" in command("play --resume game.json").err


def test_a_rack_brings_hints_and_is_followed(command):
    typed = ["hint", "rack 0 RG RR BO BY OP YP", "R:h4 G:h5", "rack 0 + GG", "B:l8 B:k8", "text"]
    out = command("box ingenious Ada Bo", typed).out
    assert 'Hints need to know what Ada holds: type "rack 0 TILES"' in out
    assert 'Say what Ada drew: "rack 0 + TILES"' in out
    assert "racks=RR,GG,BO,BY,OP,YP/?,?,?,?,?,?" in out


def test_a_slip_is_corrected_in_place_and_what_no_longer_fits_is_named(command, tmp_path):
    lines = ["R:h4 G:h5", "B:l8 B:k8", "O:f8 O:f9", "Y:e9 Y:e10", "P:g8 P:h8"]
    typed = [*lines, "R:h4 R:i4", "fix 1 R:g8 G:f8", "P:j5 P:j6", "remove 5", "fix 3 O:f10 O:f9"]
    out = command("box ingenious -o rules=basic", [*typed, "save game.json"]).out
    assert "h4 is already covered" in out
    assert 'Line 3, "place O:f8 O:f9", no longer fits: f8 is already covered.' in out
    assert 'Line 5, "place P:g8 P:h8", no longer fits: g8 is already covered.' in out
    assert 'First "fix" or "remove" line 3.' in out
    assert json.loads((tmp_path / "game.json").read_text())["events"] == [
        *("place R:g8 G:f8", "place B:k8 B:l8", "place O:f9 O:f10", "place Y:e9 Y:e10")
    ]


def test_undo_takes_a_correction_back_and_no_line_that_is_out_of_sight(command, tmp_path):
    lines = ["place R:h4 G:h5", "place B:k8 B:l8", "place R:g4 Y:g5", "place O:f8 O:f9"]

    def saved(name="game.json"):
        return json.loads((tmp_path / name).read_text())["events"]

    command(
        "box ingenious", [*lines, "fix 1 R:h4 G:g5", "undo", "save game.json", "fix 1 R:h4 G:g5"]
    )
    assert saved() == lines
    assert 'g5 is already covered. Correct it with "box --resume"' in " ".join(
        command("review").err.split()
    )
    assert 'First "fix" or "remove" line 3.' in command("box --resume", ["undo"]).out
    command("box --resume game.json", ["undo", "undo", "save shorter.json"])
    assert saved("shorter.json") == lines[:2]


def test_analyse_takes_a_games_name_and_corrects_a_mistyped_one(command):
    for typed in ("ingenous", "ingenous;tiles=Rh4Gh5"):
        assert 'Did you mean "ingenious"?' in command(f"analyse {typed}").err
    assert "No such file" in command("analyse evening").err
    for game in ("ingenious", "gizmos"):
        assert json.loads(command(f"analyse {game} --json --nodes 20").out)["text"].startswith(game)


def test_printed_gizmos_take_each_card_as_it_is_dealt(command, tmp_path):
    game = played("gizmos", ["greedy"] * 2, target=2)
    events = game.record()["events"]
    out = command("box gizmos -o target=2", ["take RR", "hint", *events, "save game.json"]).out
    assert "Each seat must get an inventor first" in out
    assert 'Say what was dealt, as in "deal ' in out
    assert json.loads((tmp_path / "game.json").read_text())["events"] == events


def test_variations_are_kept_saved_and_opened_again(command):
    typed = ["R:h6 G:h7", "P:f8 P:f9", "back", "back", "R:i4 R:i5", "back", "G:h7 R:h6", "tree"]
    first = command(f"analyse {POSITION}", [*typed, "text", "save study.json"]).out
    tree = [
        "   [1] 1. place R:h6 G:h7",
        "    [3]   1. place R:i4 R:i5",
        "    [2] 2. place P:f8 P:f9",
    ]
    assert all(line in first for line in tree)
    again = command("analyse study.json --move 1", ["tree", "text"]).out
    assert all(line in again for line in tree)
    texts = [next(line for line in out.splitlines() if "tiles=" in line) for out in (first, again)]
    assert texts[0] == texts[1]
    assert json.loads(command("replay study.json --json").out)["to_move"] == 1


def test_json_has_the_librarys_hints(command):
    found = json.loads(command(f"analyse {POSITION} --nodes 500 --json").out)
    wanted = tt.hints(tt.View.from_text(POSITION), nodes=500)
    assert found["hints"] == [each.to_json() for each in wanted]


def test_a_position_is_played_on_against_a_bot(command, data_folder):
    command(f"analyse {POSITION}", ["play beginner", "R:h6 G:h7"])
    (saved,) = (data_folder / "games").iterdir()
    assert json.loads(saved.read_text())["events"][0] == "place R:h6 G:h7"
    assert command("play --resume").code == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("box", "Name the game"),
        ("box chess", "not a game"),
        ("box ingenious Ada Bo --players 3", "Give a list of 3 names"),
        ("box --resume", "No score has been kept"),
        ("analyse nowhere.json", "Cannot read it"),
        ("analyse ingenious;tiles=Rh4Gh6", "not neighbours"),
        (f"analyse {POSITION} --move 1", "from 0 to 0"),
    ],
)
def test_bad_input_is_named(command, line, words):
    done = command(line)
    assert (done.code, words in done.err) == (2, True)
