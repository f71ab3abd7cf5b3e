"""The batched environment plays the games that the others do, and keeps its promises."""

import copy
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

import tinkertable as tt
from tests.envs.tables import COUNTS, an_illegal, every_game, every_variant, expected_rewards
from tinkertable.envs import batched_env
from tinkertable.envs.episodes import Episodes


def same(one, other):
    return all(np.array_equal(*pair) for pair in zip(one, other, strict=True))


@every_variant
def test_rows_follow_games_played_one_at_a_time(name, players, options):
    """Row 1 of 3 plays games 1, 4, 7... of the run. Its masks are amended, and the twin's new."""
    env = batched_env(name, players, 3, **options)
    step, twin, ended = env.reset(seed=5), Episodes(env.encoder._book), 0
    twin.begin(5)
    twin.begin(None)
    while ended < 2:
        assert step.seats[1] == twin.to_move
        assert np.array_equal(step.observations[1], twin.observation(twin.to_move))
        assert np.array_equal(step.masks[1], twin.mask(twin.to_move))
        actions = env.random_actions()
        step = env.step(actions)
        twin.act(actions[1])
        assert (step.done[1], step.illegal.any()) == (twin.game.is_over, False)
        if step.done[1]:
            assert step.rewards[1] == pytest.approx(expected_rewards(twin.game))
            assert tuple(step.scores[1]) == twin.game.scores
            ended += 1
            for _ in range(3):
                twin.begin(None)
        else:
            assert not step.rewards[1].any()


@every_game
def test_no_two_games_share_their_luck(name):
    keys = []
    for seed in (0, 1):  # as neighbouring workers are seeded
        env = batched_env(name, 2, 100)
        step = env.reset(seed)
        for turn in range(6):
            keys += env._streams["key"][:-1].tolist()
            step = env.step(list(map(an_illegal, step.masks))) if turn % 2 else env.reset()
    assert len(set(keys)) == len(keys) == 1200


@every_game
def test_illegal_action_forfeits_that_game_alone(name):
    env, twin = batched_env(name, 3, 4), batched_env(name, 3, 4)
    for each in (env, twin):
        each.reset(1)
        before = each.step(each.random_actions())
    actions = env.random_actions()
    lawful = twin.step(actions)
    actions[2] = an_illegal(before.masks[2])
    step = env.step(actions)
    assert step.done.tolist() == step.illegal.tolist() == [False, False, True, False]
    assert step.rewards[2].tolist() == [-int(seat == before.seats[2]) for seat in range(3)]
    assert same(*([column[[0, 1, 3]] for column in each] for each in (step, lawful)))
    assert not env.step(env.random_actions()).illegal.any()


@every_game
def test_every_action_outside_the_mask_is_illegal(name):
    count = len(batched_env(name, games=1).encoder.moves)
    env, rng = batched_env(name, games=500), np.random.default_rng(1)
    step = env.reset(1)
    for _ in range(60):
        actions = np.where(
            rng.random(500) < 0.05, rng.integers(count, size=500), env.random_actions()
        )
        allowed = step.masks[np.arange(500), actions]
        step = env.step(actions)
        assert np.array_equal(step.illegal, ~allowed)


@pytest.mark.parametrize(
    "actions",
    [
        [0, -1],
        [0, 225],
        [0, 2**63],
        [0, 10**30],
        [0.0, 1.0],
        [True, False],
        [0],
        [[0], [0, 1]],
        None,
    ],
)
def test_what_is_no_action_is_refused_and_changes_nothing(actions):
    env = batched_env("gizmos", games=2)
    env.reset(1)
    twin = copy.deepcopy(env)
    with pytest.raises(tt.OptionError):
        env.step(actions)
    assert same(env.step(np.uint8([0, 1])), twin.step([0, 1]))


@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copy_carries_on_identically(name, clone):
    env = batched_env(name, games=8)
    env.reset()
    for _ in range(20):
        env.step(env.random_actions())
    twin = clone(env)
    for _ in range(200):
        assert same(env.step(env.random_actions()), twin.step(twin.random_actions()))


def test_arrays_that_are_kept_never_change():
    env = batched_env("ingenious", games=4)
    env.reset(1)
    kept = []
    for turn in range(30):
        step = env.step(env.random_actions())
        for array in (step.masks, step.masks[1].view(np.int8), step.observations)[turn % 4 :][:1]:
            kept.append((array, array.copy()))
    assert all(np.array_equal(*pair) for pair in kept)
    with pytest.raises(ValueError, match="read-only"):
        step.masks[0, 0] = True


def test_stepping_needs_a_reset_and_a_batch_a_size():
    with pytest.raises(tt.TinkertableError, match=r"Call reset\(\)"):
        batched_env("gizmos", games=1).step([0])
    with pytest.raises(tt.OptionError, match="games must be"):
        batched_env("gizmos", games=10**9)


SEEDED_RUN = f"""
import zlib
from tinkertable.envs import batched_env
for name, players in {COUNTS}:
    env = batched_env(name, players, 1)
    env.reset(1)
    steps = [env.step(env.random_actions()) for _ in range(60)]
    print(zlib.crc32(b"".join(array.tobytes() for step in steps for array in step)))
"""


def test_plain_python_which_checks_bounds_gives_the_same_steps(capsys):
    done = subprocess.run(
        [sys.executable, "-c", SEEDED_RUN],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    exec(SEEDED_RUN, {})
    assert done.stdout == capsys.readouterr().out != "", done.stderr


WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "pyspiel", "PIL", "scipy"]))
from tinkertable import envs
envs.batched_env("gizmos", games=2).reset()
for call in "envs.pettingzoo_env('gizmos')", "envs.gymnasium_env('gizmos')", \
        "import tinkertable.envs.openspiel":
    try:
        exec(call)
    except ImportError as error:
        print(error)
"""


def test_base_install_has_the_batch_and_names_the_other_extras():
    done = subprocess.run([sys.executable, "-c", WITHOUT_EXTRAS], capture_output=True, text=True)
    extras = [line[line.index("[") + 1 : line.index("]")] for line in done.stdout.splitlines()]
    assert extras == ["rl", "rl", "openspiel"], done.stderr
