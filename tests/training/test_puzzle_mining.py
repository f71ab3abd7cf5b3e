"""The mining of puzzles."""

import json

import pytest

import tinkertable as tt
from tests.coach.test_puzzles import ending
from training import puzzles

pytestmark = pytest.mark.full


def test_answers_are_clear_only_if_every_other_idea_is_far_behind():
    clear = puzzles.clear_answers(tt.View.from_text(ending()), 3000, puzzles.MARGIN)
    assert "build rich" in map(str, clear)
    assert "build poor" not in map(str, clear)
    assert (
        puzzles.clear_answers(tt.new_game("ingenious", seed=1).view(0), 3000, puzzles.MARGIN) == []
    )


def test_mining_that_was_stopped_ends_in_the_same_puzzles(tmp_path, monkeypatch):
    monkeypatch.setattr(puzzles, "MOST_IN_A_BAND", 9)
    (tmp_path / "whole").mkdir()
    whole = puzzles.mine("gizmos", 4, 1, tmp_path / "whole").read_text()
    puzzles.mine("gizmos", 1, 1, tmp_path)
    assert puzzles.mine("gizmos", 4, 1, tmp_path).read_text() == whole
    assert all(json.loads(line)["themes"] for line in whole.splitlines())
