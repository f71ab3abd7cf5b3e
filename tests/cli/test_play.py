"""Playing in the terminal."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tinkertable as tt
from tinkertable.core.registry import GAMES


def saved(folder):
    paths = sorted((folder / "games").iterdir(), key=lambda path: path.stat().st_mtime_ns)
    return [json.loads(path.read_text()) for path in paths]


def moves_in(record):
    return [event for event in tt.Game.from_record(record).view(None).events if not event.by_chance]


@pytest.mark.parametrize("name", GAMES)
def test_person_plays_a_whole_game_against_a_bot(command, data_folder, name):
    done = command(f"play {name} person greedy --seed 1", ["moves", "1"] * 300)
    assert (done.code, "Game over. Winner" in done.out) == (0, True)
    assert tt.Game.from_record(saved(data_folder)[0]).is_over
    assert command("play --resume").code == 2


def test_play_asks_for_what_is_left_out_until_the_answer_fits(command, data_folder):
    typed = ["chess", "2", "9", "3", "person:Zoë", "gredy", "greedy", "random", "x=1", "start=even"]
    done = command("play", typed)
    for words in ("is not a game", "from 2 to 4", 'Did you mean "greedy"', "not an option", "Zoë>"):
        assert words in done.out
    (record,) = saved(data_folder)
    assert (record["seats"], record["options"]["start"]) == (
        ["person:Zoë", "greedy", "random"],
        "even",
    )


def test_mistakes_are_explained_and_change_nothing(command, data_folder):
    typed = ["place R:h4 G:h6", "hlep", "", "7", "undo", "try pass", "\x1b[2J", "save no/such.json"]
    done = command("play ingenious person greedy", typed)
    for words in ("not neighbours", 'Did you mean "help"', "no move to take back", "Cannot write"):
        assert words in done.out
    assert "\x1b" not in done.out
    assert moves_in(saved(data_folder)[0]) == []


def test_undo_takes_back_the_bots_reply_too(command, data_folder):
    command("play gizmos person greedy --seed 1", ["take RR", "take BB", "undo"])
    own = [event.text for event in moves_in(saved(data_folder)[0]) if event.seat == 0]
    assert own == ["take RR"]


@pytest.mark.parametrize("name", GAMES)
def test_help_rules_show_and_hint(command, data_folder, name):
    done = command(f"play {name} person random --seed 1", ["help", "rules", "show", "hint", "1"])
    assert "Rulings" in done.out
    assert "list your moves" in done.out
    assert f"1  {moves_in(saved(data_folder)[0])[0].text}" in done.out


def test_resume_goes_on_with_the_same_luck_and_loses_no_other_game(command, data_folder):
    command("play ingenious person person --seed 5", ["", "moves", "1"] * 4)
    command("play ingenious person person --seed 5", ["", "moves", "1"] * 2)
    command("play --resume", ["", "moves", "1"] * 2)
    straight, resumed = saved(data_folder)
    assert [None in each.pop("times") for each in (straight, resumed)] == [False] * 2
    assert (resumed, len(moves_in(resumed))) == (straight, 4)


def test_resigning_ends_the_game_in_its_record_its_replay_and_its_review(command, data_folder):
    done = command("play gizmos person:Ada greedy", ["take RR", "resign", "n", "resign", "y"])
    ending = "Ada resigned. Game over. Winner: Greedy."
    assert (done.out.count("Resign this game?"), ending in done.out) == (2, True)
    assert command("play --resume").code == 2
    (path,) = (data_folder / "games").iterdir()
    found = json.loads(command(f"replay {path} --json").out)
    assert (found["over"], found["ranks"], found["result"]["reason"]) == (True, [2, 1], "resigned")
    assert not json.loads(command(f"replay {path} --json --move 1").out)["over"]
    for line in (f"replay {path}", "review --nodes 50", f"play --resume {path}"):
        assert ending in command(line).out
    assert " s]  Ada: take RR" in command(f"replay {path} --move 1").out


def test_a_bot_plays_on_for_whoever_resigns_among_three_even_after_resuming(command, data_folder):
    command("play gizmos person:A person:B random --option target=2", ["resign", "y", "quit"])
    assert "no move to take back" in command("play --resume", ["undo", "quit"]).out
    done = command("play --resume", ["moves", "1"] * 300)
    assert ("A>" in done.out, saved(data_folder)[0]["result"]["ranks"][0]) == (False, 3)


def test_own_file_is_resumed_but_not_written_unasked(command):
    command("play gizmos person greedy", ["take RR", "save mine.json"])
    before = Path("mine.json").read_text()
    done = command("play --resume mine.json", ["take BB", "save mine.json", "n"])
    assert "Replace mine.json?" in done.out
    assert Path("mine.json").read_text() == before


def test_screen_is_cleared_between_two_peoples_racks(command, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    done = command("play ingenious person:A person:B --seed 1", ["", "moves", "1", ""])
    _, first, second = done.out.split("\x1b[3J")
    for screens, name in ((first, "A"), (second, "B")):
        curtain, own = screens.split(f"Hand over to {name}")
        assert (curtain.count("hidden tiles"), own.count("hidden tiles")) == (2, 1)


def test_game_goes_on_where_it_cannot_be_saved(command, data_folder):
    data_folder.touch()
    done = command("play gizmos person greedy", ["take RR"])
    assert (done.code, "You: take RR" in done.out, "is not saved" in done.out) == (0, True, True)


def test_ctrl_c_loses_nothing(data_folder):
    line = [sys.executable, "-m", "tinkertable", "play", "gizmos", "person", "person"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def hear_ctrl_c():  # even if the tests were started in the background
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(line, **pipes, text=True, preexec_fn=hear_ctrl_c) as process:
        print("take RR", file=process.stdin, flush=True)
        assert any("Seat 0: take RR" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert "play --resume" in process.stdout.read()
        assert "Traceback" not in process.stderr.read()
    assert saved(data_folder)[0]["events"][-1] == "take RR"


@pytest.mark.parametrize("name", GAMES)
def test_the_log_lists_the_moves_that_stand_and_no_draw(command, data_folder, name):
    typed = ["log", *["moves", "1"] * 3, "undo", "log 1", "log x", "log all"]
    out = command(f"play {name} person:Ada random --seed 1", typed).out
    moves, whole = moves_in(saved(data_folder)[0]), out.split("Ada> ")[-2].splitlines()
    assert [line.partition(" (")[0] for line in whole] == [
        f"{at:>4}  {('Ada', 'Random')[move.seat]}: {move.text}" for at, move in enumerate(moves, 1)
    ]
    assert f'{len(moves) - 1} earlier moves: see "log all".\n{whole[-1]}\n' in out
    assert ("No move has been made" in out, "takes a number of moves" in out) == (True, True)


NAMED_CARDS = """id,name,level,colour,red,produces
pump,Bilge Pump,1,blue,1,R>K
b,Bilge Pump Deluxe,1,red,1,
mill,Caffè Mill,1,red,1,
x,The Smith,inventor
y,The Clerk,inventor
"""


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("BUILD  bilge PUMP", "build pump"),
        ("build b", "build b"),
        ("reserve delu", "reserve b"),
        ('reserve "caffemill"', "reserve mill"),
    ],
)
def test_a_card_is_played_by_its_name_or_the_start_of_that(command, data_folder, typed, played):
    Path("cards.csv").write_text(NAMED_CARDS, "utf-8")
    command("play gizmos person person -o cards=cards.csv", [typed])
    assert [move.text for move in moves_in(saved(data_folder)[0])] == [played]


def test_a_card_is_looked_up_and_an_ambiguous_name_lists_those_in_reach(command, data_folder):
    Path("cards.csv").write_text(NAMED_CARDS, "utf-8")
    typed = ["help", "build bil", "build smith", "try build caf", "card pump", "card smi", "card"]
    out = command(
        "play gizmos person person -o cards=cards.csv", [*typed, "reserve b", "reserve bil"]
    ).out
    for words in (
        "card NAME",
        '"bil" could be Bilge Pump (pump) or Bilge Pump Deluxe (b).',
        "No gizmo has the name",
        "That gives up 1 red",
        "Makes 1 black when its owner gets 1 red\n  It is face up.",
        "The Smith (x), an inventor",
        "Say which",
    ):
        assert words in out
    assert [move.text for move in moves_in(saved(data_folder)[0])] == ["reserve b", "reserve pump"]
