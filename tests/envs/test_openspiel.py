"""OpenSpiel's own test, its algorithms, and what they take on trust."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

import tinkertable as tt
import tinkertable.envs.openspiel
from tests.envs.tables import every_count, every_game, expected_rewards


def load(name, **parameters):
    return pyspiel.load_game(f"tinkertable_{name}", parameters)


def walk(state, seed=1, steps=10_000):
    """Play on at random, giving the state before each event and at the end."""
    chooser = random.Random(seed)
    for _ in range(steps):
        yield state
        if state.is_terminal():
            return
        if state.is_chance_node():
            state.apply_action(chooser.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(chooser.choice(state.legal_actions()))


def after(game, steps, seed=1):
    state = game.new_initial_state()
    list(walk(state, seed, steps))
    return state


@every_count
def test_openspiel_accepts_it(name, players, full):
    pyspiel.random_sim_test(load(name, players=players), 3 if full else 1, True, False)


@pytest.mark.parametrize(
    "text",
    [
        "ingenious(players=1,rules=published)",
        "ingenious(players=4,teams=true,rules=published,must_score=true,two_tiles=true)",
        "ingenious(players=3,winner=total)",
        "gizmos(players=3,cards=cascade,chain=once,target=5,start=even,start_black=false)",
    ],
)
def test_game_is_the_engines_own(text):
    game = pyspiel.load_game(f"tinkertable_{text}")
    for state in walk(game.new_initial_state()):
        if state.is_chance_node():
            assert sum(odds for _, odds in state.chance_outcomes()) == pytest.approx(1)
        elif state.move_number() % 5 == 0:
            ours = tt.Game.from_record(state.record())
            view = ours.view(0)
            assert state.view(0) == view
            assert state.observation_tensor(0) == game.encoder.observe(view).tolist()
            assert {state.action_to_string(action) for action in state.legal_actions()} == set(
                map(str, ours.legal_moves())
            )
    assert state.returns() == pytest.approx(expected_rewards(tt.Game.from_record(state.record())))
    assert game.min_utility() <= min(state.returns()) <= max(state.returns()) <= game.max_utility()
    assert state.move_number() <= game.max_history_length()


def test_chance_draws_by_what_is_left():
    state = load("ingenious").new_initial_state()
    for _ in range(5):
        state.apply_action(0)
    odds = {state.action_to_string(tile): share for tile, share in state.chance_outcomes()}
    assert "draw RR" not in odds
    assert (odds["draw RG"], odds["draw GG"]) == (6 / 115, 5 / 115)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 4, "teams": True, "rules": "published", "must_score": True, "two_tiles": True},
    ],
)
def test_resampled_state_looks_the_same_and_owes_nothing_to_the_hidden_racks(options):
    game, differed = load("ingenious", **options), 0
    for number, state in enumerate(walk(game.new_initial_state())):
        seat = number % game.num_players()
        guess = state.resample_from_infostate(seat, random.Random(number).random)
        assert guess.information_state_string(seat) == state.information_state_string(seat)
        assert guess.current_player() == state.current_player()
        differed += guess.history() != state.history()
        again = [each.resample_from_infostate(seat, lambda: 0.5) for each in (state, guess)]
        assert again[0].history() == again[1].history()
    assert differed > number * 0.9


def test_resampled_racks_are_spread_over_the_unseen_tiles():
    state, sampler = after(load("ingenious"), 12), random.Random(1).random
    draws = Counter(
        tile for _ in range(500) for tile in state.resample_from_infostate(0, sampler).history()[6:]
    )
    unseen = state.get_game().encoder.split(state.observation_tensor(0))["unseen"]
    assert [draws[tile] for tile in range(21)] == pytest.approx(unseen / 114 * 3000, abs=45)


def test_information_state_recalls_all_and_hides_the_others_draws():
    earlier = []
    for state in walk(load("ingenious").new_initial_state(), steps=60):
        *lines, _ = state.information_state_string(0).split("\n")
        assert (lines[:-1], len(lines)) == (earlier, state.move_number())
        earlier = lines
    assert {line for line in lines if line.startswith("1: draw")} == {"1: draw ?"}
    assert "0: draw ?" not in lines


@every_game
@pytest.mark.parametrize(
    "clone",
    [
        lambda state: state.clone(),
        copy.deepcopy,
        copy.copy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: state.get_game().deserialize_state(state.serialize()),
    ],
)
def test_copy_in_mid_game_carries_on_identically(name, clone):
    state = after(load(name, players=3), 40)
    twin = clone(state)
    ends = [list(walk(each))[-1] for each in (state, twin)]
    assert len({(str(each), *each.history(), *each.returns()) for each in ends}) == 1


@every_game
def test_illegal_action_is_refused_and_changes_nothing(name):
    for steps in (0, 30, 10_000):
        state = after(load(name), steps)
        before = state.serialize()
        illegal = min(set(range(10_000)) - set(state.legal_actions()))
        for action in (illegal, -2, 10**6):
            with pytest.raises(tt.TinkertableError):
                state.apply_action(action)
        assert state.serialize() == before


def test_card_file_is_a_parameter(tmp_path):
    path = tmp_path / "my cards.csv"
    path.write_text("id,level,colour,red\na,1,red,1\nb,2,red,2\nx,inventor\ny,inventor\n")
    game = load("gizmos", cards=str(path))
    assert (game.num_distinct_actions(), game.max_chance_outcomes()) == (21, 4)
    assert pickle.loads(pickle.dumps(game)).encoder.moves == game.encoder.moves
    pyspiel.random_sim_test(game, 2, True, False)
    with pytest.raises(tt.OptionError, match="teams needs four"):
        load("ingenious", teams=True)


def test_a_pickle_keeps_its_cards_when_their_file_changes_or_goes(tmp_path):
    path, rows = tmp_path / "cards.csv", "id,level,colour,red\na,1,red,{}\nx,inventor\ny,inventor\n"
    path.write_text(rows.format(1))
    state = after(load("gizmos", cards=str(path)), 4)
    pickled = pickle.dumps(state)
    for change in (lambda: path.write_text(rows.format(9)), path.unlink):
        change()
        for again in (pickle.loads(pickled), pickle.loads(pickle.dumps(state)).clone()):
            assert (again.record(), again.history()) == (state.record(), state.history())
            assert str(again.get_game()) == str(state.get_game())
            assert again.observation_tensor(0) == state.observation_tensor(0)


@every_game
@pytest.mark.parametrize("recall", [False, True])
def test_an_observer_of_public_facts_shows_everyone_the_same_and_no_secret(name, recall):
    game, nothing = load(name), pyspiel.PrivateInfoType.NONE
    kind = pyspiel.IIGObservationType(public_info=True, perfect_recall=recall, private_info=nothing)
    observer, state = make_observation(game, kind), after(game, 30)
    observer.set_from(state, 1)
    guess = state.resample_from_infostate(0, lambda: 0.5)
    (seen,) = {observer.string_from(each, seat) for each in (state, guess) for seat in (0, 1)}
    assert seen != observer.string_from(after(game, 31), 0)


def test_with_no_secrets_every_kind_of_observer_is_given():
    game, whose = load("gizmos"), pyspiel.PrivateInfoType.ALL_PLAYERS
    state = after(game, 30)
    for public, seen in ((True, state.observation_string(1)), (False, "")):
        kind = pyspiel.IIGObservationType(
            public_info=public, perfect_recall=False, private_info=whose
        )
        assert make_observation(game, kind).string_from(state, 1) == seen


@every_game
def test_its_learning_environment_and_observers_run_unchanged(name):
    game = load(name)
    env = rl_environment.Environment(game)
    step = env.reset()
    while not step.last():
        step = env.step([step.observations["legal_actions"][step.current_player()][-1]])
    assert sum(step.rewards) == 0
    observer = make_observation(game)
    observer.set_from(env.get_state, 1)
    assert observer.tensor.tolist() == step.observations["info_state"][1]
    assert observer.dict["seat"].tolist() == [0, 1]


def test_its_searches_run_unchanged():
    game = load("gizmos", target=2)
    state = after(game, 11)
    in_cpp = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 20, 100, True, 1, False)
    assert in_cpp.step_with_policy(state)[1] in state.legal_actions()
    game, rng = load("ingenious"), np.random.RandomState(1)
    state = after(game, 12)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 5, random_state=rng)
    assert bot.step(state) in state.legal_actions()
