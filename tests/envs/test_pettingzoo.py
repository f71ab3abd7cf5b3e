"""PettingZoo's own tests, and what they miss."""

import copy
import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, seed_test

import tinkertable as tt
from tests.envs.tables import (
    an_illegal,
    any_legal,
    every_count,
    every_game,
    every_variant,
    expected_rewards,
)
from tinkertable.envs import pettingzoo_env


def play(env, steps=2**62, seed=1):
    """Give all that the agents were shown."""
    rng, shown = np.random.default_rng(seed), []
    for agent in env.agent_iter(steps):
        observation, _, over, _, _ = last = env.last()
        shown.append((agent, *last))
        env.step(None if over else any_legal(observation["action_mask"], rng))
    return shown


@every_count
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # of a finished game
def test_pettingzoo_accepts_it(name, players):
    api_test(pettingzoo_env(name, players))
    seed_test(lambda: pettingzoo_env(name, players))


@every_variant
def test_every_agent_gets_its_final_reward_and_nothing_before(name, players, options):
    env = pettingzoo_env(name, players, **options)
    env.reset(seed=2)
    shown = play(env)
    game = tt.Game.from_record(env.record())
    assert all((reward, info) == (0, {}) for _, _, reward, _, _, info in shown[:-players])
    agents, _, rewards, over, _, infos = zip(*shown[-players:], strict=True)
    assert (list(agents), all(over), env.agents) == (env.possible_agents, True, [])
    assert rewards == pytest.approx(expected_rewards(game))
    assert [(info["score"], info["rank"]) for info in infos] == list(
        zip(game.scores, game.ranks, strict=True)
    )


@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copy_in_mid_game_carries_on_identically(name, clone):
    env = pettingzoo_env(name, 3)
    env.reset()
    play(env, 20)
    twin = clone(env)
    for _ in range(2):
        assert data_equivalence(play(env), play(twin), exact=True)
        env.reset()
        twin.reset()


def test_no_two_games_of_a_run_or_of_copies_are_dealt_alike():
    unseeded = pettingzoo_env("ingenious")
    deals = set()
    for env, seed in [(copy.deepcopy(unseeded), seed) for seed in (None, None, 0, 1)]:
        for game in range(50):
            env.reset(seed=None if game else seed)
            deals.add(tuple(env.record()["events"]))
    assert len(deals) == 200


@every_game
def test_illegal_action_forfeits(name):
    env = pettingzoo_env(name, 3)
    env.reset(seed=1)
    play(env, 7)
    offender, record = env.agent_selection, env.record()
    before = {agent: env.observe(agent)["observation"] for agent in env.agents}
    env.step(an_illegal(env.observe(offender)["action_mask"]))
    shown = play(env)
    assert (len(shown), env.record()) == (3, record)
    for agent, observation, reward, over, _, info in shown:
        assert (reward, over, info) == (-(agent == offender), True, {"illegal_action": True})
        assert np.array_equal(observation["observation"], before[agent])  # No rack is shown.
        assert not observation["action_mask"].any()


@pytest.mark.parametrize("action", [-1, 225, 2**70, 1.0, True, None, "take RR", np.array([1, 2])])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    env = pettingzoo_env("gizmos")
    env.reset(seed=1)
    record = env.record()
    with pytest.raises(tt.OptionError, match="from 0 to 224"):
        env.step(action)
    assert env.record() == record
    env.step(np.array(0))
    assert env.record()["events"][-1] == "take RR"


def test_each_agent_observes_its_own_view():
    env = pettingzoo_env("ingenious", 4, teams=True)
    env.reset(seed=1)
    play(env, 9)
    for agent in env.agents:
        guess = env.view(agent).sample(1).view(env.view(agent).seat)
        assert np.array_equal(env.observe(agent)["observation"], env.encoder.observe(guess))
        assert np.array_equal(env.observe(agent)["action_mask"], env.encoder.mask(guess))


def test_calls_out_of_order_say_what_is_due():
    env = pettingzoo_env("gizmos")
    for call in (env.last, lambda: env.step(0)):
        with pytest.raises(tt.TinkertableError, match=r"Call reset\(\)"):
            call()
    env.reset()
    with pytest.raises(tt.OptionError, match="player_0 or player_1"):
        env.observe("player_2")
    env.step(an_illegal(env.last()[0]["action_mask"]))
    with pytest.raises(tt.IllegalMoveError, match="step with None"):
        env.step(0)
    play(env)
    with pytest.raises(tt.TinkertableError, match=r"Call reset\(\)"):
        env.step(None)


@every_game
def test_rendering(name, capsys):
    text, human, frames = (
        pettingzoo_env(name, 4, render_mode=mode) for mode in ("ansi", "human", "rgb_array")
    )
    for env in (text, human, frames):
        env.reset(seed=1)
    assert text.render() == str(text.view("player_0"))
    assert "Seat 3" in capsys.readouterr().out
    first = frames.render()
    play(frames)
    last = frames.render()
    assert (first.shape, last.shape, last.dtype) == ((640, 1024, 3), (640, 1024, 3), np.uint8)
    assert (first != last).mean() > 0.05
    with pytest.raises(tt.OptionError, match="render mode"):
        pettingzoo_env(name, render_mode="video")


def test_rendering_with_no_mode_only_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert pettingzoo_env("gizmos").render() is None
