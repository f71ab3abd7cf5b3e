"""A game as it stood earlier. Moves are the players' own: chance is not counted."""

import numpy as np

from tinkertable.core.game import Game, replay_events
from tinkertable.core.history import Log
from tinkertable.core.moves import Move
from tinkertable.spec.referee import BY_CHANCE, EVENT


def move_rows(game: Game) -> Log:
    """List where in the log each move is."""
    return np.flatnonzero(game._past()[:, BY_CHANCE] == 0)


def count_moves(game: Game) -> int:
    return len(move_rows(game))


def moves_of(game: Game) -> list[Move]:
    return [Move(game._variant, event) for event in game._past()[move_rows(game), EVENT].tolist()]


def game_after(game: Game, moves: int) -> Game:
    """Give a game as it stood after some of its moves and their draws."""
    rows = move_rows(game)
    if moves >= len(rows):
        return game
    return replay_events(game._variant, game._past()[: rows[moves], EVENT], None)
