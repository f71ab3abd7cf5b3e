"""The network that turns features into each team's chance of winning and likely lead.

Each item goes through two layers. A team's items are pooled, half by their sum and half by their
largest, and go through a third layer with its own features. A fourth sees that beside the largest
of its rivals'. Few items differ from one position to the next, so only those are run again.
"""

import functools
import math
from pathlib import Path
from typing import Annotated

import numpy as np

from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.simd import BLOCK, add_block, eight_bytes, layer, raise_block, set_block
from tinkertable.jit.structs import FloatGrid, Floats, Grid, Structs, aligned_struct
from tinkertable.spec.features import (
    EXTRA_FEATURES,
    ITEM_FEATURES,
    MAX_ITEMS,
    PRESENT,
    TEAM_FEATURES,
    BaseFeatures,
)
from tinkertable.spec.hooks import MAX_PLAYERS

ITEM_WIDTH, TEAM_WIDTH, RIVALRY_WIDTH = 2 * BLOCK, 64, 32
SUMMED = BLOCK

# A value is a row of each team's chance and then, in usual leads, each team's lead.
LEAD = MAX_PLAYERS
VALUE_SIZE = 2 * MAX_PLAYERS

_ROWS = MAX_PLAYERS * MAX_ITEMS
_ITEM_INPUTS = ITEM_FEATURES + EXTRA_FEATURES
_TEAM_INPUTS = ITEM_WIDTH + TEAM_FEATURES + EXTRA_FEATURES


class Network:
    """The last row of each layer is its biases. Those for extra features may go unused."""

    embedding: Annotated[FloatGrid, f"({_ITEM_INPUTS + 1},{ITEM_WIDTH})f4"]
    item: Annotated[FloatGrid, f"({ITEM_WIDTH + 1},{ITEM_WIDTH})f4"]
    team: Annotated[FloatGrid, f"({_TEAM_INPUTS + 1},{TEAM_WIDTH})f4"]
    rivalry: Annotated[FloatGrid, f"({2 * TEAM_WIDTH + 1},{RIVALRY_WIDTH})f4"]
    value: Annotated[FloatGrid, f"({RIVALRY_WIDTH + 1},2)f4"]


class Activations:
    items: Annotated[FloatGrid, f"({_ROWS},{ITEM_WIDTH})f4"]
    teams: Annotated[FloatGrid, f"({MAX_PLAYERS},{2 * TEAM_WIDTH})f4"]
    inputs: Annotated[FloatGrid, f"({MAX_PLAYERS},{_TEAM_INPUTS})f4"]
    zeros: Annotated[Floats, f"{BLOCK}f4"]
    hidden: Annotated[Floats, f"{max(ITEM_WIDTH, RIVALRY_WIDTH)}f4"]
    item_features: Annotated[Floats, f"{_ITEM_INPUTS}f4"]
    seen: Annotated[Grid, f"({_ROWS},{_ITEM_INPUTS // 8})i8"]  # the features behind `items`


def network_from(layers: dict[str, np.ndarray]) -> Structs[Network]:
    networks = aligned_struct(Network)
    for name in Network.__annotations__:
        weights, given = np.asarray(networks)[name][0], layers[name]
        weights[: len(given) - 1], weights[-1] = given[:-1], given[-1]
    return networks


@functools.cache
def load_network(path: Path) -> Structs[Network]:
    with np.load(path) as layers:
        return network_from(dict(layers))


@inlined
def refresh_item(
    network: Network, features: BaseFeatures, activations: Activations, row: int
) -> None:
    item_features, count, change = features.items[row], ITEM_FEATURES + features.extra, 0
    for word in range(_ITEM_INPUTS // 8):
        now = eight_bytes(item_features, 8 * word)
        change |= now ^ int(activations.seen[row, word])
        activations.seen[row, word] = now
    if change != 0:
        for at in range(0, _ITEM_INPUTS, BLOCK):
            set_block(activations.item_features, at, item_features, at)
        layer(activations.item_features, count, network.embedding, activations.hidden, True)
        layer(activations.hidden, ITEM_WIDTH, network.item, activations.items[row], True)


@inlined
def pool_team(
    network: Network, features: BaseFeatures, activations: Activations, team: int
) -> None:
    inputs = activations.inputs[team]
    for at in range(0, ITEM_WIDTH, BLOCK):
        set_block(inputs, at, activations.zeros, 0)
    for row in range(team * MAX_ITEMS, team * MAX_ITEMS + features.item_count):
        if features.items[row, PRESENT] != 0:
            refresh_item(network, features, activations, row)
            add_block(inputs, 0, activations.items[row], 0)
            raise_block(inputs, SUMMED, activations.items[row], SUMMED)
    for at in range(0, TEAM_FEATURES + EXTRA_FEATURES, BLOCK):
        set_block(inputs, ITEM_WIDTH + at, features.teams[team], at)


@inlined
def pool_rivals(activations: Activations, team: int, teams: int) -> None:
    """Put the largest of the rivals' outputs after a team's own."""
    own = activations.teams[team]
    for at in range(0, TEAM_WIDTH, BLOCK):
        set_block(own, TEAM_WIDTH + at, activations.zeros, 0)
    for rival in range(teams):
        if rival != team:
            for at in range(0, TEAM_WIDTH, BLOCK):
                raise_block(own, TEAM_WIDTH + at, activations.teams[rival], at)


@kernel
def infer(
    network: Network, features: BaseFeatures, activations: Activations, teams: int, value: Floats
) -> None:
    # A layer at a time, for all teams, while its weights are in the nearest cache.
    for team in range(teams):
        pool_team(network, features, activations, team)
    count = ITEM_WIDTH + TEAM_FEATURES + features.extra
    for team in range(teams):
        layer(activations.inputs[team], count, network.team, activations.teams[team], True)
    highest, total = -math.inf, 0.0
    for team in range(teams):
        pool_rivals(activations, team, teams)
        layer(activations.teams[team], 2 * TEAM_WIDTH, network.rivalry, activations.hidden, True)
        layer(activations.hidden, RIVALRY_WIDTH, network.value, activations.hidden, False)
        value[team], value[LEAD + team] = activations.hidden[0], activations.hidden[1]
        highest = max(highest, value[team])
    for team in range(teams):
        value[team] = math.exp(value[team] - highest)
        total += value[team]
    for team in range(teams):
        value[team] /= total
