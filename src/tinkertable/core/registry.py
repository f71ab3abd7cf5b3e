"""The games that there are, each loaded when it is first needed."""

import functools
from collections.abc import Hashable, Mapping
from importlib import import_module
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


def game_name(name: object) -> str:
    return one_of("unknown_game", "a game", name, GAMES)


def load_game(name: object) -> "type[Variant]":
    return _load(game_name(name))


@functools.cache
def _load(name: str) -> "type[Variant]":
    kind: type[Variant] = import_module(f"tinkertable.games.{name}.variant").VARIANT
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
