"""What threads share stays whole."""

import copy
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pyspiel
import pytest

import tinkertable as tt
import tinkertable.envs.openspiel
from tinkertable import envs

pytestmark = pytest.mark.parametrize("name", ["ingenious", "gizmos"])


def together(*jobs, times=150):
    """Repeat each job on a thread of its own, changing threads as often as Python can."""

    def repeat(seed, job):
        chooser = random.Random(seed)
        for _ in range(times):
            job(chooser)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(jobs)) as threads:
            list(threads.map(repeat, range(len(jobs)), jobs))
    finally:
        sys.setswitchinterval(interval)


def assert_like_its_record(game):
    replayed = tt.Game.from_record(game.record())
    assert replayed.record() == game.record()
    assert replayed.view(0) == game.view(0)
    assert replayed.legal_moves() == game.legal_moves()


def test_a_shared_game_stays_like_its_record(name):
    game, bot, seen = tt.new_game(name, seed=1), tt.new_bot("random", seed=1), []

    def play(chooser):
        with suppress(tt.IllegalMoveError):
            if (moves := game.legal_moves()) and chooser.random() < 0.7:
                game.play(chooser.choice(moves))
            else:
                game.undo()

    def play_as_bot(_):
        with suppress(tt.IllegalMoveError):
            game.play(bot.choose(game.view(game.to_move)))

    def look(_):
        seen.append((game.copy(), pickle.dumps(game), game.view(1), game.scores))

    together(play, play, play_as_bot, look)
    assert_like_its_record(game)
    for copied, pickled, view, _ in seen[::15]:
        assert_like_its_record(copied)
        assert_like_its_record(pickle.loads(pickled))
        assert view.sample(seed=0).view(1) == view


def test_a_shared_batch_takes_its_steps_one_at_a_time(name):
    shared, alone = envs.batched_env(name, games=64), envs.batched_env(name, games=64)
    shared.reset(seed=1), alone.reset(seed=1)
    together(*[lambda _: shared.reset()] * 3, lambda _: copy.deepcopy(shared), times=20)
    for _ in range(60):
        alone.reset()
    assert np.array_equal(shared.reset().observations, alone.reset().observations)


def test_a_shared_openspiel_state_stays_like_its_record(name):
    game = pyspiel.load_game(f"tinkertable_{name}")
    state = game.new_initial_state()

    def act(chooser):
        with suppress(tt.TinkertableError):
            if actions := state._node.legal_actions() or [at for at, _ in state.chance_outcomes()]:
                state.apply_action(chooser.choice(actions))

    together(act, act, act, lambda _: state.observation_tensor(0), times=40)
    replayed = pickle.loads(pickle.dumps(state._node))
    assert np.array_equal(replayed.observation(0), state._node.observation(0))
