"""A table at one moment, and the moves and take-backs that lead to the next."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Any, Literal

from tinkertable.base.errors import NotationError
from tinkertable.core.game import Game, replay_events
from tinkertable.core.position_text import read_start
from tinkertable.core.results import Annotations, Reason, Result, result_of
from tinkertable.core.snapshot import move_rows
from tinkertable.spec.variant import Variant
from tinkertable.web.errors import RequestError
from tinkertable.web.model.clock import LAG_SECONDS, Clock, Moment
from tinkertable.web.model.logged_game import LoggedGame, log_entries
from tinkertable.web.model.seating import Notice, Proposal, Seating

_MAX_NOTICES = 30
_START = "start "  # before a position, which is then all of the set-up


@dataclass(frozen=True, slots=True)
class HistoryRow:
    """One row of a table's history. Its number is its place there."""

    kind: Literal["start", "move", "undo", "end"]
    seat: int | None
    kept: int  # how many of the earlier moves still stand
    texts: tuple[str, ...] = ()  # the set-up, or a move and its draws, as a record has them
    seconds: float | None = None  # that a move took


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
    changed: float  # by a move, a take-back or the end
    seating: Seating
    damaged: bool = False  # in the database, so that it can only be listed and deleted
    reason: Reason = "rules"  # for which the game is over, if it is
    clock: Clock | None = None

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def result(self) -> Result | None:
        return Result(self.ranks, self.reason) if self.over else None

    def timed_out(self, seat: int) -> bool:
        return any((each.seat, each.reason) == (seat, "timeout") for each in self.seating.dropouts)

    def waited(self, now: float) -> float:
        """Give the seconds since the last move, or since whoever is to move sat down."""
        since = 0 if self.to_move is None else self.seating.seats[self.to_move].since
        return max(now - max(self.changed, since), 0)

    @property
    def bot_to_move(self) -> str | None:
        return None if self.to_move is None else self.seating.seats[self.to_move].bot

    @property
    def left_to_mover(self) -> float | None:
        """What the seat to move had when its clock was last charged, if it is playing to one."""
        clock, seat = self.clock, self.to_move
        if clock is None or clock.since is None or seat is None:
            return None
        return None if self.seating.has_dropped_out(seat) else clock.left[seat]

    @property
    def deadline(self) -> float | None:
        """The uptime at which the person to move runs out. A bot is charged once it has moved."""
        if (left := self.left_to_mover) is None or self.bot_to_move is not None:
            return None
        assert self.clock
        return (self.clock.since or 0) + left + LAG_SECONDS


