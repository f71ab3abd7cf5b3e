"""Card sets with a known flaw or with none, and quick reports on them."""

from tests.games.gizmos.scenes import card, inventors
from tinkertable.core.registry import find_variant
from tinkertable.games.gizmos.cards.files import open_named
from tinkertable.games.gizmos.cards.model import COLOUR_NAMES
from tinkertable.lab.report import make_report
from tinkertable.lab.study import new_config, run_study

FREE = dict.fromkeys(COLOUR_NAMES, "")
UNBUILDABLE = FREE | {"red": "21"}


def standard_with(**changes):
    rows = open_named("standard").rows
    assert changes.keys() <= {row["id"] for row in rows}
    return [row | changes.get(row["id"], {}) for row in rows]


def identical_cards():
    """The cards of a level are alike, and so are the inventors."""
    kinds = {1: ("RB", 14), 2: ("RRBBGY", 14), 3: ("RRRBBBGGGYYY", 8)}
    gizmos = [
        card(f"c{level}-{number}", level, cost, bonus=str(2 * level - 2))
        for level, (cost, count) in kinds.items()
        for number in range(count)
    ]
    return gizmos + inventors(when_built="choose 2")


def config(game="gizmos", players=2, bot="greedy", seed=1, **options):
    return new_config(find_variant(game, players, options), bot, seed)


def study(games, *arguments, **options):
    return run_study(config(*arguments, **options), games)


def report(games, *arguments, **options):
    return make_report(study(games, *arguments, **options))
