"""`tinkertable lab`, as a designer uses it."""

import csv
import json
import re
from pathlib import Path

import pytest

from tests.lab import cases
from tinkertable.games.gizmos.cards.export import export_bytes
from tinkertable.games.gizmos.cards.files import load_cards

QUICK = "--bot greedy --seed 1"


def write_cards(name, **changes):
    Path(name).write_bytes(export_bytes(Path(name), cases.standard_with(**changes)))


def csv_rows(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("game", [pytest.param("gizmos", marks=pytest.mark.full), "ingenious"])
def test_game_alone_makes_a_report_in_three_forms(command, game):
    done = command(f"lab {game} --games 20")
    data = json.loads(Path(f"{game}-report.json").read_text(encoding="utf-8"))
    page = Path(f"{game}-report.html").read_text(encoding="utf-8")
    assert done.code == 0
    assert {"seats", "length", "scores", "comebacks", "endings", "skill"} <= data["sections"].keys()
    for finding in data["findings"]:
        assert finding["headline"] in done.out
        assert finding["headline"] in page
    assert not re.search(r"https?:|src=", page)
    ids = re.findall(r' id="([^"]*)"', page)
    assert set(re.findall(r'href="#([^"]*)"', page)) <= set(ids)
    row = next(row for row in csv_rows(f"{game}-report.csv") if row["figure"] == "rounds")
    assert float(row["high"]) == data["sections"]["length"]["figures"]["rounds"]["high"]
    again = command(f"lab report {game} --games 20 --seed {data['seed']} --threads 1 --json")
    assert json.loads(again.out) == data


def test_names_stay_text_everywhere(command):
    names = {"pump": "=cmd|' /C calc'!A0", "hook": "1-2", "smith": "<script>$\\x$ آهنگر\x1b[2J"}
    changes = {key: {"name": name} for key, name in names.items()}
    changes["smith"]["bonus"] = "50"
    write_cards("mine.csv", **changes)
    done = command(f"lab gizmos -o cards=mine.csv --games 40 {QUICK} --out out.html")
    assert "آهنگر" in done.out
    assert "\x1b" not in done.out
    assert Path("out.html").read_text(encoding="utf-8").count("<script>") == 1
    written = {row["id"]: row["name"] for row in csv_rows("out.csv")}
    assert (written["pump"], written["hook"]) == ("'" + names["pump"], "'1-2")


def test_report_never_replaces_a_card_file(command):
    write_cards("mine.csv")
    before = Path("mine.csv").read_bytes()
    done = command("lab gizmos -o cards=mine.csv --out mine")
    assert (done.code, Path("mine.csv").read_bytes()) == (2, before)
    assert "not one of the lab's files" in done.err


def test_compare_names_the_changed_card_and_gives_a_verdict(command):
    write_cards("mine.xlsx", ladle=cases.UNBUILDABLE)
    done = command(f"lab compare standard mine.xlsx --games 800 {QUICK}")
    assert "1 card changed:\n  Long Ladle (ladle)" in done.out
    assert "Verdict: A (standard) is better balanced." in done.out
    assert "21R" in Path("gizmos-comparison.html").read_text(encoding="utf-8")
    assert csv_rows("gizmos-comparison.csv")[0]["label"] == "a"


@pytest.mark.parametrize(
    ("words", "game", "option", "value"),
    [
        ("default rules=published,two_tiles", "ingenious", "two_tiles", True),
        ("standard cascade,chain=once", "gizmos", "cards", "cascade-2"),
        ("gizmos default default -o target=3", "gizmos", "target", 3),
    ],
)
def test_compare_finds_the_game_from_its_arguments(command, words, game, option, value):
    data = json.loads(command(f"lab compare {words} --games 20 {QUICK} --json").out)
    assert (data["game"], data["b"]["options"][option]) == (game, value)


def test_tune_writes_a_new_file_and_keeps_the_old(command):
    write_cards("mine.csv", ladle=cases.UNBUILDABLE)
    done = command(f"lab tune mine.csv --games 1000 {QUICK}")
    old, new = load_cards("mine.csv"), load_cards("mine-tuned.csv")
    assert [row["id"] for row in new if row not in old] == ["ladle"]
    assert "Long Ladle (ladle): from 21R to " in done.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lab gizmo", 'Did you mean "gizmos"?'),
        ("lab gizmos --games 3", "games must be"),
        ("lab gizmos --threads 0", "threads must be"),
        ("lab gizmos --players 5", "players must be"),
        ("lab gizmos --bot clever", "is not a bot"),
        ("lab gizmos --bot search:seconds=1", "give search nodes"),
        ("lab gizmos --out missing/report", "Cannot write in the folder"),
        ("lab gizmos --out .", "is a folder"),
        ("lab gizmos -o cards=missing.csv", "Cannot read"),
        ("lab compare standard", "Give two"),
        ("lab compare gizmos standard", "Give two"),
        ("lab compare default default", "Name the game"),
        ("lab compare standard strat=even", 'Did you mean "start"?'),
        ("lab compare standard cascade --seconds 0", "seconds must be"),
        ("lab tune ingenious", "has no cards"),
        ("lab tune standard --out tuned.pdf", ".csv or .xlsx"),
        ("lab tune standard --passes 0", "passes must be"),
    ],
)
def test_bad_input_is_refused_before_any_file_is_written(command, line, message):
    done = command(line)
    assert (done.code, list(Path().glob("*.*"))) == (2, [])
    assert message in done.err


def test_missing_extra_is_named(command, monkeypatch):
    monkeypatch.setattr("tinkertable.base.extras.find_spec", lambda name: None)
    assert 'pip install ".[lab]"' in command("lab gizmos").err
