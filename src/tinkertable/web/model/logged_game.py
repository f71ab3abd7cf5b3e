"""A game with the public log of its moves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from typing_extensions import TypedDict

from tinkertable.base.json import as_json
from tinkertable.core.game import Game, View, copy_with_new_chance, replay_events
from tinkertable.core.moves import Move
from tinkertable.core.registry import GAMES, load_game
from tinkertable.core.replay import count_moves, game_after, move_rows
from tinkertable.core.snapshot import log_of, variant_of
from tinkertable.spec.display import BrowserBoard
from tinkertable.spec.referee import EVENT, PUBLIC_INFO, SEAT
from tinkertable.spec.variant import Variant
from tinkertable.web.model.json import encode_compact


class LogEntry(TypedDict):
    """One move of a player, as everyone saw it."""

    seat: int
    move: str
    shown: tuple[str, ...]  # pieces that the move revealed
    effects: object


@dataclass(frozen=True, slots=True)
class LoggedGame:
    game: Game  # never played on: each move makes a new one
    log: tuple[bytes, ...] = ()  # each move's `LogEntry`, encoded

    @property
    def variant(self) -> Variant:
        return variant_of(self.game)

    def play(self, move: Move | str) -> "LoggedGame":
        """Make a move. Its draws come from a new secret, so no luck exists before it is needed."""
        game = copy_with_new_chance(self.game)
        game.play(move)
        return self.with_next(game)

    def replay_move(self, texts: Sequence[str]) -> "LoggedGame":
        """Repeat a move, with the draws that followed it."""
        events = [self.variant.read(text) for text in texts]
        log = np.append(log_of(self.game)[:, EVENT], events)
        return self.with_next(replay_events(self.variant, log, None))

    def after(self, moves: int) -> "LoggedGame":
        return LoggedGame(game_after(self.game, moves), self.log[:moves])

    def texts_since(self, earlier: "LoggedGame") -> tuple[str, ...]:
        events = log_of(self.game)[len(log_of(earlier.game)) :, EVENT]
        return tuple(self.variant.write(event) for event in events.tolist())

    def movers(self) -> list[int]:
        """List the seat that made each move."""
        seats: list[int] = log_of(self.game)[move_rows(self.game), SEAT].tolist()
        return seats

    def with_next(self, game: Game) -> "LoggedGame":
        return LoggedGame(game, (*self.log, _log_entry(self.game, game)))


def log_entries(game: Game, start: int = 0) -> list[bytes]:
    """Work out the log of a game's moves, from one of them on."""
    return [_log_entry(game_after(game, moves), game) for moves in range(start, count_moves(game))]


def _log_entry(before: Game, later: Game) -> bytes:
    variant, row = variant_of(before), log_of(later)[len(log_of(before))].tolist()
    move = Move(variant, row[EVENT])
    entry: LogEntry = {
        "seat": row[SEAT],
        "move": str(move),
        "shown": variant.shown(row[EVENT], row[PUBLIC_INFO]),
        "effects": as_json(board_of(variant).effects(before.view(row[SEAT]), move)),
    }
    return encode_compact(entry)


def board_of(variant: Variant) -> BrowserBoard[View, Move]:
    """Give a game's board, or refuse a game that has none."""
    if variant.display.board is None:
        raise variant.unsupported("board for the browser")
    return variant.display.board


def browser_games() -> list[str]:
    return [name for name in GAMES if load_game(name).display.board]
