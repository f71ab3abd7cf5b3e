"""`master`, the levels, and what they make of each move."""

import itertools
import pickle
import random

import numpy as np
import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import card
from tests.games.gizmos.scenes import scene as gizmos_scene
from tests.games.ingenious.scenes import scene
from tests.games.parts import WITH_NETWORK
from tinkertable.bots.builtin import LEVELS
from tinkertable.bots.master import analyse, mcts, search
from tinkertable.core.registry import GAMES

VARIANTS = [
    ("ingenious", 2, {}),
    ("ingenious", 3, {"rules": "published", "must_score": True, "two_tiles": True}),
    ("ingenious", 4, {"teams": True}),
    ("ingenious", 1, {}),
    ("gizmos", 2, {"target": 6}),
    ("gizmos", 4, {"target": 4, "cards": "cascade"}),
]


def positions(name, players=2, every=5, **options):
    game, bot, found = tt.new_game(name, players, 3, **options), tt.new_bot("greedy", 3), []
    while not game.is_over:
        found.append(game.copy())
        game.play(bot.choose(game.view(game.to_move)))
    return found[::-every]


def views(name, players=2, **options):
    return [game.view(game.to_move) for game in positions(name, players, **options)]


@pytest.mark.parametrize(("name", "players", "options"), VARIANTS)
def test_what_a_seat_cannot_know_does_not_change_its_move(name, players, options):
    for game in positions(name, players, **options):
        seat = game.to_move
        twins = [game, game.view(seat).sample(1), game.view(seat).sample(2)]
        moves = {tt.new_bot("master", 1, nodes=4200).choose(each.view(seat)) for each in twins}
        assert len(moves) == 1
        assert moves <= set(game.legal_moves())


@pytest.mark.parametrize("name", GAMES)
def test_nodes_repeat_exactly_however_they_are_sliced(name, monkeypatch):
    whole = [analyse(view, 4200, keep=3) for view in views(name)]
    monkeypatch.setattr(search, "_MAX_SLICE", 37)
    assert [analyse(view, 4200, keep=3) for view in views(name)] == whole


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("budget", [{"nodes": 1}, {"seconds": 1e-9}, {"seconds": 0.002}])
def test_master_has_a_move_on_any_budget(name, budget):
    for view in views(name):
        assert tt.new_bot("master", **budget).choose(view) in view.legal_moves()


def test_master_stops_when_its_tree_is_full(monkeypatch):
    monkeypatch.setattr(mcts, "MAX_TREE_NODES", 5)
    view = tt.new_game("gizmos", seed=1).view(0)
    run = search.Search(view, 1, 10**9)
    assert tt.Move(view._variant, run.finish()) in view.legal_moves()
    assert run.spent < 200


def test_endgame_gives_up_points_to_take_the_last_place_from_a_rival():
    """One end of the strip scores most, but leaves the rival the other, where green scores."""
    markers = ({"*": 9, "R": 6}, {"*": 9, "G": 5})
    laid = "Rh4Pg4 Gh9Gh10 Gh11Oh12 Gg9Gf10 Gi8Gj8"
    game = scene(laid, ("RR RY", "GG GY"), markers, only="h5 h6 h7 h8")
    # "R:h5 Y:h6" scores the same, and the seed breaks the tie.
    assert str(tt.new_bot("greedy", 0).choose(game.view(0))) == "place R:h5 R:h6"
    best = analyse(game.view(0), 3000)[0]
    assert "h7" in str(best.move)
    assert best.chances == pytest.approx((1, 0), abs=0.001)


def test_the_search_sees_a_quiet_reply_that_opens_a_starved_colour():
    """The rival lacks only blue, which can score nowhere until a blue half is laid in the open."""
    view = tt.View.from_text(
        "ingenious; players=2; seat=0; tiles=Oc10Pd9,Oc12Yd12,Pd7Pd8,Od10Yd11,Oe13Yd13,Pe7Pf7,"
        "Gf8Pe8,Ye10Pe9,Rf10Ye11,Oe12Of12,Rf5Of6,Yf9Yg9,Of13Og13,Rg4Rh4,Rh5Pg6,Rh6Pg7,Og10Yh9,"
        "Gg11Og12,Rh7Gh8,Ri11Ph12,Ri3Ri4,Rj6Yi6,Gk4Pj4,Gk5Bj5,Oj7Pk7,Ok9Pj9,Gl3Yk3,Gl5Bk6,Bl9Yk10,"
        "Gl4Gm4,Rl7Bl6,Rl8Pm7,Bm5Ym6; markers=12,5,2,4,7,15/7,9,1,6,7,7; "
        "racks=RO,OY,OY,OP,OP,PP/?,?,?,?,?,?; lacks=6B/; shows=/B; phase=swap; turn=0"
    )
    swap, keep = analyse(view, 20_000, keep=2)
    assert (str(swap.move), keep.chances[0] < 0.4) == ("swap", True)


