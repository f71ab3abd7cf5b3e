"""A stopped run goes on with nothing lost or counted twice."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import tinkertable as tt
from tinkertable.arena.play import Match


def arena(path, bots=("greedy", "greedy"), **settings):
    defaults = {"games": 10, "seed": 1, "workers": 1}
    return tt.run_arena("ingenious", bots, results=path, **defaults | settings)


def numbers_in(path):
    return sorted(json.loads(line)["number"] for line in path.read_bytes().splitlines()[1:])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my run.jsonl"


@pytest.fixture
def played(monkeypatch):
    numbers, play = [], Match.play
    monkeypatch.setattr(Match, "play", lambda self, span: numbers.extend(span) or play(self, span))
    return numbers


def test_a_file_cut_anywhere_is_made_whole(path):
    whole, data = arena(path, games=4), path.read_bytes()
    ends = [at for at, byte in enumerate(data) if byte == ord("\n")]
    for cut in (0, 3, 40, ends[0], ends[0] + 1, ends[1] - 1, ends[1], ends[2] + 9, ends[-1]):
        path.write_bytes(data[:cut])
        assert arena(path, games=4) == whole
        assert path.read_bytes() == data


def test_only_missing_games_are_played_and_a_repeated_line_counts_once(path, played):
    whole = arena(path)
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[at] for at in (0, 9, 1, 2, 2, 5)))
    played.clear()
    assert arena(path, seed=None) == whole
    assert [number + 1 for number in played] == [3, 4, 6, 7, 8, 10]


def test_more_games_extend_a_run_and_fewer_lose_none(path):
    arena(path, games=5)
    assert arena(path, games=12) == arena(None, games=12)
    assert arena(path, games=3) == arena(None, games=3)
    assert numbers_in(path) == list(range(1, 13))


def test_a_file_that_an_editor_has_saved_still_resumes(path, played):
    whole = arena(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    played.clear()
    assert (arena(path), played) == (whole, [])
    assert tt.Game.from_record(whole.record(10)).is_over


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 2}, "it has seed 1, not 2"),
        ({"players": 3}, "it has players 2, not 3"),
        ({"rules": "published"}, 'it has rules "basic", not "published"'),
        ({"bots": ["greedy", "random"]}, "it has bots"),
        ({"move_seconds": 1}, "it has move_seconds"),
    ],
)
def test_other_settings_are_refused_by_name(path, change, words):
    arena(path, games=2)
    before = path.read_bytes()
    with pytest.raises(tt.OptionError, match=words):
        arena(path, **change)
    assert path.read_bytes() == before


def test_an_edited_bot_is_another_bot(path, tmp_path):
    source = "class Bot:\n    def choose(self, view): return view.legal_moves()[{}]"
    bots = [f"{tmp_path / 'mine.py'}:Bot", "random"]
    (tmp_path / "mine.py").write_text(source.format(0))
    arena(path, bots, games=1)
    (tmp_path / "mine.py").write_text(source.format(-1))
    with pytest.raises(tt.OptionError, match=r"the code of .* has changed"):
        arena(path, bots)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda data: b"my notes", "not_results"),
        (lambda data: b'{"format": 1}\n', "not_results"),
        (lambda data: data.replace(b'{"arena": 1', b'{"arena": 2'), "newer_results"),
        (lambda data: data.replace(b'"ranks":[', b'"ranks":[7,', 1), "damaged_results"),
        (lambda data: data.replace(b'"number":1,', b'"number":2,'), "damaged_results"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_left_alone(path, spoil, code):
    arena(path, games=2)
    path.write_bytes(data := spoil(path.read_bytes()))
    with pytest.raises(tt.RecordError) as error:
        arena(path)
    assert (error.value.code, path.read_bytes()) == (code, data)


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
def test_two_runs_cannot_share_a_file_under_any_name(path, link):
    whole, data = arena(path), path.read_bytes()
    other = path.with_name("other name") if link else path
    if link:
        link(other, path)
    with pytest.raises(tt.OptionError, match="Another run is writing"):
        arena(path, progress=lambda *_: arena(other))
    assert (arena(other), path.read_bytes()) == (whole, data)
    assert set(path.parent.iterdir()) == {path, other}


@pytest.mark.parametrize(
    "how",
    [pytest.param(signal.SIGINT, marks=pytest.mark.full), signal.SIGKILL],
    ids=["Ctrl-C", "kill"],
)
def test_a_run_that_is_stopped_from_outside_resumes(path, how):
    command = [sys.executable, "-m", "tinkertable", "arena", "ingenious", "greedy", "greedy"]
    command += ["--games=1000000", "--seed=1", "--workers=2", "--results", path]

    def hear_ctrl_c():  # A shell's background job ignores it, and so would its children.
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as run:
        while run.poll() is None and (not path.exists() or path.read_bytes().count(b"\n") < 5):
            time.sleep(0.02)
        run.send_signal(how)
        said = run.stderr.read()
    if how == signal.SIGINT:
        assert (run.returncode, said.splitlines()[-1]) == (
            130,
            b"Stopped. To go on, give the same command.",
        )
    whole_lines = path.read_bytes().split(b"\n")[1:-1]
    games = max(json.loads(line)["number"] for line in whole_lines) + 3
    assert arena(path, games=games) == arena(None, games=games)
    assert numbers_in(path) == list(range(1, games + 1))


def test_a_run_goes_on_with_its_card_set_when_a_newer_one_has_taken_the_name(tmp_path):
    def run(games, **options):
        path = tmp_path / "results.jsonl"
        return tt.run_arena(
            "gizmos", ["greedy", "random"], games=games, workers=1, results=path, **options
        )

    run(2, cards="standard-1")
    assert run(4).record(4)["options"]["cards"] == "standard-1"
    with pytest.raises(tt.TinkertableError, match="has cards"):
        run(4, cards="standard-2")
