"""A table at one moment, and the moves and take-backs that lead to the next."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Any, Literal

from tinkertable.base.errors import NotationError
from tinkertable.core.game import Game, replay_events
from tinkertable.core.position_text import read_start
from tinkertable.core.replay import move_rows
from tinkertable.spec.variant import Variant
from tinkertable.web.errors import RequestError
from tinkertable.web.model.logged_game import LoggedGame, log_entries
from tinkertable.web.model.seating import Notice, Proposal, Seating

_MAX_NOTICES = 30
_START = "start "  # before a position, which is then all of the set-up


@dataclass(frozen=True, slots=True)
class HistoryRow:
    """One row of a table's history. Its number is its place there."""

    kind: Literal["start", "move", "undo"]
    seat: int | None
    kept: int  # how many of the earlier moves still stand
    texts: tuple[str, ...] = ()  # the set-up, or a move and its draws, as a record has them


@dataclass(frozen=True, slots=True)
class TableSummary:
    """What can be told of a table without replaying its game."""

    id: str
    game: str
    version: int  # rises with every change, of the seating too
    number: int
    moves: int
    to_move: int | None
    scores: tuple[int, ...]
    ranks: tuple[int, ...] | None
    created: float
    changed: float  # by a move or a take-back
    seating: Seating
    damaged: bool = False  # in the database, so that it can only be listed and deleted

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def waited(self) -> float:
        """The seconds since the last move, or since whoever is to move sat down."""
        since = 0 if self.to_move is None else self.seating.seats[self.to_move].since
        return max(time.time() - max(self.changed, since), 0)

    @property
    def bot_to_move(self) -> str | None:
        return None if self.to_move is None else self.seating.seats[self.to_move].bot


@dataclass(frozen=True, slots=True)
class Table:
    summary: TableSummary
    logged: LoggedGame
    history: tuple[HistoryRow, ...]

    @property
    def seating(self) -> Seating:
        return self.summary.seating

    def with_seating(self, seating: Seating) -> "Table":
        summary = replace(self.summary, version=self.summary.version + 1, seating=seating)
        return Table(summary, self.logged, self.history)

    def with_seat(self, at: int, **changes: Any) -> "Table":
        return self.with_seating(self.seating.with_seat(at, **changes))

    def with_proposal(self, proposal: Proposal | None) -> "Table":
        return self.with_seating(replace(self.seating, proposal=proposal))

    def with_notice(self, kind: str, seat: int, by: int | None) -> "Table":
        """Tell everyone at the table."""
        notice = Notice(self.summary.version + 1, kind, seat, by, self.summary.moves)
        notices = (*self.seating.notices, notice)[-_MAX_NOTICES:]
        return self.with_seating(replace(self.seating, notices=notices))

    def lapse_proposal(self) -> "Table":
        """End the open proposal, if there is one, unanswered."""
        if (proposal := self.seating.proposal) is None:
            return self
        about = proposal.by if proposal.seat is None else proposal.seat
        return self.with_proposal(None).with_notice(f"{proposal.kind}_lapsed", about, proposal.by)

    def require_playing(self) -> int:
        if self.summary.to_move is None:
            raise RequestError("game_over", "The game is over.")
        return self.summary.to_move

    def require_over(self) -> None:
        if not self.summary.over:
            raise RequestError("game_not_over", "That has to wait until the game is over.")

    def require_turn(self, seats: Collection[int]) -> None:
        seat = self.require_playing()
        if seat not in seats:
            raise RequestError("not_your_turn", "It is seat {seat}'s move.", seat=seat)
        self.require_seated(seat)

    def require_seated(self, seat: int) -> None:
        if self.seating.seats[seat].bot is not None:
            raise RequestError("seat_left", "A bot is playing this seat. Take it back first.")

    def submit_move(self, seats: Collection[int], number: int, move: str) -> "Table":
        """Make a person's move, unless it has been made already."""
        if number != self.summary.number:
            if self._was_submitted(seats, number, move):
                return self
            raise RequestError(
                "stale_number",
                "This move answers another position. The table is at number {number}.",
                number=self.summary.number,
            )
        self.require_turn(seats)
        table, proposal = self.with_move(move), self.seating.proposal
        return table.lapse_proposal() if proposal and proposal.kind != "hints" else table

    def with_move(self, move: str) -> "Table":
        now, logged = self.summary, self.logged.play(move)
        texts = logged.texts_since(self.logged)
        table = self._append(logged, HistoryRow("move", now.to_move, now.moves, texts))
        return table.lapse_proposal() if table.summary.over else table

    def moves_before_last_turn(self, seat: int) -> int:
        """Count the moves made before a seat's last turn, which may have had several."""
        movers = self.logged.movers()
        if seat not in movers:
            raise RequestError("nothing_to_undo", "There is no move to take back.")
        kept = len(movers) - 1 - movers[::-1].index(seat)
        while self.logged.game.players > 1 and kept > 0 and movers[kept - 1] == seat:
            kept -= 1
        return kept

    def undo_turn(self, seat: int) -> "Table":
        kept = self.moves_before_last_turn(seat)
        return self._append(self.logged.after(kept), HistoryRow("undo", seat, kept))

    def moves_kept_since(self, number: int | None) -> int:
        """Count the moves that a client can keep, if it last saw this number."""
        if number is None or not 0 <= number <= self.summary.number:
            return 0
        return min((row.kept for row in self.history[number + 1 :]), default=self.summary.moves)

    def _was_submitted(self, seats: Collection[int], number: int, move: str) -> bool:
        if 0 <= number < self.summary.number:
            row, variant = self.history[number + 1], self.logged.variant
            if row.kind == "move" and row.seat in seats:
                with suppress(NotationError):
                    return row.texts[0] == variant.write(variant.read(move))
        return False

    def _append(self, logged: LoggedGame, row: HistoryRow) -> "Table":
        game, old = logged.game, self.summary
        summary = TableSummary(  # `replace` would take three times as long, for every move.
            old.id,
            old.game,
            version=old.version + 1,
            number=old.number + 1,
            moves=len(logged.log),
            to_move=game.to_move,
            scores=game.scores,
            ranks=game.ranks if game.is_over else None,
            created=old.created,
            changed=time.time(),
            seating=old.seating,
        )
        return Table(summary, logged, (*self.history, row))


