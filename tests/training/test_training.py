"""The training of `master`'s networks."""

import random
from dataclasses import replace

import jax
import numpy as np
import pytest

import tinkertable as tt
from tinkertable.bots.master.network import (
    LAST_LAYERS,
    LEAD,
    VALUE_SIZE,
    Activations,
    infer,
    infer_policy,
    network_from,
)
from tinkertable.jit.layers import FINE_ONE
from tinkertable.jit.structs import new_structs
from tinkertable.spec.features import (
    EXTRA_FEATURES,
    ITEM_FEATURES,
    MAX_ITEMS,
    PRESENT,
    TEAM_FEATURES,
    TERMS,
    BaseFeatures,
)
from tinkertable.spec.hooks import MAX_PLAYERS
from training import model, selfplay, train
from training.card_sets import random_set
from training.configs import CONFIGS, MASTER_WIDTHS
from training.further_sets import random_further_set
from training.priced_sets import random_priced_set
from training.samples import new_samples

pytestmark = pytest.mark.full


def made_up_lesson(teams, extra):
    generator, lesson = np.random.default_rng(1), new_samples(1, teams, 5, extra, 3)
    for features in (lesson.items, lesson.team_features, lesson.terms):
        features[:] = generator.integers(-3, 9, features.shape)
    lesson.items[..., PRESENT] = generator.integers(0, 2, (teams, 5))
    lesson.terms[0, :, :5] *= lesson.items[0, 0, :, PRESENT, None]
    return lesson


@pytest.mark.parametrize(("teams", "extra"), [(1, 0), (3, 0), (2, EXTRA_FEATURES)])
def test_the_network_that_learns_is_the_one_that_plays(teams, extra):
    lesson, features = made_up_lesson(teams, extra), new_structs(BaseFeatures)[0]
    layers = model.playing_layers(
        model.scaled_to(model.new_train_state(1, extra, MASTER_WIDTHS), [lesson])
    )
    layers |= {name: layers[name] * 30 for name in LAST_LAYERS}
    features.item_count, features.extra = 5, extra
    features.teams[:teams, : TEAM_FEATURES + extra] = lesson.team_features[0]
    items = features.items.reshape(MAX_PLAYERS, MAX_ITEMS, -1)
    items[:teams, :5, : ITEM_FEATURES + extra] = lesson.items[0]
    value, working = np.zeros(VALUE_SIZE, np.float32), new_structs(Activations)[0]
    infer(network := network_from(layers)[0], features, working, teams, value)
    infer_policy(network, features, working, teams, 0)
    odds, leads, ratings = map(np.asarray, jax.jit(model.forward)(layers, lesson))
    assert value[:teams] == pytest.approx(np.asarray(jax.nn.softmax(odds[0])), abs=0.003)
    assert value[LEAD : LEAD + teams] == pytest.approx(leads[0], abs=0.01)
    policy = features.policy.reshape(-1, TERMS)[[0, 1, 2, 3, 4, -1]] / FINE_ONE
    assert (lesson.terms[0] * policy).sum(axis=(1, 2)) == pytest.approx(ratings[0], abs=0.2)


def test_masters_network_starts_with_the_values_of_the_levels():
    lesson = made_up_lesson(2, EXTRA_FEATURES)
    with np.load(tt.new_game("ingenious")._variant.network_spec().weights) as levels:
        smaller = dict(levels)
    fresh = model.scaled_to(model.new_train_state(1, EXTRA_FEATURES, MASTER_WIDTHS), [lesson])
    grown = model.playing_layers(model.grown_from(smaller, fresh))
    plain = lesson._replace(
        items=lesson.items[..., :ITEM_FEATURES],
        team_features=lesson.team_features[..., :TEAM_FEATURES],
        terms=lesson.terms[:, :0],
    )
    leads = (model.forward(grown, lesson)[1], model.forward(smaller, plain)[1])
    assert np.asarray(leads[0]) == pytest.approx(np.asarray(leads[1]), abs=1e-3)


def test_a_move_tried_for_variety_earns_the_rival_no_credit():
    """Seat 1 throws a won game away, which seat 0's earlier position must get no credit for."""
    even, lost, won = ([chance, 1 - chance] + [0] * 6 for chance in (0.5, 0.0, 1.0))
    best, chosen = np.array([even, lost], np.float32), np.array([even, won], np.float32)
    trajectory = selfplay.Trajectory(
        best, chosen, np.array([0, 1]), np.array([won] * 4, np.float32), np.array([[-1, 0], [0, 1]])
    )
    targets, lessons = new_samples(2, 2, 1, 0), new_samples(1, 2, 1, 0, 1)
    selfplay.td_targets(trajectory, targets, lessons, 0, 2, 0.6)
    assert targets.values.tolist() == [lost, won]
    assert lessons.values.tolist() == [won]  # for seat 1, which comes first in its own lesson


@pytest.mark.parametrize("make", [random_set, random_further_set, random_priced_set])
def test_invented_card_sets_can_be_played(make):
    for seed in range(12):
        cards = make(random.Random(seed))
        assert tt.simulate("gizmos", 4, 3, seed=1, cards=cards).scores.max() > 0


def test_the_network_for_further_abilities_trains_only_on_sets_that_have_them():
    variants = [CONFIGS["further"].sample_variant(random.Random(seed)) for seed in range(40)]
    assert {selfplay.network_spec(each).weights.stem for each in variants} == {"further"}


def test_training_that_was_stopped_ends_in_the_same_weights(tmp_path, monkeypatch):
    config, fit = replace(CONFIGS["solo-master"], rounds=3, variants=2, samples=600), train._fit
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
