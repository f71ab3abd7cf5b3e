"""A tally is a function of its seed and game numbers, and agrees with the games themselves."""

import pickle

import numpy as np
import pytest

import tinkertable as tt
from tests.games.parts import WITH_STATISTICS
from tinkertable.core.registry import find_variant
from tinkertable.runs import tally
from tinkertable.runs.tally import TallyJob
from tinkertable.spec.tally import WIN, X

BOTS = ["greedy", "random", "greedy"]


@pytest.mark.parametrize("name", WITH_STATISTICS)
def test_parts_add_up_exactly_to_the_whole_on_any_threads(name):
    job = TallyJob(find_variant(name, 3, {}), BOTS, seed=5)
    whole = job.play(range(120))
    parts = pickle.loads(pickle.dumps(job)).play(range(50, 120), threads=3) + job.play(range(50))
    assert whole.games == parts.games == 120
    assert np.array_equal(whole.common, parts.common)
    assert np.array_equal(whole.specific, parts.specific)


@pytest.mark.parametrize("name", WITH_STATISTICS)
def test_totals_are_those_of_the_same_games_in_simulate(name):
    totals = TallyJob(find_variant(name, 3, {}), BOTS, seed=5).play(range(120)).common[:, X]
    batch = tt.simulate(name, 3, 120, BOTS, seed=5)
    last, second, first = np.sort(batch.scores).T
    assert totals[tally.SEAT_WINS :][:3] / WIN / 120 == pytest.approx(batch.wins)
    assert list(totals[tally.SEAT_SCORES :][:3]) == list(batch.scores.sum(axis=0))
    assert totals[tally.MOVES] == batch.moves.sum()
    assert totals[tally.SPREAD] == (first - last).sum()
    assert totals[tally.TIES] == ((batch.ranks == 1).sum(axis=1) > 1).sum()
    assert list(totals[tally.MARGINS :]) == list(np.bincount(first - second, minlength=256))
