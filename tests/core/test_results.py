"""Results that the rules did not bring, and how records tell them."""

import pickle

import pytest

import tinkertable as tt
from tests.coach.test_coach import played
from tinkertable.core.results import (
    ABORTED,
    Annotations,
    Dropout,
    Result,
    read_annotations,
    result_of,
)


def game_with_moves(players, moves=4, **options):
    game = tt.new_game("gizmos", players, seed=1, **options)
    bot = tt.new_bot("greedy", seed=1)
    while not game.is_over and (moves := moves - 1) >= 0:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def out(*seats):
    return tuple(Dropout(seat, "resigned", 0) for seat in seats)


def test_a_game_goes_on_until_one_team_is_left_and_the_first_out_is_last():
    game = game_with_moves(4)
    assert result_of(game, out(2, 0)) is None
    assert result_of(game, out(2, 0, 1)) == Result((3, 2, 4, 1), "resigned")


def test_a_dropout_ranks_last_even_if_its_stand_in_wins():
    game = game_with_moves(3, moves=1000, target=3)
    winner = game.ranks.index(1)
    result = result_of(game, out(winner))
    assert (result.reason, result.ranks[winner], min(result.ranks)) == ("rules", 3, 1)


@pytest.mark.parametrize(
    ("told", "version"),
    [
        (Annotations(), 1),
        (Annotations(times=(0.1, None, 3, 86400.5)), 1),
        (Annotations(dropouts=out(1)), 2),
        (Annotations(Result((1, 3, 2), "resigned"), out(1, 2)), 2),
        (Annotations(Result((2, 1, 3), "timeout")), 2),
        (Annotations(ABORTED), 2),
    ],
)
def test_annotations_are_read_as_they_were_written(told, version):
    game = game_with_moves(3)
    record = told.added_to(game.record())
    assert (record["format"], read_annotations(record, game)) == (version, told)
    assert tt.Game.from_record(record).is_over == (told.result is not None)


@pytest.mark.parametrize("name", ["ingenious", "gizmos"])
@pytest.mark.parametrize("result", [Result((2, 1), "resigned"), ABORTED])
def test_a_game_from_such_a_record_is_over_in_every_way_until_a_move_is_undone(name, result):
    playing = played(name, ["greedy"] * 2, 5)
    record = Annotations(result, out(0) if result.ranks else ()).added_to(playing.record())
    game = tt.Game.from_record(record)
    view = game.view(playing.to_move)
    games = game, game.copy(), pickle.loads(pickle.dumps(game))
    views = view, pickle.loads(pickle.dumps(view)), tt.View.from_record(view.record(), view.seat)
    for each in (*games, *views, view.sample()):
        assert (each.is_over, each.ranks, [*each.legal_moves()]) == (
            True,
            result.ranks or (1, 1),
            [],
        )
        assert str(each)
    assert [each.record() for each in games] == [record] * 3
    assert [each.to_json() for each in views] == [view.to_json()] * 3
    assert view.to_json()["position"] == playing.view(view.seat).to_json()["position"] | {
        "phase": "over"
    }
    assert "<svg" in game.to_svg()
    assert tt.review(game, nodes=20).to_json() == tt.review(record, nodes=20).to_json()
    with pytest.raises(tt.IllegalMoveError, match="is over"):
        game.play(playing.legal_moves()[0])
    game.play(game.undo())
    assert (game.is_over, game.record()["format"]) == (False, 1)


@pytest.mark.parametrize(
    "keys",
    [
        {"result": {"reason": "resigned", "ranks": [1, 2]}, "dropouts": 7},
        {"format": 2, "result": "1-0", "times": ["noon"] * 4},
        {"format": 2, "result": {"winner": "Ada"}, "times": [1]},
    ],
)
def test_other_programs_use_of_those_keys_is_passed_over(keys):
    game = game_with_moves(2)
    assert read_annotations(game.record() | keys, game) == Annotations()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"dropouts": {"seat": 0}}, '"dropouts" does not fit'),
        (
            {"dropouts": [{"seat": 2, "reason": "resigned"}]},
            "seat must be a whole number from 0 to 1",
        ),
        ({"dropouts": [{"seat": 0, "reason": "resign"}]}, 'Did you mean "resigned"'),
        ({"result": {"reason": "timeout", "ranks": [1]}}, '"result" does not fit'),
        (
            {"result": {"reason": "aborted"}, "dropouts": [{"seat": 0, "reason": "timeout"}]},
            "not fit",
        ),
    ],
)
def test_an_ending_that_does_not_fit_is_refused(keys, words):
    game = game_with_moves(2)
    with pytest.raises(tt.TinkertableError, match=words):
        read_annotations(game.record() | {"format": 2} | keys, game)
