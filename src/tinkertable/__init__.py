"""Play, study and tinker with the board games Ingenious and Gizmos."""

from importlib import import_module
from typing import TYPE_CHECKING

from tinkertable import _moved  # noqa: F401 (importing it lets old pickles load)
from tinkertable.base.version import __version__ as __version__

if TYPE_CHECKING:
    from tinkertable.arena.results import ArenaResult
    from tinkertable.arena.run import run_arena
    from tinkertable.base.errors import (
        CardSetError,
        IllegalMoveError,
        NotationError,
        OptionError,
        RecordError,
        TinkertableError,
    )
    from tinkertable.bots.builtin import Bot, new_bot
    from tinkertable.coach.hints import Hint, hints
    from tinkertable.coach.review import Review, review
    from tinkertable.core.game import Game, View, new_game
    from tinkertable.core.history import Event
    from tinkertable.core.moves import Move
    from tinkertable.runs.batch import Batch, simulate

__all__ = [
    "ArenaResult",
    "Batch",
    "Bot",
    "CardSetError",
    "Event",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "OptionError",
    "RecordError",
    "Review",
    "TinkertableError",
    "View",
    "hints",
    "new_bot",
    "new_game",
    "review",
    "run_arena",
    "simulate",
]

# Names load on first use, so that `tinkertable --help` does not wait for Numba.
_HOMES = {
    "ArenaResult": "arena.results",
    "Batch": "runs.batch",
    "Bot": "bots.builtin",
    "Event": "core.history",
    "Game": "core.game",
    "Hint": "coach.hints",
    "Move": "core.moves",
    "Review": "coach.review",
    "View": "core.game",
    "hints": "coach.hints",
    "new_bot": "bots.builtin",
    "new_game": "core.game",
    "run_arena": "arena.run",
    "review": "coach.review",
    "simulate": "runs.batch",
} | {name: "base.errors" for name in __all__ if name.endswith("Error")}

if not TYPE_CHECKING:  # Type checkers would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
