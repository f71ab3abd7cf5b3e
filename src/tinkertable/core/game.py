"""A game in play, and what one seat knows of it. Each makes the other, so they share a module."""

import threading
from array import array
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tinkertable.base.errors import IllegalMoveError, OptionError, TinkertableError
from tinkertable.base.json import as_json, shown_fields
from tinkertable.base.text import counted, printable
from tinkertable.base.validation import whole_number
from tinkertable.core.history import Event, read_log
from tinkertable.core.moves import Move, Moves, event_of, events_of, list_legal, scratch
from tinkertable.core.position_text import read_position, write_position
from tinkertable.core.readings import (
    has_unknowns,
    known_states,
    mover_in,
    read_events,
    whole_events,
)
from tinkertable.core.records import (
    FORMAT,
    Record,
    bad_event,
    read_record,
    write_past,
    write_record,
)
from tinkertable.core.registry import find_variant
from tinkertable.core.results import Annotations, read_annotations
from tinkertable.core.snapshot import Snapshot, as_start, is_played_out, log_of, move_rows, past_of
from tinkertable.jit.random import Stream, new_stream, stream_with_key
from tinkertable.jit.structs import Structs, clone, new_structs
from tinkertable.spec import svg
from tinkertable.spec.display import Description
from tinkertable.spec.hooks import LEGAL, BaseState
from tinkertable.spec.past import Note, Secrets, Start, States
from tinkertable.spec.referee import (
    AFRESH,
    EVENT,
    GAME_OVER,
    LOG_FULL,
    NOBODY,
    Log,
    new_log,
)
from tinkertable.spec.variant import Variant

MAX_NAME_SHOWN = 16
_SPARE_ROWS = 160
_NO_LOG = new_log(0)


