"""Lets pickles of earlier releases load: they name each class by the module that it was in."""

import sys
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType

_MOVED = {
    "arena.journal": "arena.results_file",
    "arena.journal:Journal": "arena.results_file:ResultsFile",
    "arena.scoreboard": "arena.standings",
    "arena.scoreboard:Placing": "arena.standings:BotStats",
    "bots.catalogue": "bots.builtin",
    "bots.hints": "coach.hints",
    "bots.reviewing": "coach.review",
    "core.errors": "base.errors",
    "core.extras": "base.extras",
    "core.reasons": "spec.display",
    "core.view": "core.game",
    "core.view:_unpickle": "core.game:Game.view",
    "games.gizmos.position": "games.gizmos.display.position",
    "games.gizmos.preview": "games.gizmos.display.preview",
    "games.ingenious.position": "games.ingenious.display.position",
    "games.ingenious.preview": "games.ingenious.display.preview",
}


class _Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        moved = name.startswith("tinkertable.") and name.partition(".")[2] in _MOVED
        return ModuleSpec(name, self) if moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.partition(".")[2]
        vars(module)["__getattr__"] = lambda name: resolve_name(
            "tinkertable." + _MOVED.get(f"{old}:{name}", f"{_MOVED[old]}:{name}")
        )


sys.meta_path.append(_Finder())
