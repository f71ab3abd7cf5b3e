"""Going through a game's earlier positions."""

import pytest

from tests.coach.test_coach import played
from tinkertable.core.game import view_without_log
from tinkertable.core.registry import GAMES
from tinkertable.core.replay import game_after, games_along
from tinkertable.core.snapshot import count_moves, states_of


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("start", [0, 5, 10_000])
def test_going_along_a_game_meets_each_position_that_a_replay_gives(name, start):
    game = played(name, ["random"] * 2)
    counts = range(min(start, count_moves(game)), count_moves(game) + 1)
    for moves, current in zip(counts, games_along(game, start), strict=True):
        assert current.record() == game_after(game, moves).record()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seat", [None, 0, 1])
def test_a_view_without_its_log_knows_just_what_the_view_does(name, seat):
    game = played(name, ["random"] * 2, 6)
    view = view_without_log(game, seat)
    assert (states_of(view).tobytes(), view.events) == (states_of(game.view(seat)).tobytes(), ())
