"""The library's contract, for every game."""

import copy
import pickle
import random
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinkertable as tt
from tinkertable.core.registry import GAMES

pytestmark = pytest.mark.parametrize("name", GAMES)


def go_on(game, moves=10**6, seed=1):
    chooser = random.Random(seed)
    for _ in range(moves):
        if game.is_over:
            break
        game.play(chooser.choice(game.legal_moves()))
    return game


def test_seed_decides_the_luck(name):
    records = [go_on(tt.new_game(name, seed=seed)).record() for seed in (7, np.int64(7), -7, None)]
    assert [record == records[0] for record in records] == [True, True, False, False]


@pytest.mark.parametrize(
    "clone", [tt.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_copy_is_independent_and_has_the_same_luck(name, clone):
    game = go_on(tt.new_game(name), 9)
    before, other = game.record(), clone(game)
    go_on(other)
    assert game.record() == before
    assert go_on(game).record() == other.record()


def test_undo_goes_back_to_the_start_and_does_not_change_the_luck(name):
    game = tt.new_game(name, seed=3)
    start, end = game.record(), go_on(game).record()
    moves = [game.undo() for event in game.view(None).events if not event.by_chance]
    assert game.record() == start
    with pytest.raises(tt.IllegalMoveError, match="no move to take back"):
        game.undo()
    for move in reversed(moves):
        game.play(move)
    assert game.record() == end


def test_moves_and_views_are_snapshots(name):
    game = tt.new_game(name, seed=1)
    moves, view = game.legal_moves(), game.view(0)
    texts, known = [str(move) for move in moves], view.to_json()
    go_on(game)
    assert ([str(move) for move in moves], view.to_json()) == (texts, known)
    assert (game.to_move, list(game.legal_moves())) == (None, [])


def test_legal_moves_are_a_sequence(name):
    moves = tt.new_game(name, seed=1).legal_moves()
    assert moves[-1] == list(moves)[-1] == pickle.loads(pickle.dumps(moves[-1]))
    assert moves[1:3] == [moves[1], moves[2]]
    assert (moves[2] in moves, str(moves[2]) in moves, "nonsense" in moves) == (True, True, False)
    assert moves.index(moves[2]) == 2
    assert repr(moves[0]) == f"<Move {moves[0]}>"
    with pytest.raises(IndexError):
        moves[len(moves)]


def test_move_from_another_game_goes_by_its_text(name):
    other = next(each for each in GAMES if each != name)
    with pytest.raises(tt.NotationError):
        tt.new_game(name).play(tt.new_game(other).legal_moves()[0])


def test_only_the_mover_has_moves_and_previews(name):
    game = tt.new_game(name)
    for seat in (1, None):
        assert not game.view(seat).legal_moves()
        with pytest.raises(tt.IllegalMoveError, match="seat 0's move"):
            game.view(seat).preview(game.legal_moves()[0])


def test_game_shows_itself(name):
    game = tt.new_game(name, seed=1)
    assert repr(game).startswith(f"<Game of {name}, seat 0 to move, scores (")
    assert game._repr_svg_() == game.view(0).to_svg()
    assert "Seat 1" in str(game)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"players": 5}, "out_of_range"),
        ({"players": True}, "out_of_range"),
        ({"players": "2"}, "out_of_range"),
        ({"seed": 1.5}, "not_a_number"),
        ({"colour": "red"}, "unknown_option"),
    ],
)
def test_bad_arguments_are_refused(name, arguments, code):
    with pytest.raises(tt.OptionError) as caught:
        tt.new_game(name, **arguments)
    assert isinstance(caught.value, ValueError)
    revived = pickle.loads(pickle.dumps(caught.value))
    assert (revived.code, revived.params, str(revived)) == (
        code,
        caught.value.params,
        str(caught.value),
    )


@pytest.mark.parametrize("seat", [-1, 2, "0", 0.0])
def test_view_of_no_seat_is_refused(name, seat):
    with pytest.raises(tt.OptionError, match="seat must be"):
        tt.new_game(name).view(seat)


def test_mistyped_game_gets_a_suggestion(name):
    with pytest.raises(tt.OptionError, match=f'Did you mean "{name}"'):
        tt.new_game(name[:-1])


WORDS = st.sampled_from(
    [
        "place",
        "take",
        "build",
        "pick",
        "draw",
        "deal",
        "R:h4",
        "G:h5",
        "R:z99",
        "K",
        "RR",
        "pump",
        ":",
        "\x1b",
        "{0}",
    ]
)


@given(move=st.one_of(st.text(), st.lists(WORDS).map(" ".join), st.none(), st.integers()))
def test_any_input_is_played_or_refused_in_one_safe_line(name, move):
    game = tt.new_game(name, seed=1)
    before, raised = game.record(), None
    try:
        game.play(move)
    except tt.TinkertableError as error:
        raised = error
    assert (game.record() == before) == (raised is not None)
    assert str(raised).replace("\u200c", "").replace("\u200d", "").isprintable()


JSON = st.recursive(
    st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=8)),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3)
    ),
    max_leaves=6,
)


@given(data=st.data(), value=JSON)
def test_edited_record_is_replayed_or_refused(name, data, value):
    record = go_on(tt.new_game(name, seed=1), 5).record()
    part = data.draw(st.sampled_from([record, record["options"], record["events"]]))
    part[data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))] = (
        value
    )
    with suppress(tt.TinkertableError):
        assert tt.Game.from_record(record).name == name


def test_a_log_with_no_row_to_spare_grows_in_the_middle_of_chance(name, monkeypatch):
    def play_out():
        game = tt.new_game(name, 4, seed=1)
        bot = tt.new_bot("random", 1)
        while not game.is_over:
            game.play(bot.choose(game.view(game.to_move)))
        game.undo()
        return game.record(), game.scores

    usual = play_out()
    monkeypatch.setattr("tinkertable.core.game._SPARE_ROWS", 1)
    assert play_out() == usual
