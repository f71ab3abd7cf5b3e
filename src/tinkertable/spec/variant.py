"""A variant is one game, for so many players, under one choice of options.

Each game has one subclass. It is all that the rest of the package knows of that game.
"""

import functools
import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from tinkertable.base.errors import IllegalMoveError, NotationError, OptionError, quoted
from tinkertable.base.text import plain
from tinkertable.jit.decorators import Bindings, F, Hooks, bind, skip_type_checks
from tinkertable.jit.structs import new_structs
from tinkertable.spec import hooks, referee
from tinkertable.spec.display import Display
from tinkertable.spec.encoding import Encoding
from tinkertable.spec.features import NetworkSpec
from tinkertable.spec.fields import PositionFormat
from tinkertable.spec.hooks import MAX_PLAYERS, BaseRules, BaseState
from tinkertable.spec.options import Option
from tinkertable.spec.past import Secrets
from tinkertable.spec.statistics import Statistics
from tinkertable.spec.workshop import Workshop

MAX_MOVE_LENGTH = 200


class BotTuning(NamedTuple):
    """What the bots are told of a variant, beside its rules."""

    horizon: int  # how many turns `search` first looks ahead
    typical_lead: int = 10  # in points, of a clear winner
    beginner_noise: float = 0.3  # in typical leads, by which a beginner misjudges a move


class Puzzles(NamedTuple):
    file: Path  # that `training.puzzles` writes
    options: Sequence[Mapping[str, Any]]  # of the games that they are mined from
    themes: Mapping[str, str]  # by the code of a reason for the answer


class Variant(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    options: ClassVar[Sequence[Option]] = ()
    state_struct: ClassVar[type[BaseState]]
    rules_struct: ClassVar[type[BaseRules]] = BaseRules
    hooks: ClassVar[Bindings]
    notation_help: ClassVar[Sequence[tuple[str, str]]]  # examples of moves, and what they mean
    display: ClassVar[Display[Any, Any]]
    box_options: ClassVar[Mapping[str, object]] = {}  # what a real table is likeliest to play by
    # What `benchmarks.anchors` measures. Without them, only games between people can be rated.
    level_ratings: ClassVar[Mapping[str, int]] = {}
    puzzles: ClassVar[Puzzles | None] = None  # They need `level_ratings` and a text for positions.
    # The codes of errors that a later move of a corrected game would meet in anyone's turn.
    lasting_errors: ClassVar[Collection[str]] = ()
    has_secrets: ClassVar[bool]  # It follows from the hooks: whether views differ from the state.

    def __init_subclass__(cls) -> None:
        if missing := [hook.__name__ for hook in hooks.REQUIRED if hook not in cls.hooks]:
            raise TypeError(f"{cls.__name__} lacks the hooks {missing}.")
        cls.has_secrets = hooks.observe in cls.hooks

    def __init__(self, players: int, values: Mapping[str, Hashable]) -> None:
        self.players = players
        self.values = values
        self.rules = new_structs(self.rules_struct)
        rules = self.rules[0]
        rules.players = rules.teams = players
        np.asarray(rules.team)[:] = range(MAX_PLAYERS)
        self.fill_rules(rules)
        self.teams = int(rules.teams)
        self.advance = self._for_every_move(referee.advance)
        self.play = self._for_every_move(referee.play)
        self.move_objects: dict[int, Any] = {}  # by event: a move is made once, and never changes
        self.legal_moves = self._for_every_move(referee.legal_moves)
        self.results = self.entry(referee.results)
        self.make_view = self.entry(referee.make_view)

    def written_options(self) -> dict[str, Any]:
        return {option.name: option.write(self.values[option.name]) for option in self.options}

    def entry(self, function: F, *extra: tuple[Callable[..., Any], Callable[..., Any]]) -> F:
        """Bind a generic kernel to this game, and to any `extra` pairs of hook and kernel."""
        bound: F = _bind_once(type(self), function, extra)
        return bound

    def _for_every_move(self, function: F) -> F:
        keep = functools.partial(setattr, self, function.__name__)
        return skip_type_checks(self.entry(function), keep)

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

    @classmethod
    def unsupported(cls, what: str) -> OptionError:
        """Say that this game lacks the optional part that something needs."""
        return OptionError("unsupported", "{game} has no {what} yet.", game=cls.title, what=what)

    # What every game supplies.

    @abstractmethod
    def fill_rules(self, rules: Any) -> None:
        """Write the options into the struct that kernels read. Each seat starts as its own team."""

    @abstractmethod
    def parse(self, text: str) -> int | None:
        """Read an event, if it is one, from folded text. Kernels trust its range."""

    @abstractmethod
    def write(self, event: int) -> str:
        """Write an event, HIDDEN included, in its one form."""

    @abstractmethod
    def illegal_move_error(self, violation: int, state: Any, event: int) -> IllegalMoveError:
        """Say which rule an event breaks."""

    # What a game with secrets adds.

    secrets: Secrets | None = None

    def shown(self, event: int, public_info: int) -> tuple[str, ...]:
        """Name the pieces that an event showed to everyone."""
        return ()

    # What any game may add.

    @property
    def needs_format_2(self) -> bool:
        """Whether a release that reads only format 1 would play its records by other rules."""
        return False

    def nearest_move(self, text: str) -> str | None:
        """Guess what was meant by text that is no move."""
        return None

    def components(self) -> object:
        """Describe what never changes during a game, such as its cards, for `as_json`."""
        return {}

    def bot_tuning(self) -> BotTuning:
        return BotTuning(horizon=2 * self.players)

    def network_spec(self) -> NetworkSpec | None:
        """Say how a network sees this game. Without one, the levels use the hook `evaluate`."""
        return None

    def position_format(self) -> PositionFormat:
        raise self.unsupported("text for positions")

    def open_outcomes(self, state: Any) -> Sequence[int]:
        """List what chance can now bring for all to see, so that a person can say which it did."""
        raise self.unsupported("way to enter a real game")

    def statistics(self) -> Statistics:
        raise self.unsupported("statistics for the lab")

    @classmethod
    def workshop(cls) -> Workshop:
        raise cls.unsupported("workshop for cards")

    def encoding(self) -> Encoding:
        raise self.unsupported("encoding for the learning environments")


@functools.cache
def _bind_once(kind: type[Variant], function: Callable[..., Any], extra: Hooks) -> Any:
    names = " ".join(kernel.__name__ for _, kernel in extra)
    label = f"{kind.name}_{hashlib.sha256(names.encode()).hexdigest()[:8]}"
    return bind(function, {**kind.hooks, **dict(extra)}, label)
