"""The built-in bots."""

import pickle
import random
from collections import Counter

import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import card
from tests.games.gizmos.scenes import scene as gizmos_scene
from tests.games.ingenious.scenes import scene
from tinkertable.bots import builtin
from tinkertable.core.registry import GAMES


def midgame(name, moves, **options):
    game, chooser = tt.new_game(name, seed=2, **options), random.Random(2)
    for _ in range(moves):
        game.play(chooser.choice(game.legal_moves()))
    return game.view(game.to_move)


@pytest.mark.parametrize(
    ("name", "moves", "options"),
    [("ingenious", 30, {}), ("ingenious", 2, {"must_score": True}), ("gizmos", 20, {})],
)
def test_random_is_uniform_over_the_legal_moves(name, moves, options):
    view, bot = midgame(name, moves, **options), tt.new_bot("random", seed=1)
    legal = view.legal_moves()
    counts = Counter(bot.choose(view) for _ in range(60 * len(legal)))
    assert set(counts) == set(legal)
    chi_squared = sum((count - 60) ** 2 / 60 for count in counts.values())
    assert chi_squared < len(legal) + 4.5 * (2 * len(legal)) ** 0.5


def test_greedy_prefers_its_weakest_colour_to_more_points():
    game = scene(
        "Rh7Rh6 Rh5Rh4 Gf9Pf8", rack="RR RR GG", markers={"*": 20, "G": 1}, only="h8 h9 f10 f11"
    )
    assert str(tt.new_bot("greedy").choose(game.view(0))) == "place G:f10 G:f11"


def test_greedy_builds_the_better_card():
    offered = [card("poor", 1, "RR"), card("rich", 3, "RR", bonus="2")]
    game = gizmos_scene(offered=offered, parts="RR")
    assert str(tt.new_bot("greedy").choose(game.view(0))) == "build rich"


def test_search_sees_the_reply_that_greedy_does_not():
    offered = [card("mine", 3, "YYYY", bonus="1"), card("contested", 2, "R", bonus="1")]
    offered.append(card("dear", 1, "K" * 9))
    view = gizmos_scene(offered=offered, parts="RYYYY", target=2).view(0)
    assert str(tt.new_bot("greedy").choose(view)) == "build mine"
    assert str(tt.new_bot("search", 1, nodes=3000).choose(view)) == "build contested"


@pytest.mark.parametrize("name", GAMES)
def test_nodes_repeat_exactly_however_they_are_sliced(name, monkeypatch):
    views = [midgame(name, moves) for moves in range(4, 16)]

    def answers():
        bot = tt.new_bot("search", seed=1, nodes=900)
        return [bot.choose(view) for view in views]

    whole = answers()
    monkeypatch.setattr(builtin, "_MAX_SLICE", 7)
    assert answers() == whole


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("budget", [{"nodes": 1}, {"seconds": 1e-9}, {"seconds": 0.01}])
def test_search_has_a_move_on_any_budget(name, budget):
    view = midgame(name, 6)
    assert tt.new_bot("search", **budget).choose(view) in view.legal_moves()


def test_pickled_bot_goes_on_as_the_original():
    view, bot = midgame("ingenious", 4), tt.new_bot("random")
    bot.choose(view)
    twin = pickle.loads(pickle.dumps(bot))
    assert [twin.choose(view) for _ in range(5)] == [bot.choose(view) for _ in range(5)]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("gredy", {}, 'Did you mean "greedy"'),
        ("search", {"depth": 3}, "not a setting"),
        ("search", {"seconds": 1, "nodes": 1}, "not both"),
        ("search", {"seconds": float("nan")}, "seconds must be"),
        ("search:seconds=soon", {}, "seconds must be"),
        ("search", {"nodes": 0}, "nodes must be"),
        (None, {}, "not a bot"),
    ],
)
def test_bad_bot_is_refused(name, settings, message):
    with pytest.raises(tt.OptionError, match=message):
        tt.new_bot(name, **settings)


def test_bot_gets_only_the_view_of_the_seat_to_move():
    game, bot = tt.new_game("ingenious"), tt.new_bot("greedy")
    for wrong, code in ((game, "not_a_view"), (game.view(1), "not_your_turn")):
        with pytest.raises(tt.TinkertableError) as caught:
            bot.choose(wrong)
        assert caught.value.code == code
