"""A table at one moment, and the moves and take-backs that lead to the next."""

import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from tinkertable.base.errors import NotationError
from tinkertable.core.game import Game, replay_events
from tinkertable.core.replay import game_after, move_rows
from tinkertable.spec.variant import Variant
from tinkertable.web.errors import RequestError
from tinkertable.web.model.logged_game import Match
from tinkertable.web.model.seating import Notice, Seating


@dataclass(frozen=True, slots=True)
class Event:
    """One row of a table's history. Its number is its place there."""

    kind: Literal["start", "move", "undo"]
    seat: int | None
    kept: int  # how many of the earlier moves still stand
    texts: tuple[str, ...] = ()  # the set-up, or a move and its draws, as a record has them


@dataclass(frozen=True, slots=True)
class Cover:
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

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def bot_to_move(self) -> str | None:
        return None if self.to_move is None else self.seating.seats[self.to_move].bot


@dataclass(frozen=True, slots=True)
class Table:
    cover: Cover
    match: Match
    events: tuple[Event, ...]

    @property
    def seating(self) -> Seating:
        return self.cover.seating

    def seated(self, seating: Seating) -> "Table":
        cover = replace(self.cover, version=self.cover.version + 1, seating=seating)
        return Table(cover, self.match, self.events)

    def noting(self, kind: str, seat: int, by: int | None) -> "Table":
        """Tell everyone at the table."""
        notice = Notice(self.cover.version + 1, kind, seat, by, self.cover.moves)
        return self.seated(self.seating.with_notice(notice))

    def require_playing(self) -> int:
        if self.cover.to_move is None:
            raise RequestError("game_over", "The game is over.")
        return self.cover.to_move

    def require_over(self) -> None:
        if not self.cover.over:
            raise RequestError("game_not_over", "That has to wait until the game is over.")

    def require_turn(self, seats: Collection[int]) -> int:
        seat = self.require_playing()
        if seat not in seats:
            raise RequestError("not_your_turn", "It is seat {seat}'s move.", seat=seat)
        self.require_seated(seat)
        return seat

    def require_seated(self, seat: int) -> None:
        if self.seating.seats[seat].bot is not None:
            raise RequestError("seat_left", "A bot is playing this seat. Take it back first.")

    def answered(self, seats: Collection[int], number: int, move: str) -> "Table":
        """Make a person's move, unless it has been made already."""
        if number != self.cover.number:
            if self._was_answered(seats, number, move):
                return self
            raise RequestError(
                "stale_number",
                "This move answers another position. The table is at number {number}.",
                number=self.cover.number,
            )
        self.require_turn(seats)
        table, proposal = self.played(move), self.seating.proposal
        if proposal is not None and (proposal.kind != "hints" or table.cover.over):
            return table.seated(replace(table.seating, proposal=None))
        return table

    def played(self, move: str) -> "Table":
        match = self.match.play(move)
        texts = match.texts_since(self.match)
        return self._with(match, Event("move", self.cover.to_move, self.cover.moves, texts))

    def followed(self, texts: tuple[str, ...]) -> "Table":
        """Repeat a move that was made elsewhere, with its draws."""
        event = Event("move", self.cover.to_move, self.cover.moves, texts)
        return self._with(self.match.follow(texts), event)

    def before_last_turn(self, seat: int) -> int:
        """Count the moves made before a seat's last turn, which may have had several."""
        movers = self.match.movers()
        if seat not in movers:
            raise RequestError("nothing_to_undo", "There is no move to take back.")
        kept = len(movers) - 1 - movers[::-1].index(seat)
        while self.match.game.players > 1 and kept > 0 and movers[kept - 1] == seat:
            kept -= 1
        return kept

    def undone(self, seat: int) -> "Table":
        kept = self.before_last_turn(seat)
        return self._with(self.match.after(kept), Event("undo", seat, kept))

    def unchanged_since(self, number: int | None) -> int:
        """Count the moves that a client can keep, if it last saw this number."""
        if number is None or not 0 <= number <= self.cover.number:
            return 0
        return min((event.kept for event in self.events[number + 1 :]), default=self.cover.moves)

    def _was_answered(self, seats: Collection[int], number: int, move: str) -> bool:
        if 0 <= number < self.cover.number:
            event, variant = self.events[number + 1], self.match.variant
            if event.kind == "move" and event.seat in seats:
                with suppress(NotationError):
                    return event.texts[0] == variant.write(variant.read(move))
        return False

    def _with(self, match: Match, event: Event) -> "Table":
        game, cover = match.game, self.cover
        cover = replace(
            cover,
            version=cover.version + 1,
            number=cover.number + 1,
            moves=len(match.log),
            to_move=game.to_move,
            scores=game.scores,
            ranks=game.ranks if game.is_over else None,
            changed=time.time(),
        )
        return Table(cover, match, (*self.events, event))


def new_table(table_id: str, variant: Variant, seating: Seating) -> Table:
    return _table_for(table_id, replay_events(variant, (), None), seating)


def table_after(table_id: str, past: Game, seating: Seating) -> Table:
    """Make a table as if a game had been played at it so far."""
    table = _table_for(table_id, game_after(past, 0), seating)
    texts, rows = past.record()["events"], move_rows(past).tolist()
    for start, end in pairwise([*rows, len(texts)]):
        table = table.followed(tuple(texts[start:end]))
    return table


def _table_for(table_id: str, game: Game, seating: Seating) -> Table:
    now = time.time()
    cover = Cover(table_id, game.name, 0, 0, 0, game.to_move, game.scores, None, now, now, seating)
    return Table(cover, Match(game), (Event("start", None, 0, tuple(game.record()["events"])),))


def set_up(variant: Variant, start: Event) -> Game:
    return replay_events(variant, [variant.read(text) for text in start.texts], None)


def caught_up(match: Match, events: Iterable[Event]) -> Match:
    for event in events:
        match = match.follow(event.texts) if event.kind == "move" else match.after(event.kept)
    return match
