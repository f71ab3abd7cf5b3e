"""The training of `master`'s networks."""

import random
from dataclasses import replace

import jax
import numpy as np
import pytest

import tinkertable as tt
from tinkertable.bots.master.network import LEAD, VERDICT, Activity, infer, network_from
from tinkertable.jit.structs import new_records
from tinkertable.spec.features import FACTS, MOST_ITEMS, PRESENT, TRAITS, BaseSheet
from training import model, selfplay, train
from training.card_sets import invented_set
from training.configs import COURSES

pytestmark = pytest.mark.full


@pytest.mark.parametrize("teams", [1, 3])
def test_the_network_that_learns_is_the_one_that_plays(teams):
    generator, sheet = np.random.default_rng(1), new_records(BaseSheet)[0]
    items = generator.integers(-3, 9, (1, teams, 5, TRAITS), np.int8)
    items[..., PRESENT] = generator.integers(0, 2, (teams, 5))
    facts = generator.integers(-3, 9, (1, teams, FACTS), np.int8)
    student = model.scaled_to(model.new_student(1), [selfplay.Lessons(items, facts, None)])
    layers = model.playing_layers(student)
    layers["verdict"] = layers["verdict"] * 30
    sheet.places, sheet.facts[:teams] = 5, facts[0]
    sheet.items.reshape(-1, MOST_ITEMS, TRAITS)[:teams, :5] = items[0]
    verdict = np.zeros(VERDICT, np.float32)
    infer(network_from(layers)[0], sheet, new_records(Activity)[0], teams, verdict)
    odds, leads = jax.jit(model.forward)(layers, items, facts)
    assert verdict[:teams] == pytest.approx(np.asarray(jax.nn.softmax(odds[0])), abs=1e-4)
    assert verdict[LEAD : LEAD + teams] == pytest.approx(np.asarray(leads[0]), abs=1e-4)


def test_a_move_tried_for_variety_does_not_flatter_the_rival():
    """Seat 1 throws a won game away, which seat 0's earlier position must get no credit for."""
    even, lost, won = ([chance, 1 - chance] + [0] * 6 for chance in (0.5, 0.0, 1.0))
    best, chosen = np.array([even, lost], np.float32), np.array([even, won], np.float32)
    trail = selfplay.Trail(best, chosen, np.array([0, 1]), np.array([won] * 4, np.float32))
    taught = selfplay.Lessons(None, None, np.zeros((2, VERDICT), np.float32))
    selfplay.look_back(trail, taught, 0, 2, 0.6)
    assert taught.verdicts.tolist() == [lost, won]


def test_invented_card_sets_can_be_played():
    for seed in range(12):
        cards = invented_set(random.Random(seed))
        assert tt.simulate("gizmos", 4, 3, seed=1, cards=cards).scores.max() > 0


def test_training_that_was_stopped_ends_in_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "VARIANTS_A_ROUND", 2)
    course, study = replace(COURSES["solo"], rounds=3), train._study
    (tmp_path / "whole").mkdir()
    whole = dict(np.load(train.train("solo", course, 5, tmp_path / "whole")))

    def stop_in_the_second_round(*arguments):
        if list(tmp_path.glob("*.checkpoint.npz")):
            raise KeyboardInterrupt
        return study(*arguments)

    monkeypatch.setattr(train, "_study", stop_in_the_second_round)
    with pytest.raises(KeyboardInterrupt):
        train.train("solo", course, 5, tmp_path)
    early = dict(np.load(tmp_path / "solo-5.npz"))
    monkeypatch.setattr(train, "_study", study)
    resumed = dict(np.load(train.train("solo", course, 5, tmp_path)))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert not any(np.array_equal(whole[name], early[name]) for name in whole)
