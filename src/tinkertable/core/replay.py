"""A game as it stood earlier. Moves are the players' own: chance is not counted."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tinkertable.core.game import Game, continue_with, replay_events
from tinkertable.core.moves import Move
from tinkertable.core.snapshot import log_of, variant_of
from tinkertable.spec.referee import BY_CHANCE, EVENT, Log


def move_rows(game: Game) -> Log:
    """List where in the log each move is."""
    return np.flatnonzero(log_of(game)[:, BY_CHANCE] == 0)


def count_moves(game: Game) -> int:
    return len(move_rows(game))


def moves_of(game: Game) -> list[Move]:
    return [
        Move(variant_of(game), event) for event in log_of(game)[move_rows(game), EVENT].tolist()
    ]


def game_after(game: Game, moves: int) -> Game:
    """Give a game as it stood after some of its moves and their draws."""
    rows = move_rows(game)
    if moves >= len(rows):
        return game
    return replay_events(variant_of(game), log_of(game)[: rows[moves], EVENT], None)


def games_along(game: Game, start: int = 0) -> Iterator[Game]:
    """Go through a game as it stood after `start` moves, after one more, and so on to its end.

    Each step takes the same time, since it is one `Game` that moves on. Copy it to keep it.
    """
    events = log_of(game)[:, EVENT]
    ends = [*move_rows(game).tolist(), len(events)][min(start, count_moves(game)) :]
    current = replay_events(variant_of(game), events[: ends[0]], None)
    yield current
    for first, end in pairwise(ends):
        continue_with(current, events[first:end])
        yield current
