"""The example bots play as well as the manual says."""

from pathlib import Path

import pytest

import tinkertable as tt

EXAMPLES = Path(__file__).parents[2] / "examples"


def against(rival, example, **settings):
    bots = [f"{EXAMPLES / example}:Bot", rival]
    result = tt.run_arena("gizmos", bots, seed=2, workers=1, move_seconds=120, **settings)
    assert result.bots[0].forfeits == 0
    return result


@pytest.mark.parametrize(("name", "lines"), [("simple_bot.py", 15), ("lookahead_bot.py", 40)])
def test_examples_are_short(name, lines):
    assert len((EXAMPLES / name).read_text().splitlines()) <= lines


def test_the_simple_bot_beats_random():
    assert against("random", "simple_bot.py", until_settled=True).test.verdict == "stronger"


@pytest.mark.full
def test_the_lookahead_bot_outscores_greedy_on_the_same_deals():
    own, greedy = against("greedy", "lookahead_bot.py", games=12).bots
    assert own.mean_points > greedy.mean_points


@pytest.mark.full
def test_the_lookahead_bot_is_stronger_than_greedy():
    result = against("greedy", "lookahead_bot.py", until_settled=True, games=400)
    assert result.test.verdict == "stronger"
