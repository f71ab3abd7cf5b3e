"""A game as it stood earlier. Moves are the players' own: chance is not counted."""

from collections.abc import Iterator
from itertools import pairwise
from typing import overload

from tinkertable.core.game import Game, continue_with, replay_events
from tinkertable.core.moves import Move
from tinkertable.core.partial import AnyGame, PartialGame
from tinkertable.core.snapshot import Snapshot, count_moves, log_of, move_rows, past_of, variant_of
from tinkertable.spec.referee import EVENT


def moves_of(game: Snapshot) -> list[Move]:
    return [
        Move(variant_of(game), event) for event in log_of(game)[move_rows(game), EVENT].tolist()
    ]


@overload
def game_after(game: Game, moves: int) -> Game: ...
@overload
def game_after(game: AnyGame, moves: int) -> AnyGame: ...
def game_after(game: AnyGame, moves: int) -> AnyGame:
    """Give a game as it stood after some of its moves and their draws."""
    rows = move_rows(game)
    if moves >= len(rows):
        return game
    if isinstance(game, PartialGame):
        return game.cut(int(rows[moves]))
    start, log, _ = past_of(game)
    return replay_events(variant_of(game), log[: rows[moves], EVENT], None, start)


def games_along(game: Game, start: int = 0) -> Iterator[Game]:
    """Go through a game as it stood after `start` moves, after one more, and so on to its end.

    Each step takes the same time, since it is one `Game` that moves on. Copy it to keep it.
    """
    events = log_of(game)[:, EVENT]
    ends = [*move_rows(game).tolist(), len(events)][min(start, count_moves(game)) :]
    current = replay_events(variant_of(game), events[: ends[0]], None, past_of(game).start)
    yield current
    for first, end in pairwise(ends):
        continue_with(current, events[first:end])
        yield current