@dataclass(frozen=True, slots=True)
class Table:
    summary: TableSummary
    logged: LoggedGame
    history: tuple[HistoryRow, ...]
    now: Moment  # at which the next step is taken. Nothing in the model reads a clock.

    def at(self, now: Moment) -> "Table":
        return Table(self.summary, self.logged, self.history, now)

    @property
    def seating(self) -> Seating:
        return self.summary.seating

    @property
    def everyone_has_moved(self) -> bool:
        """A move that was taken back counts."""
        waiting = set(range(len(self.seating.seats)))
        for row in self.history:
            if row.kind == "move":
                waiting -= {row.seat}
            if not waiting:
                return True
        return False

    def annotations(self) -> Annotations:
        times: list[float | None] = []
        for row in self.history[1:]:
            times[row.kept :] = [row.seconds] if row.kind == "move" else []
        return Annotations(self.summary.result, self.seating.dropouts, tuple(times))

    def with_seating(self, seating: Seating) -> "Table":
        return self._with_summary(version=self.summary.version + 1, seating=seating)

    def with_seat(self, at: int, **changes: Any) -> "Table":
        table = self.charged() if "bot" in changes and at == self.summary.to_move else self
        return table.with_seating(self.seating.with_seat(at, **changes))

    def charged(self, seconds: float = 0) -> "Table":
        """Charge the person to move for their time until now, or a bot for so many seconds."""
        now, uptime = self.summary, self.now.uptime
        if now.clock is None or (left := now.left_to_mover) is None:
            return self
        spent = seconds if now.bot_to_move else now.clock.elapsed(uptime)
        return self._with_summary(
            clock=now.clock.with_left(self.require_playing(), left - spent, uptime)
        )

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

    def require_in_game(self, seat: int) -> None:
        if self.seating.has_dropped_out(seat):
            raise RequestError("dropped_out", "Seat {seat} is out of this game.", seat=seat)

    def require_seated(self, seat: int) -> None:
        self.require_in_game(seat)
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

    def with_move(self, move: str, bot_seconds: float | None = None) -> "Table":
        now, logged = self.summary, self.logged.play(move)
        if bot_seconds is not None:
            took = charge = bot_seconds
        elif now.clock is None or now.clock.since is None:
            took = charge = now.waited(self.now.wall)
        else:
            took = now.clock.elapsed(self.now.uptime)
            charge = max(took - LAG_SECONDS, 0)
        texts = logged.texts_since(self.logged)
        row = HistoryRow("move", now.to_move, now.moves, texts, round(took, 1))
        result = result_of(logged.game, now.seating.dropouts)
        table = self._append(logged, row, result, self._clock_after(charge, logged.game))
        if now.clock and now.clock.since is None and table.everyone_has_moved:
            table = table._with_summary(clock=Clock(now.clock.left, self.now.uptime))
        return table.lapse_proposal() if result else table

    def ended(self, result: Result, by: int) -> "Table":
        """End a game that the rules have not ended."""
        row = HistoryRow("end", by, self.summary.moves)
        return self._append(self.logged, row, result, self.summary.clock).lapse_proposal()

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
        clock, pace = self._restarted(self.charged().summary.clock), self.seating.pace
        if clock and pace and pace.days:  # Whoever was to move will have a new turn.
            clock = replace(clock, left=(pace.allowance,) * len(clock.left))
        return self._append(self.logged.after(kept), HistoryRow("undo", seat, kept), None, clock)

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

    def _clock_after(self, charge: float, game: Game) -> Clock | None:
        """Charge the mover, who earns an increment only once the whole turn is over."""
        now, pace = self.summary, self.seating.pace
        if now.clock is None or pace is None or (left := now.left_to_mover) is None:
            return self._restarted(now.clock)
        turn_over = game.to_move != now.to_move or game.players == 1
        left = pace.after_turn(left - charge) if turn_over else left - charge
        return now.clock.with_left(self.require_playing(), left, self.now.uptime)

    def _restarted(self, clock: Clock | None) -> Clock | None:
        return clock if clock is None or clock.since is None else Clock(clock.left, self.now.uptime)

    def _with_summary(self, **changes: Any) -> "Table":
        return Table(replace(self.summary, **changes), self.logged, self.history, self.now)

    def _append(
        self, logged: LoggedGame, row: HistoryRow, result: Result | None, clock: Clock | None
    ) -> "Table":
        """Every move, take-back and ending comes through here."""
        game, old = logged.game, self.summary
        summary = TableSummary(  # `replace` would take three times as long, for every move.
            old.id,
            old.game,
            version=old.version + 1,
            number=old.number + 1,
            moves=len(logged.log),
            to_move=None if result else game.to_move,
            scores=game.scores,
            ranks=result.ranks if result else None,
            created=old.created,
            changed=self.now.wall,
            seating=old.seating,
            reason=result.reason if result else "rules",
            clock=clock,
        )
        return Table(summary, logged, (*self.history, row), self.now)


def new_table(table_id: str, game: Game, seating: Seating, now: Moment) -> Table:
    """Make a table as if a game, which may have no moves yet, had been played at it."""
    rows, pace = move_rows(game).tolist(), seating.pace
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
        now.wall,
        now.wall,
        seating,
        clock=Clock((pace.allowance,) * game.players) if pace else None,
    )
    return Table(summary, logged, (HistoryRow("start", None, 0, set_up), *played), now)


def table_from_history(
    variant: Variant, summary: TableSummary, history: tuple[HistoryRow, ...], now: Moment
) -> Table:
    events, position = read_set_up(history[0])
    start = None if position is None else read_start(variant, position)
    game = replay_events(variant, [variant.read(text) for text in events], None, start)
    return Table(summary, apply_history(LoggedGame(game), history[1:]), history, now)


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
