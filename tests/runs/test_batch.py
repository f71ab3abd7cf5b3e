"""Batches of compiled games."""

import random

import numpy as np
import pytest

import tinkertable as tt
from tinkertable.core.registry import GAMES


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("bots", "games"), [(None, 3000), (["search:nodes=40", "greedy"], 12)])
def test_seed_gives_the_same_games_on_any_number_of_threads(name, bots, games):
    one, three, other = (
        tt.simulate(name, 2, games, bots, seed, threads)
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert (one.scores.shape, one.ranks.shape, one.moves.shape) == (
        (games, 2),
        (games, 2),
        (games,),
    )
    for field in ("scores", "ranks", "moves"):
        assert np.array_equal(getattr(one, field), getattr(three, field))
    assert not np.array_equal(one.moves, other.moves)


@pytest.mark.parametrize("name", GAMES)
def test_compiled_games_are_like_those_played_from_python(name):
    chooser, results = random.Random(1), []
    for seed in range(400):
        game, moves = tt.new_game(name, seed=seed), 0
        while not game.is_over:
            game.play(chooser.choice(game.legal_moves()))
            moves += 1
        results.append((moves, *game.scores))
    batch = tt.simulate(name, games=20_000, seed=1)
    compiled = np.column_stack((batch.moves, batch.scores))
    gaps = np.abs(np.mean(results, axis=0) - compiled.mean(axis=0))
    assert (gaps < 4 * compiled.std(axis=0) / 400**0.5).all()


@pytest.mark.parametrize("name", GAMES)
def test_bots_sit_where_they_are_named(name):
    assert tt.simulate(name, 2, 100, ["random", "greedy"], 1).wins[1] > 0.8
    assert tt.simulate(name, 2, 100, [tt.new_bot("greedy"), "random"], 1).wins[0] > 0.8


def test_shared_first_place_splits_the_win():
    ranks = np.array([[1, 1, 3], [2, 1, 3]])
    assert tt.Batch(ranks, ranks, np.ones(2)).wins.tolist() == [0.25, 0.75, 0]


def test_progress_ends_at_the_total_and_can_stop_a_long_batch():
    seen = []
    tt.simulate("ingenious", games=500, threads=2, progress=seen.append)
    assert seen[-1] == 500

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tt.simulate("ingenious", games=10**6, bots=["search"] * 2, progress=interrupt)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"games": -1}, "out_of_range"),
        ({"games": 10**12}, "out_of_range"),
        ({"threads": 0}, "out_of_range"),
        ({"bots": ["random"]}, "wrong_bot_count"),
        ({"bots": ["random", "clever"]}, "unknown_bot"),
        ({"bots": ["random", object()]}, "not_a_built_in_bot"),
        ({"bots": ["random", "search:seconds=1"]}, "seconds_do_not_repeat"),
    ],
)
def test_bad_batch_is_refused(arguments, code):
    with pytest.raises(tt.OptionError) as caught:
        tt.simulate("ingenious", **arguments)
    assert caught.value.code == code


@pytest.mark.parametrize("own", ["mybot.py:Bot", "package.module:Bot", object()])
def test_own_bot_is_told_where_it_can_play(own):
    with pytest.raises(tt.OptionError, match="tinkertable arena"):
        tt.simulate("gizmos", bots=[own, "random"])