class Game(Snapshot):
    """A whole game, secrets included. Make one with `new_game` or `Game.from_record`.

    Threads may share one: each call happens wholly before or after another.
    """

    # Kernels release the GIL and check no bounds, so none may meet a state that is half changed.
    __slots__ = ("_chance", "_legal", "_lock")

    def __init__(
        self, variant: Variant, chance: Structs[Stream], start: Start | None = None
    ) -> None:
        self._variant, self._start, self._notes, self._ending = variant, start, None, None
        self._states = new_structs(variant.state_struct)
        self._chance = chance
        self._legal: Moves | None = None  # as `play` left them
        self._lock = threading.RLock()
        self._log = new_log(0)
        self._length = 0

    @classmethod
    def from_record(cls, record: Mapping[str, Any], seed: int | None = None) -> Self:
        """Replay a record, which may stop anywhere. `seed` drives the chance that follows."""
        read = read_record(record)
        game = cls(read.variant, new_stream(seed, "chance"), read.start)._replay(whole_events(read))
        return game._end_with(read_annotations(record, game).ending(game.players))

    def legal_moves(self) -> Sequence[Move]:
        if (legal := self._legal) is not None and self._ending is None:
            return legal
        with self._lock:
            return list_legal(self._variant, self._states, self._to_move is not None)

    def play(self, move: Move | str) -> None:
        """Make a move, or raise and change nothing. Chance then plays itself."""
        variant, (events, same_memory) = self._variant, scratch.arrays
        is_own = type(move) is Move and move._variant is variant  # Here every call counts.
        event = move._event if is_own else event_of(variant, move)  # type: ignore[union-attr]
        self._lock.acquire()  # A `with` would slow a game by a twentieth.
        try:
            if self._ending:
                raise variant.error_for(GAME_OVER, self._states[0], event)
            self._legal = None  # Other threads now wait for the lock.
            self._length, violation, seat, count = variant.play(
                self._states,
                variant.rules,
                self._chance,
                self._log,
                self._length,
                event,
                same_memory,
            )
            if violation == LEGAL:
                self._to_move = None if seat == NOBODY else seat
                self._legal = Moves(variant, events[:count])
            elif violation == LOG_FULL:
                self._advance(self._length, self._length)
            else:
                raise variant.error_for(violation, self._states[0], event)
        finally:
            self._lock.release()

    def undo(self) -> Move:
        """Take back the last move, and return it. Playing it again brings the same luck."""
        with self._lock:
            moves = move_rows(self)
            if not len(moves):
                raise IllegalMoveError("nothing_to_undo", "There is no move to take back.")
            move = Move(self._variant, self._log.item(moves[-1], EVENT))
            self._replay(self._log[: moves[-1], EVENT])._ending = None
        return move

    def view(self, seat: int | None) -> "View":
        """Give what one seat knows, or with None what a spectator does."""
        with self._lock:
            return observe(self, seat)

    def preview(self, move: Move | str) -> Description:
        """Say what a move would do, without making it."""
        return self._view_of_mover().preview(move)

    def record(self) -> dict[str, Any]:
        """Give the game so far, ready for JSON. It shows every secret."""
        with self._lock:
            events = log_of(self)[:, EVENT].tolist()
            return self._with_ending(write_record(self._variant, events, self._start))

    def copy(self) -> Self:
        """Give an independent game that has the same luck to come."""
        other = object.__new__(type(self))
        other._variant, other._lock = self._variant, threading.RLock()
        other._start, other._notes, other._legal = self._start, None, None
        with self._lock:
            other._to_move, other._length, other._ending = self._to_move, self._length, self._ending
            other._states, other._chance = clone(self._states), clone(self._chance)
            other._log = self._log.copy()
        return other

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """Draw the game as the player to move sees it."""
        return self._view_of_mover().to_svg(names)

    def _view_of_mover(self) -> "View":
        with self._lock:
            return self.view(self._to_move)

    def _results(self) -> list[list[int]]:
        with self._lock:
            return super()._results()

    def _advance(self, done: int, written: int) -> int:
        """Apply the events that are written in the log, and give the violation that stops them."""
        variant, self._legal = self._variant, None
        self._length, violation, seat = variant.advance(
            self._states, variant.rules, self._chance, self._log, done, written
        )
        if violation == LOG_FULL:
            self._log = np.concatenate((self._log, new_log(self._length)))
            return self._advance(self._length, written)
        if violation == LEGAL:
            self._to_move = None if seat == NOBODY else seat
        return violation

    def _replay(self, events: Sequence[int] | Log) -> Self:
        self._log = new_log(len(events) + _SPARE_ROWS)
        self._log[: len(events), EVENT] = events
        if self._start:
            self._states, self._chance[0].used = clone(self._start.states), 0
        if violation := self._advance(0 if self._start else AFRESH, len(events)):
            raise self._event_error(violation)
        return self

    def _event_error(self, violation: int) -> TinkertableError:
        event = self._log.item(self._length, EVENT)
        error = self._variant.error_for(violation, self._states[0], event)
        return bad_event(self._length, self._variant.write(event), error)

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
        return str(self._view_of_mover())


