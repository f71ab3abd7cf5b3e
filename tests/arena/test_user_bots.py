"""Users' bots: how they are named, and that nothing they do costs more than their own game."""

import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

import tinkertable as tt
from tests.arena import bots
from tinkertable.runs.user_bots.host import BotProcess, ForfeitError
from tinkertable.runs.user_bots.spec import is_user_bot_name, read_user_bot, user_bot_from_object

FILE = bots.__file__
FULL = pytest.mark.full
SOURCE = "class Bot:\n    def choose(self, view):  # é\n        return view.legal_moves()[0]\n"


def arena(*entrants, game="ingenious", **settings):
    return tt.run_arena(game, entrants, **{"games": 2, "seed": 1, "workers": 1} | settings)


@pytest.fixture(scope="module")
def failing():
    """One bot that goes wrong in whichever way its seed says, so that few processes start."""

    def make(seed):
        return bots.Failing([*bots.FAILURES, "unmade"][seed])

    bot_process = BotProcess(user_bot_from_object(make), move_seconds=60)
    yield bot_process
    bot_process.close()


@pytest.mark.parametrize(
    ("how", "kind", "words"),
    [
        ("raise", "raised", "ZeroDivisionError: division by zero"),
        ("read", "raised", "EOFError"),
        ("unmade", "raised", r"KeyError: 'weights' \(bots.py, line \d+\)"),
        ("exit", "exited", "SystemExit: 4"),
        ("none", "illegal", "returned None"),
        ("nonsense", "illegal", r'"\\x1b\[2Jfly" is not a move'),
        ("illegal", "illegal", 'played "place R:a1 G:k6": .'),
        ("chance", "illegal", "no tile is drawn"),
        ("die", "exited", "its process exited with code 3"),
    ],
)
def test_each_failure_has_its_reason(failing, how, kind, words):
    view = tt.new_game("ingenious", seed=1).view(0)

    def move():
        failing.start_game(view._variant, 0, [*bots.FAILURES, "unmade"].index(how))
        return failing.choose(view)

    with pytest.raises(ForfeitError, match=words) as forfeit:
        move()
    assert forfeit.value.kind == kind


@pytest.mark.parametrize(
    ("how", "kind"), [pytest.param("die", "exited", marks=FULL), ("spin", "timeout")]
)
def test_a_failure_forfeits_one_game_and_the_run_goes_on(how, kind):
    result = arena(f"{FILE}:Failing:how={how}", "random", move_seconds=2)
    assert [(bot.forfeits, bot.games) for bot in result.bots] == [(1, 2), (0, 2)]
    assert [(each["game"], each["kind"]) for each in result.to_json()["forfeits"]] == [(1, kind)]
    assert result.outcomes[0].ranks == (2, 1)
    assert [tt.Game.from_record(result.record(game)).is_over for game in (1, 2)] == [False, True]


def test_prints_go_to_standard_error_and_a_bot_sees_no_rival_rack(capfd):
    result = arena(f"{FILE}:Printing", "tests.arena.bots:RackChecker", players=4)
    out, err = capfd.readouterr()
    assert (out, "thinking\n" in err, "raw\n" in err) == ("", True, True)
    assert [bot.forfeits for bot in result.bots] == [0, 0]


@pytest.mark.full
def test_a_bots_luck_repeats_on_any_number_of_workers():
    alone, shared = (
        arena(f"{FILE}:Randomised", "random", games=4, workers=count) for count in (1, 2)
    )
    assert alone.bots[0].forfeits == 0
    assert [alone.record(game) for game in range(1, 5)] == [
        shared.record(game) for game in range(1, 5)
    ]


def test_an_object_from_a_notebook_starts_each_game_afresh():
    class Counter:
        seen = 0

        def choose(self, view):
            assert len(view.events) > self.seen
            self.seen = len(view.events)
            return view.legal_moves()[0]

    (bot, _) = arena(Counter(), "random").bots
    assert (bot.name, bot.forfeits) == ("Counter", 0)


@pytest.mark.full  # The cluster's tests do the same.
def test_a_killed_worker_changes_nothing(tmp_path):
    (tmp_path / "kill").touch()
    hit = arena(bots.worker_killer_in(tmp_path), "random", games=4, workers=2)
    assert not (tmp_path / "kill").exists()
    assert hit == arena(bots.worker_killer_in(tmp_path), "random", games=4)


@pytest.mark.full
def test_no_process_outlives_a_killed_run():
    command = [sys.executable, "-m", "tinkertable", "arena", "ingenious", f"{FILE}:Stuck", "random"]
    command += ["--games=1", "--workers=2", "--move-seconds=600"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        line = next(line for line in run.stderr if line.startswith("stuck"))
        family = [psutil.Process(int(pid)) for pid in line.split()[1:]]
        run.kill()
    deadline = time.monotonic() + 60
    while any(map(is_alive, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_alive, family))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("random.py", "utf-8-sig"), pytest.param("my bot.v2.py", "utf-16", marks=FULL)],
)
def test_a_file_loads_however_it_was_named_and_saved(name, encoding, tmp_path):
    (folder := tmp_path / "my bots").mkdir()
    (folder / "sibling.py").write_text("")
    source = f"import random, sibling\nrandom.random()\n{SOURCE}"
    (folder / name).write_text(source, encoding, newline="\r\n")
    assert arena(f"{folder / name}:Bot", "random", games=1).bots[0].forfeits == 0


@pytest.mark.parametrize(
    ("source", "name", "words"),
    [
        ("", "absent.py:Bot", "No such file"),
        ("", "mine.py", "does not name a class"),
        pytest.param("", "absent.module:Bot", "No module named 'absent'", marks=FULL),
        ("\nclass Bot(", "mine.py:Bot", r"SyntaxError: .* \(mine.py, line 2\)"),
        ("import os; os._exit(5)", "mine:Bot", "its process exited with code 5"),
        (SOURCE, "mine.py:Bto", 'no "Bto" in it. Did you mean "Bot"'),
        pytest.param("class Bot: pass", "mine.py:Bot", r"no method choose\(view\)", marks=FULL),
        pytest.param(
            SOURCE, "mine.py:Bot:depth=2", "unexpected keyword argument 'depth'", marks=FULL
        ),
    ],
)
def test_a_bot_that_cannot_load_fails_before_any_game(source, name, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(source, "utf-8")
    with pytest.raises(tt.OptionError, match=words):
        arena("random", name, results="run.jsonl")
    assert not Path("run.jsonl").exists()


def test_an_object_that_cannot_be_sent_says_so():
    bot = bots.First()
    bot.lock = threading.Lock()
    with pytest.raises(tt.OptionError, match="cannot be sent to another process"):
        arena(bot, "random")


def test_names_are_told_apart_by_their_form():
    own = ["bot.py", "a b.py:Bot", r"C:\bots\bot.py:Bot:depth=2", "package.module:Outer.Bot"]
    assert all(map(is_user_bot_name, own))
    assert not any(map(is_user_bot_name, ["greedy", "gredy", "search:nodes=5", "serch:nodes=5"]))
    settings = read_user_bot("module:Bot:depth=2:mix=0.5:fast=True:net=big.npz").settings
    assert settings == {"depth": 2, "mix": 0.5, "fast": True, "net": "big.npz"}
