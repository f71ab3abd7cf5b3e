"""The games that there are, each loaded when it is first needed."""

import copyreg
import functools
import os
from collections.abc import Hashable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tinkertable.base.validation import one_of, whole_number
from tinkertable.spec.options import read_options

if TYPE_CHECKING:
    from tinkertable.spec.variant import Variant

# Each name is a folder of `tinkertable.games`, whose module `variant` defines `VARIANT`.
GAMES = {
    "ingenious": "Lay hex tiles to build lines of colour. Your weakest colour is your score.",
    "gizmos": "Build machines whose production chains feed each other.",
}
_FOLDERS = {name: Path(__file__).parents[1] / "games" / name for name in GAMES}

# For this project's developers: a game's folder that has not moved into the package yet.
if _chosen := os.environ.get("TINKERTABLE_DEV_GAME"):
    _folder = Path(_chosen).resolve()
    GAMES[_folder.name], _FOLDERS[_folder.name] = "A game in development.", _folder
    import_module("tinkertable.games").__path__.append(str(_folder.parent))


def game_name(name: object) -> str:
    return one_of("unknown_game", "a game", name, GAMES)


def game_folder(name: object) -> Path:
    return _FOLDERS[game_name(name)]


def load_game(name: object) -> "type[Variant]":
    return _load(game_name(name))


@functools.cache
def _load(name: str) -> "type[Variant]":
    kind: type[Variant] = import_module(f"tinkertable.games.{name}.variant").VARIANT
    if kind.name != name:  # Its records would name a game that cannot be found.
        raise TypeError(f'The game in the folder "{name}" must have that name, not "{kind.name}".')
    copyreg.pickle(kind, lambda it: (find_variant, (name, it.players, it.written_options())))
    return kind


def find_variant(name: object, players: object, options: Mapping[str, object]) -> "Variant":
    kind = load_game(name)
    seats = whole_number("players", players, kind.player_counts)
    values = tuple(read_options(kind.options, options).items()) if options else _defaults(kind)
    return _build(kind, seats, values)


@functools.cache
def _defaults(kind: "type[Variant]") -> tuple[tuple[str, Hashable], ...]:
    return tuple(read_options(kind.options, {}).items())


@functools.lru_cache(maxsize=64)
def _build(
    kind: "type[Variant]", players: int, values: tuple[tuple[str, Hashable], ...]
) -> "Variant":
    return kind(players, dict(values))