class View(Snapshot):
    """A snapshot from `Game.view`. Later moves do not change it."""

    __slots__ = ("_seat",)

    def __init__(
        self,
        variant: Variant,
        states: Structs[BaseState],
        log: Log,
        seat: int | None,
        to_move: int | None,
        start: Start | None = None,
        notes: tuple[Note, ...] | None = None,
    ) -> None:
        self._variant, self._start, self._notes, self._ending = variant, start, notes, None
        self._states = states
        self._log, self._length = log, len(log)
        self._seat = seat
        self._to_move = to_move

    @classmethod
    def from_record(cls, record: Mapping[str, Any], seat: int | None) -> "View":
        """Give what one seat knows at the end of a record, which may have unknowns."""
        view = _view_of_record(read_record(record), seat)
        return view._end_with(read_annotations(record, view).ending(view.players))

    @classmethod
    def from_text(cls, text: str) -> "View":
        """Read a position, or a link to one. If it names no seat, the view is the mover's."""
        variant, start, seat = read_position(text)
        whose = mover_in(start.states) if isinstance(seat, str) else seat
        return _view_of_record(Record(FORMAT, variant, start, ()), whose)

    @property
    def seat(self) -> int | None:
        """Whose view this is, or None for a spectator's."""
        return self._seat

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, as this seat saw it."""
        return read_log(self._variant, self._log)

    def legal_moves(self) -> Sequence[Move]:
        """List this seat's moves: none, unless it is to move, and none that needs an unknown."""
        own_move = self._seat is not None and self._seat == self._to_move
        moves = list_legal(self._variant, self._states, own_move)
        if self._notes is None or not (secrets := unknown_pieces(self)):
            return moves
        certain = (each for each in events_of(moves) if secrets.is_certain(self._states, each))
        return Moves(self._variant, array("i", certain))

    def preview(self, move: Move | str) -> Description:
        """Say what one of this seat's moves would do."""
        if preview := self._variant.display.preview:
            return preview(self, move)
        seat, game = require_turn(self), self.sample(seed=0)
        game.play(move)
        return PointsPreview(game.scores[seat] - self.scores[seat])

    def sample(self, seed: int | None = None) -> Game:
        """Guess at what this seat cannot see: give a game that would look just like this."""
        past, secrets = past_of(self), self._variant.secrets
        start, log, _ = secrets.sample(past, new_stream(seed, "sample")) if secrets else past
        return replay_events(self._variant, log[:, EVENT], seed, start)._end_with(self._ending)

    def record(self) -> dict[str, Any]:
        """Give the game so far as this seat knows it, ready for JSON and for `from_record`."""
        return self._with_ending(write_past(self._variant, past_of(self), self._states))

    def to_text(self) -> str:
        """Give how things stand, as far as this seat knows, on one line for `from_text`."""
        return write_position(self._variant, as_start(self), self._seat)

    def to_json(self) -> dict[str, Any]:
        """Give everything that the seat knows, ready for JSON."""
        parts = self._variant.components(), position_fields(self), self.events
        return view_json(self, self.options, *as_json(parts))

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """Draw the view, with the players' names if they are given."""
        shown, display = seat_names(self.players, names), self._variant.display
        if display.render_svg:
            return display.render_svg(self, shown)
        return svg.from_text(
            self._variant.title, display.render_text(self, shown, True, None).plain
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._seat, self.events))

    def __reduce__(self) -> tuple[object, ...]:
        if self._notes is not None:
            return View.from_record, (self.record(), self._seat)
        return Game.view, (self.sample(seed=0), self._seat)

    def __repr__(self) -> str:
        whose = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<View for {whose} of {self._summary()}>"

    def __str__(self) -> str:
        return self._variant.display.render_text(self, seat_names(self.players), False, None).plain


def observe(game: Snapshot, seat: int | None) -> View:
    """Give what one seat knows of all that is known."""
    variant, start, notes = game._variant, game._start, game._notes
    if seat is not None:
        seat = whole_number("seat", seat, range(variant.players))
    seen = new_log(game._length)
    states = _observed(variant, game._states, seat, game._log, seen)
    if not is_played_out(game):
        start = start and start._replace(states=_observed(variant, start.states, seat))
        notes = notes and tuple(note for note in notes if note.seat == seat)
    return View(variant, states, seen, seat, game._to_move, start, notes)._end_with(game._ending)


def _observed(
    variant: Variant, states: States, seat: int | None, log: Log = _NO_LOG, seen: Log = _NO_LOG
) -> States:
    view = new_structs(variant.state_struct)
    variant.make_view(states, variant.rules, log, NOBODY if seat is None else seat, view, seen)
    return view


def _view_of_record(record: Record, seat: int | None) -> View:
    variant, (past, guess, *_) = record.variant, read_events(record)
    states = known_states(variant, past, guess)
    notes = past.notes if has_unknowns(variant, past) else None
    return observe(View(variant, states, past.log, None, mover_in(states), past.start, notes), seat)


def unknown_pieces(view: View) -> Secrets | None:
    """Give the game's `Secrets` if the view's own seat holds pieces that are not known."""
    secrets = view._variant.secrets
    if view._notes is None or view.seat is None or secrets is None:
        return None
    return secrets if secrets.lacks_pieces(view._states, view.seat) else None


def with_states(view: View, states: States) -> View:
    """Give a view that is the same but for what it has of the mover's pieces."""
    return View(view._variant, states, view._log, view.seat, view.to_move, view._start, view._notes)


def view_json(
    view: View, options: object, components: object, position: object, events: object
) -> dict[str, Any]:
    """Put a view's JSON together. The server passes the bulky parts already encoded."""
    scores, ranks = view._results()
    return {
        "game": view.name,
        "players": view.players,
        "options": options,
        "seat": view.seat,
        "to_move": view.to_move,
        "over": view.is_over,
        "scores": scores,
        "ranks": ranks if view.is_over else None,
        "components": components,
        "position": position,
        "events": events,
    }


