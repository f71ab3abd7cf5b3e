"""Pools play each game once, wherever they do it."""

import pytest

import tinkertable as tt
from tests.runs.jobs import ListsNumbers
from tinkertable.runs.pools import InlinePool, ProcessPool


@pytest.mark.parametrize("new_pool", [InlinePool, lambda: ProcessPool(3)])
def test_every_game_is_played_once_in_few_batches(new_pool):
    spans = [range(5), range(7, 7), range(9, 20_000)]
    with new_pool() as pool:
        batches = list(pool.play(ListsNumbers(), spans))
    assert all(list(numbers) == played for numbers, played in batches)
    assert sorted(game for _, played in batches for game in played) == [*spans[0], *spans[2]]
    assert len(batches) < 200


def test_games_that_always_end_their_worker_stop_the_run():
    with ProcessPool(2) as pool, pytest.raises(tt.TinkertableError, match="exited with code 9"):
        list(pool.play(ListsNumbers(fatal=3), [range(10)]))
