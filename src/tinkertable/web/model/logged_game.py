"""A game with the public log of its moves."""

from collections.abc import Iterable
from dataclasses import dataclass

from typing_extensions import TypedDict

from tinkertable.core.game import Game, View, continue_with, copy_with_new_chance, view_without_log
from tinkertable.core.moves import Move
from tinkertable.core.partial import AnyGame, as_seen
from tinkertable.core.registry import GAMES, load_game
from tinkertable.core.replay import game_after, games_along
from tinkertable.core.snapshot import log_of, move_rows, variant_of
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
        row = log_of(game)[len(log_of(self.game))].tolist()
        return LoggedGame(game, (*self.log, _log_entry(self.game, row)))

    def continued(self, moves: int, texts: Iterable[str]) -> "LoggedGame":
        """Keep so many moves, and repeat others after them, with the draws that followed each."""
        kept = self.after(moves)
        game = kept.game.copy()
        continue_with(game, [self.variant.read(text) for text in texts])
        return LoggedGame(game, (*kept.log, *log_entries(game, len(kept.log))))

    def after(self, moves: int) -> "LoggedGame":
        return LoggedGame(game_after(self.game, moves), self.log[:moves])

    def texts_since(self, earlier: "LoggedGame") -> tuple[str, ...]:
        events = log_of(self.game)[len(log_of(earlier.game)) :, EVENT]
        return tuple(self.variant.write(event) for event in events.tolist())

    def movers(self) -> list[int]:
        """List the seat that made each move."""
        seats: list[int] = log_of(self.game)[move_rows(self.game), SEAT].tolist()
        return seats


def log_entries(game: AnyGame, start: int = 0) -> list[bytes]:
    """Work out the log of a game's moves, from one of them on."""
    rows = log_of(game)[move_rows(game)[start:]].tolist()
    befores = games_along(as_seen(game), start)
    return [_log_entry(before, row) for row, before in zip(rows, befores, strict=False)]


def _log_entry(before: Game, row: list[int]) -> bytes:
    variant = variant_of(before)
    move = Move(variant, row[EVENT])
    entry: LogEntry = {
        "seat": row[SEAT],
        "move": str(move),
        "shown": variant.shown(row[EVENT], row[PUBLIC_INFO]),
        "effects": board_of(variant).effects(view_without_log(before, row[SEAT]), move),
    }
    return encode_compact(entry)


def board_of(variant: Variant) -> BrowserBoard[View, Move]:
    """Give a game's board, or refuse a game that has none."""
    if variant.display.board is None:
        raise variant.unsupported("board for the browser")
    return variant.display.board


def browser_games() -> list[str]:
    return [name for name in GAMES if load_game(name).display.board]
