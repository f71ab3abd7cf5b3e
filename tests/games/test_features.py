"""What each game tells the network. Run as plain Python, which checks every index and byte."""

import random

import numpy as np
import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import at_every_limit
from tinkertable.bots.master.network import VALUE_SIZE, Activations, infer, load_network
from tinkertable.bots.master.search import Search, evaluation_hooks
from tinkertable.games.gizmos.rules.legality import can_pay
from tinkertable.games.ingenious.rules import board, scoring
from tinkertable.jit.bits import members
from tinkertable.jit.structs import clone, new_structs
from tinkertable.spec.features import (
    EXTRA_FEATURES,
    MAX_CANDIDATES,
    MAX_ITEMS,
    PRESENT,
    TEAM_FEATURES,
    list_by_policy,
    list_candidates,
    skip_chance,
    write_extra_features,
    write_features,
    write_terms,
)
from tinkertable.spec.hooks import OVER, MoveBuffer, apply

VARIANTS = {
    "ingenious": ("ingenious", 2, {}),
    "ingenious-teams": ("ingenious", 4, {"rules": "published", "teams": True, "two_tiles": True}),
    "ingenious-highest": ("ingenious", 3, {"winner": "highest", "must_score": True}),
    "ingenious-solo": ("ingenious", 1, {"rules": "published", "winner": "total"}),
    "gizmos": ("gizmos", 2, {}),
    "gizmos-cascade": ("gizmos", 4, {"cards": "cascade", "chain": "once", "target": 5}),
    "gizmos-limits": ("gizmos", 3, {"cards": at_every_limit(), "target": 12}),
    "gizmos-clockwork": ("gizmos", 3, {"cards": "clockwork", "target": 10}),
}


@pytest.fixture(params=VARIANTS, scope="module")
def games(request):
    """Some neighbouring positions and some far apart, in no order."""
    name, players, options = VARIANTS[request.param]
    game, chooser, found = tt.new_game(name, players, 1, **options), random.Random(1), []
    bots = [tt.new_bot(each, 1) for each in ("random", "greedy", "greedy")]
    while not game.is_over:
        found.append(game.copy())
        game.play(chooser.choice(bots).choose(game.view(game.to_move)))
    return found[-5:] + chooser.sample(found, 8)


def new_features(variant):
    features = new_structs(variant.network_spec().features_struct)[0]
    features.extra = EXTRA_FEATURES
    return features


def hook(variant, generic):
    return dict(evaluation_hooks(variant)).get(generic, generic)


def features_of(snapshot, seat, features=None, states=None):
    variant = snapshot._variant
    features = new_features(variant) if features is None else features
    state = clone(snapshot._states if states is None else states)[0]
    for write in (write_features, write_extra_features):
        hook(variant, write)(state, variant.rules[0], seat, features)
    return features


def inputs(features):
    return features.teams.tolist(), (features.items * features.items[:, PRESENT, None]).tolist()


def test_what_is_cached_changes_no_feature(games):
    used = None
    for game in games:
        used = features_of(game, game.to_move, used)
        assert inputs(used) == inputs(features_of(game, game.to_move))


def test_features_tell_only_what_their_seat_knows(games):
    for game in games[-4:]:
        view = game.view(game.to_move)
        assert inputs(features_of(game, view.seat)) == inputs(features_of(view, view.seat))


def test_candidates_are_legal_and_when_wide_enough_are_all_the_moves(games):
    for game in games[:6]:
        network_spec, buffer = game._variant.network_spec(), new_structs(MoveBuffer)[0]
        features = new_structs(network_spec.features_struct)[0]
        count = dict(network_spec.hooks)[list_candidates](
            game._states[0], game._variant.rules[0], features, buffer, MAX_CANDIDATES
        )
        listed, legal = (
            set(buffer.moves[:count].tolist()),
            {move._event for move in game.legal_moves()},
        )
        assert listed <= legal
        assert len(listed) == count == min(len(legal), MAX_CANDIDATES)


