"""A variant is one game, for so many players, under one choice of options.

Each game has one subclass. It is all that the rest of the package knows of that game.
"""

import functools
import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from tinkertable.base.errors import IllegalMoveError, NotationError, quoted
from tinkertable.base.text import plain
from tinkertable.core.registry import find_variant
from tinkertable.jit.decorators import Bindings, F, Hooks, bind, skip_type_checks
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import Structs
from tinkertable.spec import referee
from tinkertable.spec.hooks import BaseRules, BaseState
from tinkertable.spec.options import Option

if TYPE_CHECKING:
    from rich.text import Text

    from tinkertable.core.history import Log
    from tinkertable.core.moves import Move
    from tinkertable.core.view import View
    from tinkertable.spec.display import Reason
    from tinkertable.spec.encoding import Encoding
    from tinkertable.spec.statistics import Statistics

MAX_MOVE_LENGTH = 200
_MAX_LABEL = 48


class Description(Protocol):
    """A game's own dataclass, such as a position or a preview."""

    __dataclass_fields__: ClassVar[dict[str, Any]]


class Variant(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    options: ClassVar[Sequence[Option]]
    state_struct: ClassVar[type[BaseState]]
    hooks: ClassVar[Bindings]
    has_secrets: ClassVar[bool]  # whether people at one screen must look away
    notation_help: ClassVar[Sequence[tuple[str, str]]]  # examples of moves, and what they mean

    def __init__(self, players: int, values: Mapping[str, Hashable]) -> None:
        self.players = players
        self.values = values
        self.rules = self.build_rules()
        self.advance = self._for_every_move(referee.advance)
        self.legal_moves = self._for_every_move(referee.legal_moves)
        self.results = self.entry(referee.results)
        self.make_view = self.entry(referee.make_view)

    def __reduce__(self) -> tuple[object, ...]:
        return find_variant, (self.name, self.players, self.written_options())

    def written_options(self) -> dict[str, Any]:
        return {option.name: option.write(self.values[option.name]) for option in self.options}

    def entry(self, function: F, *extra: tuple[Callable[..., Any], Callable[..., Any]]) -> F:
        """Bind a generic kernel to this game, and to any `extra` pairs of hook and kernel."""
        bound: F = _bind_once(type(self), function, extra)
        return bound

    def _for_every_move(self, function: F) -> F:
        return skip_type_checks(
            self.entry(function), functools.partial(setattr, self, function.__name__)
        )

    def read(self, text: object) -> int:
        """Read an event leniently."""
        folded = plain(text) if isinstance(text, str) and len(text) <= MAX_MOVE_LENGTH else ""
        if (event := self.parse(folded)) is not None:
            return event
        raise NotationError(
            "not_a_move",
            '{text} is not a move. A move looks like "{example}".',
            text=quoted(text),
            example=self.notation_help[0][0],
            suggestion=self.nearest_move(folded),
        )

    def error_for(self, violation: int, state: Any, event: int) -> IllegalMoveError:
        if violation == referee.GAME_OVER:
            return IllegalMoveError("game_over", "The game is over.")
        return self.illegal_move_error(violation, state, event)

    def resample_hidden(self, log: "Log", streams: Structs[Stream]) -> None:
        """Replace the hidden events of a view's log with ones that fit all the others."""
        raise NotImplementedError("A game with secret events must say how to guess them.")

    def shown(self, event: int, public_info: int) -> tuple[str, ...]:
        """Name the pieces that an event showed to everyone."""
        return ()

    def alike(self, view: "View", move: "Move", other: "Move") -> bool:
        """Say whether two moves are so much one idea that a hint should give only the better."""
        return False

    @abstractmethod
    def build_rules(self) -> Structs[BaseRules]:
        """Turn the players and options into the record that kernels read."""

    @abstractmethod
    def parse(self, text: str) -> int | None:
        """Read an event, if it is one, from folded text. Kernels trust its range."""

    @abstractmethod
    def nearest_move(self, text: str) -> str | None:
        """Guess what was meant by text that is no move."""

    @abstractmethod
    def write(self, event: int) -> str:
        """Write an event, HIDDEN included, in its one form."""

    @abstractmethod
    def illegal_move_error(self, violation: int, state: Any, event: int) -> IllegalMoveError:
        """Say which rule an event breaks."""

    @abstractmethod
    def components(self) -> Mapping[str, object]:
        """Describe what never changes during a game, such as its cards, for `as_json`."""

    @abstractmethod
    def position(self, view: "View") -> Description: ...

    @abstractmethod
    def preview(self, view: "View", move: "Move | str") -> Description:
        """Say what a move would do; `str` of the answer says it in a line."""

    @abstractmethod
    def choices(self, view: "View") -> Description:
        """Give a table all that the seat to move may do, and what each choice would bring."""

    @abstractmethod
    def effects(self, view: "View", move: "Move | str") -> Description:
        """Say what everyone will see a move do, from the view of the seat that is to make it."""

    @abstractmethod
    def reasons(self, view: "View", move: "Move") -> "Iterable[Reason]":
        """Say what speaks for a move, the weightiest first. There is always something."""

    @abstractmethod
    def statistics(self) -> "Statistics":
        """Say what the lab can measure in this game."""

    @abstractmethod
    def network_spec(self) -> "NetworkSpec":
        """Say how a network sees this game."""

    @abstractmethod
    def encoding(self) -> "Encoding":
        """Number the actions and lay out the observations, for the learning environments."""

    @abstractmethod
    def svg(self, view: "View", names: Sequence[str]) -> str: ...

    @abstractmethod
    def render_text(
        self, view: "View", names: Sequence[str], whole: bool = False, marked: "Move | None" = None
    ) -> "Text":
        """Draw for a terminal in 100 columns and 31 rows, or `whole` in as many as it takes.

        `marked` is a legal move to point out, between » and «.
        """

    @abstractmethod
    def prompt(self, view: "View") -> str:
        """Say in a line what the player to move has to decide."""


@functools.cache
def _bind_once(
    kind: type[Variant],
    function: Callable[..., Any],
    extra: Hooks,
) -> Any:
    label = "_".join([kind.name, *(kernel.__name__ for _, kernel in extra)])
    if len(label) > _MAX_LABEL:  # It is part of a file's name.
        label = f"{kind.name}_{hashlib.sha256(label.encode()).hexdigest()[:16]}"
    return bind(function, {**kind.hooks, **dict(extra)}, label)