def new_table(table_id: str, game: Game, seating: Seating) -> Table:
    """Make a table as if a game, which may have no moves yet, had been played at it."""
    rows, now = move_rows(game).tolist(), time.time()
    record, log = game.record(), log_entries(game)
    texts = record["events"]
    set_up, *moves = (tuple(texts[start:end]) for start, end in pairwise([0, *rows, len(texts)]))
    if "start" in record:
        set_up = (_START + record["start"],)
    logged, count = LoggedGame(game, tuple(log)), len(moves)
    played = (
        HistoryRow("move", *row) for row in zip(logged.movers(), range(count), moves, strict=True)
    )
    ranks = game.ranks if game.is_over else None
    summary = TableSummary(
        table_id,
        game.name,
        count,
        count,
        count,
        game.to_move,
        game.scores,
        ranks,
        now,
        now,
        seating,
    )
    return Table(summary, logged, (HistoryRow("start", None, 0, set_up), *played))


def table_from_history(
    variant: Variant, summary: TableSummary, history: tuple[HistoryRow, ...]
) -> Table:
    events, position = read_set_up(history[0])
    start = None if position is None else read_start(variant, position)
    game = replay_events(variant, [variant.read(text) for text in events], None, start)
    return Table(summary, apply_history(LoggedGame(game), history[1:]), history)


def read_set_up(row: HistoryRow) -> tuple[tuple[str, ...], str | None]:
    """Give the events of a table's first row, or else the position that it starts from."""
    if row.texts and row.texts[0].startswith(_START):
        return (), row.texts[0].removeprefix(_START)
    return row.texts, None


def apply_history(logged: LoggedGame, rows: Sequence[HistoryRow]) -> LoggedGame:
    """Replay only the moves that still stand, each once."""
    kept = min((row.kept for row in rows), default=len(logged.log))
    moves: list[tuple[str, ...]] = []
    for row in rows:
        moves[row.kept - kept :] = [row.texts] if row.kind == "move" else []
    return logged.continued(kept, chain.from_iterable(moves)) if moves else logged.after(kept)
