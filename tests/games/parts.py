"""The games that have each optional part, for the tests that need one."""

from tinkertable.core.registry import GAMES, load_game
from tinkertable.spec.variant import Variant


def _overriding(method):
    default = getattr(Variant, method)
    return [name for name in GAMES if getattr(load_game(name), method) is not default]


WITH_BOARD = [name for name in GAMES if load_game(name).display.board]
WITH_PUZZLES = [name for name in GAMES if load_game(name).puzzles]
WITH_POSITIONS = _overriding("position_format")
WITH_NETWORK = _overriding("network_spec")
WITH_STATISTICS = _overriding("statistics")
WITH_ENCODING = _overriding("encoding")

assert {"ingenious", "gizmos"} <= set(WITH_BOARD).intersection(
    WITH_POSITIONS, WITH_NETWORK, WITH_STATISTICS, WITH_ENCODING, WITH_PUZZLES
)
