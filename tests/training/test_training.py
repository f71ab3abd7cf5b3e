"""The training of `master`'s networks."""

import random
from dataclasses import replace

import jax
import numpy as np
import pytest

import tinkertable as tt
from tinkertable.bots.master.network import LEAD, VALUE_SIZE, Activations, infer, network_from
from tinkertable.jit.structs import new_structs
from tinkertable.spec.features import (
    EXTRA_FEATURES,
    ITEM_FEATURES,
    MAX_ITEMS,
    PRESENT,
    TEAM_FEATURES,
    BaseFeatures,
)
from tinkertable.spec.hooks import MAX_PLAYERS
from training import model, selfplay, train
from training.card_sets import random_set
from training.configs import CONFIGS
from training.further_sets import random_further_set
from training.priced_sets import random_priced_set

pytestmark = pytest.mark.full


@pytest.mark.parametrize(("teams", "extra"), [(1, 0), (3, 0), (2, EXTRA_FEATURES)])
def test_the_network_that_learns_is_the_one_that_plays(teams, extra):
    item_width, team_width = ITEM_FEATURES + extra, TEAM_FEATURES + extra
    generator, features = np.random.default_rng(1), new_structs(BaseFeatures)[0]
    items = generator.integers(-3, 9, (1, teams, 5, item_width), np.int8)
    items[..., PRESENT] = generator.integers(0, 2, (teams, 5))
    team_features = generator.integers(-3, 9, (1, teams, team_width), np.int8)
    train_state = model.scaled_to(
        model.new_train_state(1, extra), [selfplay.Samples(items, team_features, None)]
    )
    layers = model.playing_layers(train_state)
    layers["value"] = layers["value"] * 30
    features.item_count, features.extra = 5, extra
    features.teams[:teams, :team_width] = team_features[0]
    features.items.reshape(MAX_PLAYERS, MAX_ITEMS, -1)[:teams, :5, :item_width] = items[0]
    value = np.zeros(VALUE_SIZE, np.float32)
    infer(network_from(layers)[0], features, new_structs(Activations)[0], teams, value)
    odds, leads = jax.jit(model.forward)(layers, items, team_features)
    assert value[:teams] == pytest.approx(np.asarray(jax.nn.softmax(odds[0])), abs=1e-4)
    assert value[LEAD : LEAD + teams] == pytest.approx(np.asarray(leads[0]), abs=1e-4)


def test_a_move_tried_for_variety_earns_the_rival_no_credit():
    """Seat 1 throws a won game away, which seat 0's earlier position must get no credit for."""
    even, lost, won = ([chance, 1 - chance] + [0] * 6 for chance in (0.5, 0.0, 1.0))
    best, chosen = np.array([even, lost], np.float32), np.array([even, won], np.float32)
    trajectory = selfplay.Trajectory(
        best, chosen, np.array([0, 1]), np.array([won] * 4, np.float32)
    )
    targets = selfplay.Samples(None, None, np.zeros((2, VALUE_SIZE), np.float32))
    selfplay.td_targets(trajectory, targets, 0, 2, 0.6)
    assert targets.values.tolist() == [lost, won]


@pytest.mark.parametrize("make", [random_set, random_further_set, random_priced_set])
def test_invented_card_sets_can_be_played(make):
    for seed in range(12):
        cards = make(random.Random(seed))
        assert tt.simulate("gizmos", 4, 3, seed=1, cards=cards).scores.max() > 0


def test_the_network_for_further_abilities_trains_only_on_sets_that_have_them():
    variants = [CONFIGS["further"].sample_variant(random.Random(seed)) for seed in range(40)]
    assert {selfplay.network_spec(each).weights.stem for each in variants} == {"further"}


def test_training_that_was_stopped_ends_in_the_same_weights(tmp_path, monkeypatch):
    config, fit = replace(CONFIGS["solo"], rounds=3, variants=2), train._fit
    (tmp_path / "whole").mkdir()
    whole = dict(np.load(train.train("solo", config, 5, tmp_path / "whole")))

    def stop_in_the_second_round(*arguments):
        if list(tmp_path.glob("*.checkpoint.npz")):
            raise KeyboardInterrupt
        return fit(*arguments)

    monkeypatch.setattr(train, "_fit", stop_in_the_second_round)
    with pytest.raises(KeyboardInterrupt):
        train.train("solo", config, 5, tmp_path)
    early = dict(np.load(tmp_path / "solo-5.npz"))
    monkeypatch.setattr(train, "_fit", fit)
    resumed = dict(np.load(train.train("solo", config, 5, tmp_path)))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert not any(np.array_equal(whole[name], early[name]) for name in whole)
