"""What a move costs the server early and late in a long game: `python -m benchmarks.long_games`.

It times the table's own work, which is all that depends on the game: making the move, and writing
the frames of two players. Early and late positions take turns, so noise falls on both alike.
"""

import time
from typing import Any

import numpy as np

import tinkertable as tt
from tinkertable.core.replay import game_after, moves_of
from tinkertable.core.snapshot import count_moves
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.json import encode
from tinkertable.web.model.payloads import frame_json
from tinkertable.web.model.seating import Seating, new_seats
from tinkertable.web.model.table import Table, new_table, table_from_history

LONG_GAMES: tuple[tuple[str, int, dict[str, Any]], ...] = (
    ("ingenious", 4, {}),
    ("gizmos", 2, {}),
    ("gizmos", 2, {"target": 40}),
)
GAMES = 30
POSITIONS = 10  # in the first tenth of each game, and in the last


def random_game(name: str, players: int, options: dict[str, Any], seed: int) -> tt.Game:
    game, bot = tt.new_game(name, players, seed, **options), tt.new_bot("random", seed)
    while game.to_move is not None:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def table_after(game: tt.Game, moves: int) -> Table:
    seating = Seating(new_seats(["person"] * game.players, shuffle=False), "", "")
    return new_table("", game_after(game, moves), seating, Moment(0, 0))


def move_seconds(table: Table, move: str) -> float:
    started = time.thread_time()
    logged = table.with_move(move).logged
    for seat in {logged.game.to_move or 0, table.require_playing()}:
        encode(frame_json(logged.game, seat, logged.log[-1:], 0, first=False, may_move=True))
    return time.thread_time() - started


def load_seconds(table: Table) -> float:
    """Give the time to rebuild a table, for each of its moves."""
    started = time.thread_time()
    table_from_history(table.logged.variant, table.summary, table.history, table.now)
    return (time.thread_time() - started) / table.summary.moves


def main() -> None:
    for name, players, options in LONG_GAMES:
        moves, loads, lengths = [], [], []
        for seed in range(GAMES):
            game = random_game(name, players, options, seed)
            count, texts = count_moves(game), [str(move) for move in moves_of(game)]
            for at in np.linspace(0, count // 10, POSITIONS).astype(int).tolist():
                tables = [(table_after(game, n), texts[n]) for n in (at, count - 2 - at)]
                moves.append([move_seconds(*each) for each in tables])
            loads.append([load_seconds(table_after(game, n)) for n in (count // 4, count)])
            lengths.append(count)
        early, late = np.mean(moves[POSITIONS:], 0) * 1e6  # The first game compiles.
        quarter, whole = np.mean(loads[1:], 0) * 1e6
        print(
            f"{name}, {players} players, {options or 'defaults'}, {np.mean(lengths):.0f} moves: "
            f"{early:.0f} µs early and {late:.0f} µs late. Loading takes {quarter:.0f} µs a move "
            f"for a quarter of the game, and {whole:.0f} µs for all of it."
        )


if __name__ == "__main__":
    main()