def test_a_won_ending_of_gizmos_is_exact():
    offered = [card("rich", 3, "RR"), card("poor", 2, "R")]
    view = gizmos_scene(offered=offered, parts="RR", target=1).view(0)
    best = analyse(view, 2000)[0]
    assert (str(best.move), best.chances, round(best.lead, 3)) == ("build rich", (1, 0), 1)


@pytest.mark.parametrize(("name", "players", "options"), VARIANTS)
def test_any_move_that_is_asked_about_is_analysed(name, players, options):
    chooser = random.Random(1)
    for view in views(name, players, **options):
        asked = chooser.choice(view.legal_moves())
        found = analyse(view, 400, also=asked)
        assert [each.move for each in found].count(asked) == 1
        assert found == sorted(found, key=lambda each: -each.utility)
        for each in found:
            assert sum(each.chances) == pytest.approx(2 if options.get("teams") else 1)


@pytest.mark.full
def test_chances_lean_little_towards_the_mover():
    """Each mover's chance and the next one's should add up to nearly 1, on the whole."""
    excess = []
    for seed in range(30):
        game, chances = tt.new_game("ingenious", seed=seed), []
        while len(chances) < 24:
            seat = game.to_move
            best = analyse(game.view(seat), 1500, 100 * seed + len(chances))[0]
            chances.append((seat, best.chances[seat]))
            game.play(best.move)
        excess += [a[1] + b[1] - 1 for a, b in itertools.pairwise(chances) if a[0] != b[0]]
    assert abs(np.mean(excess)) < 0.04


def test_an_illegal_move_is_not_analysed():
    game = tt.new_game("gizmos", seed=1)
    with pytest.raises(tt.IllegalMoveError):
        analyse(game.view(0), 10, also="discard R")


@pytest.mark.parametrize("name", WITH_NETWORK)
def test_shipped_network_beats_greedy_without_looking_ahead(name):
    options = {"start": "even"} if name == "gizmos" else {}
    result = tt.run_arena(name, ["club", "greedy"], games=40, seed=1, workers=1, **options)
    assert result.bots[0].score > 0.7


@pytest.mark.parametrize("name", WITH_NETWORK)
def test_a_beginners_mistakes_are_good_moves_that_are_not_the_best(name):
    bot, places = tt.new_bot("beginner", 1), []
    for view in views(name, every=2):
        run = search.Search(view, 1, bot.nodes, master=False)
        run.root.keep = 16
        run.finish()  # Its candidates stay in the order of their priors.
        places.append(run.root.move.tolist().index(bot.choose(view)._event))
        assert places[-1] < max(len(view.legal_moves()) // 3, 2)
    assert places.count(0) < 0.8 * len(places)


@pytest.mark.parametrize(
    ("name", "options", "chances"),
    [("ingenious", {}, (0.7078, 0.7184)), ("gizmos", {"cards": "standard-1"}, (0.2446, 0.2208))],
)
def test_the_lower_levels_judge_as_they_did_when_their_ratings_were_measured(
    name, options, chances
):
    game = positions(name, every=1, **options)[-22]
    run = search.Search(game.view(game.to_move), 1, 800, master=False)
    run.finish()
    assert (run.root.prior[0, 0], run.root.value[0, 0]) == pytest.approx(chances, abs=0.005)


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_is_as_strong_whatever_budget_it_is_handed(level):
    view = views("gizmos")[3]
    bots = [tt.new_bot(level, 1), tt.new_bot(level, 1, seconds=9), tt.new_bot(level, 1, nodes=1)]
    bots.append(pickle.loads(pickle.dumps(bots[0])))
    assert len({(bot.nodes, bot.choose(view)) for bot in bots}) == 1


@pytest.mark.parametrize("name", ["gizmos", pytest.param("ingenious", marks=pytest.mark.full)])
def test_levels_play_the_same_compiled_batch_on_any_number_of_threads(name):
    bots = ["random", "beginner", "master:nodes=150"]
    one, two = (tt.simulate(name, 3, 12, bots, seed=1, threads=count) for count in (1, 2))
    assert np.array_equal(one.scores, two.scores)
    assert one.wins[2] > 0.5
