"""`replay`, `rules`, `simulate`, and bad input to any command."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tinkertable as tt
from tests.games.test_cases import CASES
from tinkertable.core.registry import GAMES, load_game


@pytest.fixture(params=GAMES)
def case(request, command):
    record = CASES[f"{request.param}-1"]
    Path("game.json").write_text(json.dumps(record), encoding="utf-16")
    return record


def test_replay_sums_a_game_up(command, case):
    summary = json.loads(command("replay game.json --json").out)
    assert [summary[key] for key in ("over", "scores", "ranks")] == [
        True,
        case["expect"]["scores"],
        case["expect"]["ranks"],
    ]
    early = json.loads(command("replay game.json --json --move 3").out)
    assert (early["over"], early["ranks"]) == (False, None)


def test_replay_draws_to_the_screen_or_a_file(command, case):
    assert command("replay game.json --svg game.svg").code == 0
    svgs = (
        ElementTree.parse("game.svg").getroot(),
        ElementTree.fromstring(command("replay game.json --svg").out),
    )
    assert ElementTree.tostring(svgs[0]) == ElementTree.tostring(svgs[1])
    assert command("replay game.json --svg game.json").code == 2


def test_replay_steps_both_ways(command, case):
    total = len(case["expect"]["legal_moves"])
    out = command("replay game.json", ["", "", "b", "9", "e", "q"]).out
    shown = [line.split("/")[0] for line in out.splitlines() if f"/{total}  " in line]
    assert shown == ["0", "1", "2", "1", "9", str(total)]
    assert "Game over" in out


def test_replay_lists_the_moves_so_far(command, case):
    out = command("replay game.json --move 2", ["log", "q"]).out
    assert ("   2  Seat" in out, "   3  Seat" in out) == (True, False)


def test_replay_goes_to_a_move_in_one_pass(command, case, monkeypatch):
    replays, replay = [], tt.Game._replay
    monkeypatch.setattr(tt.Game, "_replay", lambda *given: replays.append(1) or replay(*given))
    assert (command("replay game.json --json --move 1").code, len(replays)) == (0, 2)


def test_replay_names_the_event_that_breaks_a_rule(command, case):
    Path("game.json").write_text(
        json.dumps(case | {"events": [*case["events"], case["events"][0]]})
    )
    done = command("replay game.json --json")
    assert (done.code, done.out) == (2, "")
    assert f"game.json: event {len(case['events']) + 1}, " in done.err
    assert "The game is over." in done.err


@pytest.mark.parametrize("name", GAMES)
def test_rules_cover_every_option(command, name):
    out = command(f"rules {name}").out
    assert all(option.name in out for option in load_game(name).options)
    assert name in command("rules").out


def test_simulate_reports_the_librarys_batch(command):
    line = "simulate gizmos greedy random --games 40 --seed 1 -o start=even -o target=5"
    batch = tt.simulate("gizmos", 2, 40, ["greedy", "random"], 1, start="even", target=5)
    summary = json.loads(command(f"{line} --json").out)
    assert [seat["wins"] for seat in summary["seats"]] == batch.wins.tolist()
    assert f"{batch.wins[0]:.1%}" in command(line).out


@pytest.mark.parametrize("line", ["replay", "cards check", "simulate"])
def test_a_missing_argument_is_named(command, line):
    done = command(line)
    assert (done.code, "Missing argument" in done.err) == (2, True)


def test_version(command):
    assert command("--version").out == f"tinkertable {tt.__version__}\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play chess", '"chess" is not a game'),
        ("play gizmos person clever", '"clever" is not a person or a bot'),
        ("play gizmos --players 5", "from 2 to 4"),
        ("play gizmos me me me --players 2", "3 seats are named"),
        ("play ingenious me me -o teams", "needs four players"),
        ("play ingenious me me -o rules", "needs a value"),
        ("play ingenious me me -o rules=boxed", "Choose basic or published"),
        ("play gizmos me me -o target=many", "from 1 to 40"),
        ("play gizmos me me -o cards=none.csv", "Cannot read none.csv"),
        ("play gizmos", "Nobody answered"),
        ("play --resume", "No game is unfinished"),
        ("replay none.json", "No such file"),
        ("replay .", "Cannot read"),
        ("rules chess", "not a game"),
        ("simulate gizmos --games 0", "games must be"),
        ("simulate gizmos random greedy --players 3", "one for each seat"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(command, line, words):
    done = command(line)
    assert (done.code, len(done.err.splitlines())) == (2, 1)
    assert words in done.err