def position_fields(view: View) -> dict[str, Any]:
    position = view._variant.display.position
    return shown_fields(position(view)) if position else {"text": str(view)}


def seat_names(players: int, names: Sequence[str] | None = None) -> list[str]:
    """Give names that are safe and short enough to draw."""
    if names is None:
        return [f"Seat {seat}" for seat in range(players)]
    if isinstance(names, str) or len(names) != players:
        raise OptionError("wrong_names", "Give a list of {players} names.", players=players)
    return [printable(printable(str(name)), MAX_NAME_SHOWN) for name in names]


def require_view(view: object, name: str | None = None) -> None:
    """Refuse anything but a view, or but a view of one game."""
    if not isinstance(view, View):
        raise OptionError(
            "not_a_view",
            "{value} is not a view. Get one from game.view(seat).",
            value=type(view).__name__,
        )
    if name is not None and view.name != name:
        raise OptionError(
            "wrong_game", "This is a view of {game}, not of {wanted}.", game=view.name, wanted=name
        )


def require_turn(view: View) -> int:
    """Give the seat of a view that is to move, or refuse."""
    require_view(view)
    if view.is_over:
        raise IllegalMoveError("game_over", "The game is over.")
    if view.seat is None or view.seat != view.to_move:
        raise IllegalMoveError("not_your_turn", "It is seat {seat}'s move.", seat=view.to_move)
    return view.seat


def require_choice(view: View) -> int:
    """Give the seat of a view that is to move and knows of some move to make, or refuse."""
    seat = require_turn(view)
    if view._notes is not None and not view.legal_moves():
        raise IllegalMoveError(
            "rack_unknown", "Too little is known of seat {seat}'s rack to choose a move.", seat=seat
        )
    return seat


@dataclass(frozen=True, slots=True)
class PointsPreview:
    """What a move does, in a game with no preview of its own."""

    points: int

    def __str__(self) -> str:
        return f"scores {counted(self.points, 'point')}"


def new_game(game: str, players: int = 2, seed: int | None = None, **options: Any) -> Game:
    """Set a game up. The same seed gives the same luck; None gives luck that nobody can guess."""
    return replay_events(find_variant(game, players, options), (), seed)


def replay_events(
    variant: Variant, events: Sequence[int] | Log, seed: int | None, start: Start | None = None
) -> Game:
    return Game(variant, new_stream(seed, "chance"), start)._replay(events)


def copy_with_new_chance(game: Game) -> Game:
    """Copy a game, with luck to come that nobody can guess."""
    other = game.copy()
    other._chance = new_stream(None, "chance")
    return other


def annotated_game(game: Game, told: Annotations) -> Game:
    """Give a game as its record would, with any result that its rules did not bring."""
    ending = told.ending(game.players)
    return game.copy()._end_with(ending) if ending else game


def replay_by_rules(record: Record, seed: int | None) -> Game:
    """Replay a record that has no unknowns, as if nobody had dropped out of its game."""
    return replay_events(record.variant, whole_events(record), seed, record.start)


def lock_of(game: Game) -> AbstractContextManager[object]:
    """Give what must be held to read the state of a game that another thread may play."""
    return game._lock


def continue_with(game: Game, events: Sequence[int] | Log) -> None:
    """Go on with moves, and the outcomes of chance that followed each."""
    with game._lock:
        done, written = game._length, game._length + len(events)
        if written >= len(game._log):
            game._log = np.concatenate((game._log, new_log(written)))
        game._log[done:written, EVENT] = events
        if violation := game._advance(done, written):
            raise game._event_error(violation)


def view_without_log(game: Game, seat: int | None) -> View:
    """Give a view of how a game stands, which costs no more however long its past is."""
    variant = game._variant
    if seat is not None:
        whole_number("seat", seat, range(variant.players))
    with game._lock:
        return View(variant, _observed(variant, game._states, seat), _NO_LOG, seat, game._to_move)


def start_game(variant: Variant, key: int) -> Game:
    return Game(variant, stream_with_key(key))._replay(())


def _unpickle(record: Mapping[str, Any], key: int) -> Game:
    game = Game.from_record(record)
    game._chance[0].key = key
    return game