def test_compiled_values_are_those_of_plain_python(games):
    for game in games[-4:]:
        variant, search = game._variant, Search(game.view(game.to_move), 1, 8)
        search.finish()
        rules, after = variant.rules[0], clone(game._states)
        variant.hooks[apply](after[0], rules, int(search.root.move[0]))
        dict(variant.network_spec().hooks).get(skip_chance, skip_chance)(after[0], rules)
        if after[0].waiting != OVER:
            value, features = (
                np.zeros(VALUE_SIZE, np.float32),
                features_of(game, game.to_move, None, after),
            )
            network = load_network(variant.network_spec().master_weights)[0]
            infer(network, features, new_structs(Activations)[0], rules.teams, value)
            assert value == pytest.approx(search.root.prior[0], abs=1e-5)


def test_the_policy_lists_the_moves_whose_terms_it_weighs_highest(games):
    generator = np.random.default_rng(1)
    for game in games[3:7]:
        variant, buffer = game._variant, new_structs(MoveBuffer)[0]
        state, rules, features = game._states[0], variant.rules[0], features_of(game, game.to_move)
        features.policy[:] = generator.integers(-999, 999, len(features.policy))
        ratings, listed = {}, []
        if (own := hook(variant, list_by_policy)) is not list_by_policy:
            listed = range(own(state, rules, features, buffer, 5))
        for move in game.legal_moves()[:: 1 + len(game.legal_moves()) // 60]:
            features.terms[:] = 0
            hook(variant, write_terms)(state, rules, features, move._event)
            ratings[move._event] = features.terms.astype(int) @ features.policy
        assert len(set(ratings.values())) > 1 or len(ratings) <= 2
        for at in listed:
            features.terms[:] = 0
            hook(variant, write_terms)(state, rules, features, int(buffer.moves[at]))
            assert buffer.ratings[at] == features.terms.astype(int) @ features.policy
            assert buffer.ratings[0] >= max(ratings.values())


def test_followed_points_are_those_that_the_rules_give():
    game, bot, features = tt.new_game("ingenious", seed=1), tt.new_bot("greedy", 1), None
    for moves in (12, 20, -9):
        for _ in range(abs(moves)):
            game.play(bot.choose(game.view(game.to_move))) if moves > 0 else game.undo()
        features, state = features_of(game, 0, features), game._states[0]
        open_cells = {cell for move in game.legal_moves() for cell in board.PAIRS[move._event >> 6]}
        assert features.open_cells == len(open_cells)
        for colour in range(6):
            points = {cell: scoring.line_points(state, cell, colour) for cell in open_cells}
            assert points == {cell: features.points[colour, cell] for cell in points}
            assert features.total[colour] == sum(points.values())
            assert features.best[colour].tolist() == sorted(points.values(), reverse=True)[:3]


def test_a_card_is_known_by_what_it_does_and_not_by_its_name_or_place_in_the_set():
    rows = [dict(row) for row in tt.new_game("gizmos")._variant.values["cards"].rows]
    game, bot = tt.new_game("gizmos", seed=1), tt.new_bot("greedy", 1)
    for _ in range(6):
        game.play(bot.choose(game.view(game.to_move)))
    ids = {row["id"] for row in rows}
    record = game.record()
    record["options"]["cards"] = [row | {"id": "x" + row["id"], "name": "?"} for row in rows[::-1]]
    record["events"] = [
        " ".join("x" + word if word in ids else word for word in event.split())
        for event in record["events"]
    ]
    feature_structs = [inputs(features_of(each, 0)) for each in (game, tt.Game.from_record(record))]
    for seat in range(2):
        own = slice(seat * MAX_ITEMS, (seat + 1) * MAX_ITEMS)
        assert sorted(feature_structs[0][1][own]) == sorted(feature_structs[1][1][own])
    assert feature_structs[0][0] == feature_structs[1][0]


def test_the_share_of_each_deck_that_a_seat_could_pay_for_is_the_rules():
    game, bot = tt.new_game("gizmos", seed=1), tt.new_bot("greedy", 1)
    for _ in range(14):
        game.play(bot.choose(game.view(game.to_move)))
    state, rules, told = game._states[0], game._variant.rules[0], features_of(game, 0).teams
    for seat, level in np.ndindex(2, 3):
        deck = [can_pay(state, rules, seat, card) for card in members(state.decks[level])]
        assert told[seat, TEAM_FEATURES + level] == 24 * sum(deck) // len(deck)
