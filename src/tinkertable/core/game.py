"""A game in play: the friendly face of a compiled state."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from tinkertable.base.errors import IllegalMoveError, TinkertableError
from tinkertable.base.validation import whole_number
from tinkertable.core.history import Log, new_log
from tinkertable.core.moves import Move, event_of
from tinkertable.core.records import bad_event, read_record, write_record
from tinkertable.core.registry import find_variant
from tinkertable.core.snapshot import Snapshot
from tinkertable.core.view import View
from tinkertable.jit.random import Stream, new_stream
from tinkertable.jit.structs import Structs, clone, new_structs
from tinkertable.spec.hooks import LEGAL
from tinkertable.spec.referee import BY_CHANCE, EVENT, MAX_CHANCE_RUN, NOBODY
from tinkertable.spec.variant import Description, Variant

_SPARE_ROWS = 160


class Game(Snapshot):
    """A whole game, secrets included. Make one with `new_game` or `Game.from_record`."""

    __slots__ = ("_chance", "_length", "_log")

    def __init__(self, variant: Variant, chance: Structs[Stream]) -> None:
        self._variant = variant
        self._states = new_structs(variant.state_struct)
        self._chance = chance
        self._log = new_log(0)
        self._length = 0

    @classmethod
    def from_record(cls, record: Mapping[str, Any], seed: int | None = None) -> Self:
        """Replay a record, which may stop anywhere. `seed` drives the chance that follows."""
        variant, texts = read_record(record)
        game = cls(variant, new_stream(seed, "chance"))
        events: list[int] = []
        try:
            for text in texts:
                events.append(variant.read(text))
        except TinkertableError as error:
            game._replay(events)  # An earlier event's fault is the one to report.
            raise bad_event(len(events), texts[len(events)], error) from error
        return game._replay(events)

    def play(self, move: Move | str) -> None:
        """Make a move, or raise and change nothing. Chance then plays itself."""
        variant, done = self._variant, self._length
        event = event_of(variant, move)
        if done + MAX_CHANCE_RUN >= len(self._log):
            self._log = np.concatenate((self._log, new_log(done + _SPARE_ROWS)))
        self._log[done, EVENT] = event
        self._length, violation, seat = variant.advance(
            self._states, variant.rules, self._chance, self._log, done, done + 1
        )
        if violation != LEGAL:
            raise variant.error_for(violation, self._states[0], event)
        self._to_move = None if seat == NOBODY else seat

    def undo(self) -> Move:
        """Take back the last move, and return it. Playing it again brings the same luck."""
        moves = np.flatnonzero(self._past()[:, BY_CHANCE] == 0)
        if not len(moves):
            raise IllegalMoveError("nothing_to_undo", "There is no move to take back.")
        move = Move(self._variant, self._log.item(moves[-1], EVENT))
        self._replay(self._log[: moves[-1], EVENT])
        return move

    def view(self, seat: int | None) -> View:
        """Give what one seat knows, or with None what a spectator does."""
        if seat is not None:
            seat = whole_number("seat", seat, range(self.players))
        variant = self._variant
        states, seen = new_structs(variant.state_struct), new_log(self._length)
        viewer = NOBODY if seat is None else seat
        variant.make_view(self._states, variant.rules, self._log, viewer, states, seen)
        return View(variant, states, seen, seat, self._to_move, replay_events)

    def preview(self, move: Move | str) -> Description:
        """Say what a move would do, without making it."""
        return self.view(self._to_move).preview(move)

    def record(self) -> dict[str, Any]:
        """Give the game so far, ready for JSON. It shows every secret."""
        return write_record(self._variant, self._past()[:, EVENT].tolist())

    def copy(self) -> Self:
        """Give an independent game that has the same luck to come."""
        other = object.__new__(type(self))
        other._variant, other._to_move, other._length = self._variant, self._to_move, self._length
        other._states, other._chance = clone(self._states), clone(self._chance)
        other._log = self._log.copy()
        return other

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """Draw the game as the player to move sees it."""
        return self.view(self._to_move).to_svg(names)

    def _past(self) -> Log:
        return self._log[: self._length]

    def _replay(self, events: Sequence[int] | Log) -> Self:
        variant = self._variant
        self._log = new_log(len(events) + _SPARE_ROWS)
        self._log[: len(events), EVENT] = events
        self._length, violation, seat = variant.advance(
            self._states, variant.rules, self._chance, self._log, 0, len(events)
        )
        if violation != LEGAL:
            event = int(events[self._length])
            error = variant.error_for(violation, self._states[0], event)
            raise bad_event(self._length, variant.write(event), error) from error
        self._to_move = None if seat == NOBODY else seat
        return self

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.record(), int(self._chance[0].key))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Game of {self._summary()}>"

    def __str__(self) -> str:
        return str(self.view(self._to_move))


def new_game(game: str, players: int = 2, seed: int | None = None, **options: Any) -> Game:
    """Set a game up. The same seed gives the same luck; None gives luck that nobody can guess."""
    return replay_events(find_variant(game, players, options), (), seed)


def replay_events(variant: Variant, events: Sequence[int] | Log, seed: int | None) -> Game:
    return Game(variant, new_stream(seed, "chance"))._replay(events)


def _unpickle(record: Mapping[str, Any], key: int) -> Game:
    game = Game.from_record(record)
    game._chance[0].key = key
    return game
