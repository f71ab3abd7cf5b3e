"""The arrays for all moves say what each move's own preview does."""

import random

import pytest

import tinkertable as tt
from tinkertable.games import gizmos, ingenious


def rows(game, module):
    """Give a few rows from each position of a game, with their own previews."""
    bot, rng = tt.new_bot("greedy", 1), random.Random(1)
    while not game.is_over:
        view = game.view(game.to_move)
        every, chosen = module.Previews.of(view), bot.choose(view)
        assert every.moves == view.legal_moves()
        for at in (every.moves.index(chosen), *rng.choices(range(len(every.moves)), k=4)):
            yield view, every, at, module.Preview.of(view, every.moves[at])
        game.play(chosen)


@pytest.mark.parametrize(
    "options", [{}, {"rules": "published", "players": 4, "teams": True}, {"must_score": True}]
)
def test_ingenious(options):
    bonuses = 0
    for view, every, at, one in rows(tt.new_game("ingenious", seed=1, **options), ingenious):
        markers = ingenious.Position.of(view).players[view.seat].markers
        gains = [one.gains.get(colour, 0) for colour in "RGBOYP"]
        assert (every.gains[at].tolist(), every.bonuses[at]) == (gains, one.bonuses)
        assert (every.markers[at] - gains).tolist() == [*markers.values()]
        halves = {
            ("RGBOYP"[colour], f"{chr(ord('h') + column)}{8 + row}")
            for colour, (column, row) in zip(every.colours[at], every.cells[at], strict=True)
            if colour >= 0
        }
        assert halves == {(half.colour, half.cell) for half in one.halves}
        bonuses += one.bonuses
    assert (bonuses > 0) == ("rules" in options)


@pytest.mark.parametrize("cards", ["standard", "clockwork"])
def test_gizmos(cards):
    for _, every, at, one in rows(tt.new_game("gizmos", seed=1, cards=cards), gizmos):
        assert every.change[at].tolist() == [one.change.get(colour, 0) for colour in "RBGYK"]
        assert every.store[at].tolist() == [*one.store.values()]
        assert (every.lost[at], every.points[at]) == (one.lost, one.points)
        assert every.verbs[at] == one.move.split()[0]


@pytest.mark.parametrize(
    ("module", "name", "other"),
    [(ingenious, "ingenious", "gizmos"), (gizmos, "gizmos", "ingenious")],
)
def test_only_the_movers_view_is_taken(module, name, other):
    for view, code in (
        (tt.new_game(name).view(1), "not_your_turn"),
        (tt.new_game(other).view(0), "wrong_game"),
        (tt.new_game(name), "not_a_view"),
    ):
        with pytest.raises(tt.TinkertableError) as error:
            module.Previews.of(view)
        assert error.value.code == code


def test_unknown_rack_has_no_rows():
    record = {"format": 2, "game": "ingenious", "players": 2, "events": ["place R:h4 G:h5"]}
    every = ingenious.Previews.of(tt.View.from_record(record, 1))
    assert (every.gains.shape, every.cells.shape) == ((0, 6), (0, 2, 2))
