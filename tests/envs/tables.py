"""The variants that the environments' tests run over, and ways to play them."""

from importlib import import_module

import numpy as np
import pytest

from tests.games.parts import WITH_ENCODING
from tinkertable.core.registry import load_game

COUNTS = [(name, players) for name in WITH_ENCODING for players in load_game(name).player_counts]


def _variants():
    """Every player count, each option alone at the least and most, and all options together."""
    for name in WITH_ENCODING:
        kind = load_game(name)
        more = import_module(f"tests.games.{name}.scenes").MORE_VALUES
        values = {each.name: more.get(each.name, each.values[1:]) for each in kind.options}
        changes = {
            f"{option}{at}": {option: value}
            for option, some in values.items()
            for at, value in enumerate(some)
        }
        changes["all"] = {option: some[0] for option, some in values.items()}
        for players in kind.player_counts:
            yield pytest.param(name, players, {}, id=f"{name}-{players}")
        for players in (kind.player_counts[0], kind.player_counts[-1]):
            for label, options in changes.items():
                fitting = {
                    each: options[each] for each in options if each != "teams" or players == 4
                }
                if fitting:
                    yield pytest.param(name, players, fitting, id=f"{name}-{players}-{label}")


every_variant = pytest.mark.parametrize(("name", "players", "options"), list(_variants()))
every_count = pytest.mark.parametrize(("name", "players"), COUNTS)
every_game = pytest.mark.parametrize("name", WITH_ENCODING)


def any_legal(mask, rng):
    return int(rng.choice(np.flatnonzero(mask)))


def an_illegal(mask):
    return int(np.flatnonzero(mask == 0)[0])


def expected_rewards(game):
    """Work the rewards out from the ranks, as the manual says."""
    if game.players == 1:
        return [game.scores[0]]
    rivals = 2 if game.options.get("teams") else game.players - 1
    return [sum(np.sign(other - own) for other in game.ranks) / rivals for own in game.ranks]
