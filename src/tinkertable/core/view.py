"""What one seat knows of a game. It holds no secret and no generator."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from tinkertable.base.errors import IllegalMoveError, OptionError
from tinkertable.base.json import as_json
from tinkertable.base.text import printable
from tinkertable.core.history import Event, Log, read_log
from tinkertable.core.moves import Move, list_legal
from tinkertable.core.snapshot import Snapshot
from tinkertable.jit.random import new_stream
from tinkertable.jit.structs import Structs
from tinkertable.spec.hooks import BaseState
from tinkertable.spec.referee import EVENT, HIDDEN
from tinkertable.spec.variant import Description, Variant

if TYPE_CHECKING:
    from tinkertable.core.game import Game

MAX_NAME_SHOWN = 16


class View(Snapshot):
    """A snapshot from `Game.view`. Later moves do not change it."""

    __slots__ = ("_log", "_replayed", "_seat")

    def __init__(
        self,
        variant: Variant,
        states: Structs[BaseState],
        log: Log,
        seat: int | None,
        to_move: int | None,
        replayed: "Callable[[Variant, Log, int | None], Game]",
    ) -> None:
        self._variant = variant
        self._states = states
        self._log = log
        self._seat = seat
        self._to_move = to_move
        self._replayed = replayed

    @property
    def seat(self) -> int | None:
        """Whose view this is, or None for a spectator's."""
        return self._seat

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, as this seat saw it."""
        return read_log(self._variant, self._log)

    def legal_moves(self) -> Sequence[Move]:
        """List this seat's moves: none, unless it is to move."""
        own_move = self._seat is not None and self._seat == self._to_move
        return list_legal(self._variant, self._states, own_move)

    def preview(self, move: Move | str) -> Description:
        """Say what one of this seat's moves would do."""
        return self._variant.preview(self, move)

    def sample(self, seed: int | None = None) -> "Game":
        """Guess at what this seat cannot see: give a game that would look just like this."""
        log = self._log
        if HIDDEN in log[:, EVENT]:
            log = log.copy()
            self._variant.resample_hidden(log, new_stream(seed, "sample"))
        return self._replayed(self._variant, log[:, EVENT], seed)

    def to_json(self) -> dict[str, Any]:
        """Give everything that the seat knows, ready for JSON."""
        scores, ranks = self._results()
        return {
            "game": self.name,
            "players": self.players,
            "options": self.options,
            "seat": self._seat,
            "to_move": self._to_move,
            "over": self.is_over,
            "scores": scores,
            "ranks": ranks if self.is_over else None,
            "components": as_json(self._variant.components()),
            "position": as_json(self._variant.position(self)),
            "events": as_json(self.events),
        }

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """Draw the view, with the players' names if they are given."""
        return self._variant.svg(self, seat_names(self.players, names))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._seat, self.events))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.sample(seed=0), self._seat)

    def __repr__(self) -> str:
        whose = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<View for {whose} of {self._summary()}>"

    def __str__(self) -> str:
        return self._variant.render_text(self, seat_names(self.players)).plain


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


def _unpickle(game: "Game", seat: int | None) -> View:
    return game.view(seat)
