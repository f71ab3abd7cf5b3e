"""A run of moves that a player sees as one choice is one decision to hints and reviews."""

import json
import pickle
from pathlib import Path

import pytest

import tinkertable as tt
from tinkertable.coach.decisions import compare
from tinkertable.coach.review import decision_at
from tinkertable.core.replay import game_after

NODES = 1000
RECORD = json.loads((Path(__file__).parents[1] / "data/cases/return-four-parts.json").read_text())
BEFORE_RETURNING, BEFORE_PICKING = 31, 41  # moves


def game_at(moves):
    return game_after(tt.Game.from_record(RECORD, seed=0), moves)


def view_at(moves):
    game = game_at(moves)
    return game.view(game.to_move)


def discards(parts):
    return [f"discard {part}" for part in parts]


@pytest.mark.parametrize(
    ("at", "verb", "length"), [(BEFORE_RETURNING, "discard", 4), (BEFORE_PICKING, "pick", 3)]
)
def test_each_hint_is_a_whole_decision_that_can_be_played(at, verb, length):
    hints = tt.hints(view_at(at), nodes=NODES)
    assert len({hint.moves for hint in hints}) == 3
    for hint in hints:
        game, texts = game_at(at), [str(move) for move in hint.moves]
        assert [text.split()[0] for text in texts] == [verb] * length
        assert (hint.move, hint.to_json()["moves"]) == (hint.moves[0], texts)
        assert str(hint).startswith(", ".join(texts))
        assert pickle.loads(pickle.dumps(hint)) == hint
        for move in hint.moves:
            game.play(move)
        assert not str(game.legal_moves()[0]).startswith(verb)


def test_a_return_is_judged_by_all_its_parts_and_not_by_their_order():
    view = view_at(BEFORE_RETURNING)
    one, reordered, other = (
        compare(view, discards(parts), NODES)[0].outcome for parts in ("GGRB", "BGRG", "GGGG")
    )
    assert one == reordered
    assert one.chances != other.chances


def test_a_decision_that_is_only_begun_is_finished_by_the_coach():
    tried, _ = compare(view_at(BEFORE_RETURNING), discards("R"), NODES)
    assert (str(tried.moves[0]), len(tried.moves)) == ("discard R", 4)


@pytest.mark.parametrize(
    ("moves", "code"),
    [(discards("GGGGG"), "not_one_decision"), (["discard G", "take RR"], "discard_due")],
)
def test_moves_that_are_no_decision_are_refused(moves, code):
    with pytest.raises(tt.IllegalMoveError) as error:
        compare(view_at(BEFORE_RETURNING), moves, NODES)
    assert error.value.code == code


@pytest.mark.parametrize("parts", ["RBYG", "GGRB", "RB"])
def test_a_review_judges_a_return_once_and_still_adds_up(parts):
    game = game_at(BEFORE_RETURNING)
    for move in discards(parts):
        game.play(move)
    review = tt.review(game, nodes=200)
    run = review.moves[BEFORE_RETURNING:]
    assert [str(each.played.move) for each in run] == discards(parts)
    (costly,) = (each for each in run if each.cost)
    assert [each for each in run if each.played.move != each.best.move] == [costly]
    assert [str(move) for move in costly.played.moves[: len(parts)]] == discards(parts)
    assert len(costly.played.moves) == len(costly.best.moves) == 4
    assert costly.cost == pytest.approx(costly.best.chance - costly.played.chance)
    assert {each.luck for each in run[:-1]} == {(0, 0)}
    whole, last = decision_at(review, run[1].number)
    assert (whole.number, whole.cost, last) == (run[0].number, costly.cost, run[-1].number)
    for each in review.accounts:
        assert each.start + each.own_moves + each.other_moves + each.luck == pytest.approx(each.end)
