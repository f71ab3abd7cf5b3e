"""Built-in bots in the batched environment."""

import copy
import pickle

import numpy as np
import pytest

import tinkertable as tt
from tests.envs.tables import an_illegal, every_game
from tests.envs.test_batched import same
from tinkertable.envs import batched_env, opponents
from tinkertable.envs.encoder import Codebook


def first_results(env):
    """Play each row's first game at random. Give its rewards, from the learner's onwards."""
    step, found = env.reset(seed=1), {}
    while len(found) < env.games:
        seats, step = step.seats, env.step(env.random_actions())
        assert not step.illegal.any()
        assert np.array_equal(step.seats[~step.done], seats[~step.done])
        for row in np.flatnonzero(step.done):
            found.setdefault(row, np.roll(step.rewards[row], -seats[row]))
    return np.array([*found.values()])


@every_game
def test_each_opponent_sits_where_the_list_says(name):
    env = batched_env(name, 3, 60, opponent=["random", "greedy"])
    assert set(env.reset(seed=1).seats) == {0, 1, 2}
    learner, second, third = first_results(env).mean(axis=0)
    assert third > 0.8
    assert max(learner, second) < 0


@pytest.mark.full
@every_game
def test_levels_play_alike_however_the_rows_are_sliced(name, monkeypatch):
    whole = first_results(batched_env(name, 2, 6, opponent="club", seat=1))
    monkeypatch.setattr(opponents, "_NODES_IN_A_SLICE", 100)
    sliced = first_results(batched_env(name, 2, 6, opponent="club", seat=1))
    assert whole.tolist() == sliced.tolist() == [[-1, 1]] * 6


@every_game
def test_forfeit_is_the_learners(name):
    env = batched_env(name, 2, 4, opponent="greedy", seat=1)
    step = env.step([*map(an_illegal, env.reset(seed=1).masks)])
    assert (step.rewards.tolist(), step.seats.tolist()) == ([[0, -1]] * 4, [1] * 4)


@every_game
def test_copies_carry_on_identically(name):
    env = batched_env(name, 2, 5, opponent="random")
    env.reset(seed=1)
    env.step(env.random_actions())
    twins = [copy.copy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(150):
        step = env.step(actions := env.random_actions())
        assert all(same(step, twin.step(actions)) for twin in twins)


def test_interrupted_step_needs_a_reset(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    env = batched_env("gizmos", 2, 2, opponent="random")
    env.reset(seed=1)
    actions = env.random_actions()
    with monkeypatch.context() as patch:
        patch.setattr(Codebook, "entry", lambda *_: interrupt)
        with pytest.raises(KeyboardInterrupt):
            env.step(actions)
    with pytest.raises(tt.TinkertableError, match="reset"):
        env.step(actions)
    assert env.reset().masks.any(axis=1).all()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"seat": 0}, "needs an opponent"),
        ({"opponent": "greedy", "seat": 2}, "from 0 to 1"),
        ({"opponent": ["greedy", "random"]}, "one for each other seat"),
        ({"opponent": "gredy"}, "Did you mean"),
        ({"opponent": "master:seconds=1"}, "nodes"),
        ({"opponent": "mybot.py:Bot"}, "gymnasium_env"),
    ],
)
def test_what_cannot_be_seated_is_refused(given, words):
    with pytest.raises(tt.OptionError, match=words):
        batched_env("gizmos", **given)
