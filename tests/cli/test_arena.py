"""`tinkertable arena`, as a user types it."""

import csv
import json
from pathlib import Path

import pytest

from tinkertable.cli.arena import saves

RUN = "arena ingenious greedy random --games 6 --seed 1 --workers 1"


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_json_keeps_the_contract(command):
    found = json.loads(command(f"{RUN} --json -o rules=published").out)
    assert (found["games"], found["options"]["rules"]) == (6, "published")
    bots = [(bot["name"], bot["score"], bot["forfeits"]) for bot in found["bots"]]
    assert bots == [("greedy", 1, 0), ("random", 0, 0)]


def test_the_table_is_ranked_and_gives_the_verdict(command):
    out = command("arena gizmos random greedy --until-settled --error-rate 0.01 --workers 1").out
    assert [line.split()[0] for line in out.splitlines()[2:5]] == ["Bot", "greedy", "random"]
    assert "Settled: random is weaker than greedy (error rate 1%)." in out


def test_a_terminal_gets_a_live_table(command, monkeypatch):
    command(f"{RUN} --results run.jsonl")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    err = command(f"{RUN} --results run.jsonl --games 8").err
    assert "greedy" in err
    assert "/8" in err


def test_a_forfeit_is_shown_and_its_text_stays_text(command):
    source = "class Bot:\n    def choose(self, view): raise OSError('[red]\\x1b[2J')"
    Path("=bot.py").write_text(source)
    done = command(
        "arena gizmos =bot.py:Bot random --games 2 --workers 1 --csv a.csv --games-csv b.csv"
    )
    reason = r"OSError: [red]\x1b[2J (=bot.py, line 2)"
    assert f"=bot.py:Bot forfeited 2 games (raised), first game 1: {reason}" in done.out
    assert [(row["name"], row["forfeits"]) for row in rows_of("a.csv")] == [
        ("'=bot.py:Bot", "2"),
        ("random", "0"),
    ]
    assert [row["reason"] for row in rows_of("b.csv")] == [reason, "", "", reason]


def test_any_games_record_can_be_had_and_replayed(command):
    assert "No run has been kept" in command("arena record 1").err
    command(f"{RUN} --games-csv games.csv")
    assert command("arena record 5 five.json").code == 0
    points = [int(row["points"]) for row in rows_of("games.csv") if row["game"] == "5"]
    assert json.loads(command("replay five.json --json").out)["scores"] == points
    assert json.loads(command("arena record 5").out) == json.loads(Path("five.json").read_text())
    assert "no game 7" in command("arena record 7").err


def test_only_the_latest_unnamed_runs_are_kept(command, monkeypatch, data_folder):
    monkeypatch.setattr(saves, "MAX_SAVED_RUNS", 2)
    command(RUN)
    (data_folder / "arena" / "mine.jsonl").touch()
    for _ in range(3):
        command(RUN)
    assert len(list((data_folder / "arena").iterdir())) == 3
    assert (data_folder / "arena" / "mine.jsonl").exists()


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("--csv notes.txt", "so it stays"),
        ("--results notes.txt", "not an arena's results file"),
        ("--results .", "not an arena's results file"),
        ("--results absent/run.jsonl", "Cannot write"),
        ("--csv absent/table.csv", "Cannot write in the folder"),
        ("--csv same --results same", "a file of its own"),
        ("--margin 0.1", "need --until-settled"),
        ("--players 9", "players must be"),
    ],
)
def test_bad_input_exits_with_2_and_loses_nothing(command, more, words):
    Path("notes.txt").write_text("mine")
    done = command(f"{RUN} {more}")
    assert (done.code, done.out, Path("notes.txt").read_text()) == (2, "", "mine")
    assert words in done.err
