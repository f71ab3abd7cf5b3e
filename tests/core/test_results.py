"""Results that the rules did not bring, and how records tell them."""

import pytest

import tinkertable as tt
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
    assert tt.Game.from_record(record).record() == game.record()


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
