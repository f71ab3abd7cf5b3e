"""Whole games whose results come from other implementations of the rules."""

import json
from pathlib import Path

import pytest

import tinkertable as tt

CASES = {
    f"{path.stem}-{number}": json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "data" / "cases").glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
}


def test_both_games_have_cases():
    assert {case["game"] for case in CASES.values()} == {"ingenious", "gizmos"}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case_gives_its_result(case):
    game, expect = tt.Game.from_record(case), case["expect"]
    assert game.is_over
    assert (list(game.scores), list(game.ranks)) == (expect["scores"], expect["ranks"])
    assert game.record()["events"] == case["events"]
    if "markers" in expect:
        players = game.view(None).to_json()["position"]["players"]
        assert [list(player["markers"].values()) for player in players] == expect["markers"]
    counts = []
    for _ in expect["legal_moves"]:
        game.undo()
        counts.insert(0, len(game.legal_moves()))
    assert counts == expect["legal_moves"]
