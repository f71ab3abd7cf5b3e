"""Gymnasium's own checks, and what they miss."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import tinkertable as tt
from tests.envs.tables import an_illegal, any_legal, every_count, every_game, expected_rewards
from tinkertable.envs import gymnasium_env


class FirstMover:
    """A user's bot, which notes whose views it is given."""

    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        return str(view.legal_moves()[0])


def play(env, steps=10_000):
    rng, shown = np.random.default_rng(1), []
    while len(shown) < steps and not (shown and shown[-1][2]):
        shown.append(env.step(any_legal(env.action_masks(), rng)))
    return shown


@every_count
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(name, players):
    check_env(gymnasium_env(name, "greedy", players=players))


@every_count
def test_learner_gets_the_final_reward_whoever_moves_last(name, players):
    env = gymnasium_env(name, "random", players=players)
    for seed in range(3):
        seat = env.reset(seed=seed)[1]["seat"]
        *earlier, (observation, reward, _, truncated, info) = play(env)
        game = tt.Game.from_record(env.record())
        assert (reward, truncated) == (pytest.approx(expected_rewards(game)[seat]), False)
        assert (info["score"], info["rank"]) == (game.scores[seat], game.ranks[seat])
        assert np.array_equal(observation, env.encoder.observe(game.view(seat)))
        assert all((each[1], set(each[4])) == (0, {"action_mask", "seat"}) for each in earlier)


def test_seats_are_drawn_unless_one_is_given():
    drawn, fixed = (gymnasium_env("gizmos", players=3, seat=seat) for seat in (None, 2))
    assert {drawn.reset(seed=seed)[1]["seat"] for seed in range(30)} == {0, 1, 2}
    assert {fixed.reset(seed=seed)[1]["seat"] for seed in range(5)} == {2}


def test_listed_opponents_sit_in_order_after_the_learner():
    bots = [FirstMover(), FirstMover()]
    env = gymnasium_env("ingenious", [bots[0], "greedy", bots[1]], players=4, seat=2, teams=True)
    env.reset(seed=1)
    assert play(env)[-1][1] in (-1, 0, 1)
    assert [bot.seats for bot in bots] == [{3}, {1}]


@pytest.mark.parametrize("opponent", ["random", "search:nodes=20", tt.new_bot("search", nodes=20)])
def test_one_seed_repeats_the_built_in_bots_too(opponent):
    env, records = gymnasium_env("ingenious", opponent), []
    for seed in (1, 1, 2):
        env.reset(seed=seed)
        play(env, 5)
        records.append(env.record())
    assert records[0] == records[1] != records[2]


@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copy_in_mid_game_carries_on_identically(name, clone):
    env = gymnasium_env(name, "random", players=3)
    env.reset()
    play(env, 5)
    twin = clone(env)
    for _ in range(2):
        assert data_equivalence(play(env), play(twin), exact=True)
        assert data_equivalence(env.reset(), twin.reset(), exact=True)


@every_game
def test_illegal_action_forfeits(name):
    env = gymnasium_env(name, "random")
    before, info = env.reset(seed=1)
    observation, reward, terminated, _, info = env.step(an_illegal(info["action_mask"]))
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
    assert np.array_equal(observation, before)
    with pytest.raises(tt.TinkertableError, match=r"Call reset\(\)"):
        env.step(0)


def test_opponent_that_breaks_a_rule_is_named_and_not_blamed_on_the_learner():
    class Skipper:
        def choose(self, view):
            return "skip"

    env = gymnasium_env("gizmos", Skipper(), seat=0)
    env.reset()
    with pytest.raises(tt.IllegalMoveError, match='opponent in seat 1 chose "skip"'):
        env.step(0)
    with pytest.raises(tt.TinkertableError, match=r"Call reset\(\)"):
        env.step(0)


@pytest.mark.parametrize(
    "arguments",
    [{"opponent": "gredy"}, {"opponent": FirstMover}, {"opponent": ["random"] * 2}, {"seat": 2}],
)
def test_bad_arguments_are_refused_at_once(arguments):
    with pytest.raises(tt.OptionError):
        gymnasium_env("gizmos", **arguments)


@pytest.mark.parametrize(
    ("mode", "more"), [("sync", {}), pytest.param("async", {"context": "spawn"})]
)
def test_vector_environments_run_it(mode, more):
    name = "tinkertable.envs.gymnasium:tinkertable/gizmos-v0"
    envs = gymnasium.make_vec(name, 2, mode, more, target=1)
    rng, ended = np.random.default_rng(1), 0
    _, info = envs.reset(seed=1)
    for _ in range(40):
        assert np.array_equal(envs.call("action_masks"), info["action_mask"])
        actions = [any_legal(mask, rng) if mask.any() else 0 for mask in info["action_mask"]]
        _, _, terminated, _, info = envs.step(actions)
        assert "illegal_action" not in info
        ended += terminated.sum()
    envs.close()
    assert ended > 2


def test_rendering_with_no_mode_only_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert gymnasium_env("gizmos").render() is None
