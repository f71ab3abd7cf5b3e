"""Whole runs among built-in bots, from Python."""

import json

import pytest

import tinkertable as tt
from tinkertable.core.registry import GAMES, load_game

TABLES = [(name, players, {}) for name in GAMES for players in load_game(name).player_counts]
TABLES += [("ingenious", 4, {"teams": True}), ("ingenious", 1, {"rules": "published"})]


def arena(bots=("greedy", "random"), game="ingenious", **settings):
    return tt.run_arena(game, bots, **{"games": 12, "seed": 1, "workers": 1} | settings)


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_greedy_beats_random_at_every_table_and_each_record_replays(game, players, options):
    result = arena(game=game, players=players, **options)
    greedy, random = result.bots
    assert (result.games, greedy.score + random.score) == (12, pytest.approx(1))
    assert greedy.score > 0.8
    assert greedy.rating_low > random.rating_high
    for outcome in result.outcomes:
        replayed = tt.Game.from_record(result.record(outcome.number))
        assert replayed.is_over
        assert (replayed.scores, replayed.ranks) == (outcome.scores, outcome.ranks)


def test_seats_change_over_one_deal_and_deals_differ():
    result = arena(games=4)
    first, second, third = (result.record(number) for number in (1, 2, 3))
    assert first["bots"] == second["bots"][::-1] == ["greedy", "random"]
    assert first["events"][:12] == second["events"][:12] != third["events"][:12]


def test_round_robin_keeps_the_given_order_and_tells_twins_apart():
    result = arena(["random", "greedy", tt.new_bot("search", nodes=20), "random"], games=25)
    assert [bot.name for bot in result.bots] == ["random", "greedy", "search:nodes=20", "random #2"]
    assert sum(bot.games for bot in result.bots) == 2 * result.games == 50


def test_a_bot_may_have_seconds():
    assert arena(["search:seconds=0.001", "random"], games=2).bots[0].score == 1


def test_the_test_stops_at_the_same_game_on_any_number_of_workers():
    alone, shared = (arena(games=500, until_settled=True, workers=count) for count in (1, 3))
    assert alone.test.verdict == "stronger"
    assert alone.games < 30
    assert alone == shared != arena(games=500, until_settled=True, seed=2)
    assert arena(["random", "greedy"], until_settled=True, games=4).test.verdict is None


def test_a_run_with_no_seed_says_which_it_drew():
    result = arena(seed=None)
    assert arena(seed=result.seed) == result
    assert json.loads(json.dumps(result.to_json()))["seed"] == result.seed


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"bots": ["greedy"]}, "wrong_entrants"),
        ({"bots": "greedy"}, "wrong_entrants"),
        ({"bots": ["greedy"] * 33}, "wrong_entrants"),
        ({"bots": ["greedy", 3]}, "not_a_bot"),
        ({"bots": ["greedy", "gredy"]}, "unknown_bot"),
        ({"bots": ["greedy", "search:fast"]}, "unknown_setting"),
        ({"bots": ["greedy"] * 3, "until_settled": True}, "settle_two"),
        ({"games": 0}, "out_of_range"),
        ({"workers": 0}, "out_of_range"),
        ({"seed": "one"}, "not_a_number"),
        ({"error_rate": float("nan")}, "bad_number"),
        ({"move_seconds": 0}, "bad_number"),
        ({"colour": "red"}, "unknown_option"),
    ],
)
def test_bad_settings_are_refused_and_leave_no_file(settings, code, tmp_path):
    with pytest.raises(tt.OptionError) as error:
        arena(results=tmp_path / "run.jsonl", **settings)
    assert error.value.code == code
    assert not (tmp_path / "run.jsonl").exists()


def test_anchored_run_holds_the_levels_and_plays_the_same_games():
    bots, asked = ["random", "club", "master:nodes=1"], {"games": 12, "seed": 1, "workers": 1}
    plain, anchored = (tt.run_arena("gizmos", bots, anchored=it, **asked) for it in (False, True))
    weak, club, master = anchored.bots
    assert (club.rating_low, club.rating, club.rating_high) == (1500, 1500, 1500)
    assert weak.rating < 1500
    assert master.rating_low < master.rating_high
    assert anchored.outcomes == plain.outcomes
    assert (plain.anchored, anchored.to_json()["anchored"]) == (False, True)


@pytest.mark.parametrize("bot", ["greedy", "master:nodes=10", "master:seconds=0.01"])
def test_anchored_run_needs_a_level(bot):
    with pytest.raises(tt.OptionError, match="need a level"):
        tt.run_arena("gizmos", ["random", bot], anchored=True)
