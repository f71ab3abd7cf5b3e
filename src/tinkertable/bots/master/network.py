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
from tinkertable.jit.structs import FloatGrid, Floats, Grid, Ints, Structs, aligned_struct
from tinkertable.spec.features import ITEM_FEATURES, MAX_ITEMS, PRESENT, TEAM_FEATURES, BaseFeatures
from tinkertable.spec.hooks import MAX_PLAYERS

ITEM_WIDTH, TEAM_WIDTH, RIVALRY_WIDTH = 2 * BLOCK, 64, 32
SUMMED = BLOCK

# A value is a row of each team's chance and then, in usual leads, each team's lead.
LEAD = MAX_PLAYERS
VALUE_SIZE = 2 * MAX_PLAYERS

_ROWS = MAX_PLAYERS * MAX_ITEMS


class Network:
    """The last row of each layer is its biases."""

    embedding: Annotated[FloatGrid, f"({ITEM_FEATURES + 1},{ITEM_WIDTH})f4"]
    item: Annotated[FloatGrid, f"({ITEM_WIDTH + 1},{ITEM_WIDTH})f4"]
    team: Annotated[FloatGrid, f"({ITEM_WIDTH + TEAM_FEATURES + 1},{TEAM_WIDTH})f4"]
    rivalry: Annotated[FloatGrid, f"({2 * TEAM_WIDTH + 1},{RIVALRY_WIDTH})f4"]
    value: Annotated[FloatGrid, f"({RIVALRY_WIDTH + 1},2)f4"]


class Activations:
    items: Annotated[FloatGrid, f"({_ROWS},{ITEM_WIDTH})f4"]
    teams: Annotated[FloatGrid, f"({MAX_PLAYERS},{2 * TEAM_WIDTH})f4"]
    inputs: Annotated[FloatGrid, f"({MAX_PLAYERS},{ITEM_WIDTH + TEAM_FEATURES})f4"]
    zeros: Annotated[Floats, f"{BLOCK}f4"]
    hidden: Annotated[Floats, f"{max(ITEM_WIDTH, RIVALRY_WIDTH)}f4"]
    item_features: Annotated[Floats, f"{ITEM_FEATURES}f4"]
    seen: Annotated[
        Grid, f"({_ROWS},{ITEM_FEATURES // 8})i8"
    ]  # the features that `items` came from


def network_from(layers: dict[str, np.ndarray]) -> Structs[Network]:
    networks = aligned_struct(Network)
    for name in Network.__annotations__:
        np.asarray(networks)[name] = layers[name]
    return networks


@functools.cache
def load_network(path: Path) -> Structs[Network]:
    with np.load(path) as layers:
        return network_from(dict(layers))


@inlined
def refresh_item(network: Network, item_features: Ints, activations: Activations, row: int) -> None:
    change = 0
    for word in range(ITEM_FEATURES // 8):
        now = eight_bytes(item_features, 8 * word)
        change |= now ^ int(activations.seen[row, word])
        activations.seen[row, word] = now
    if change != 0:
        for at in range(0, ITEM_FEATURES, BLOCK):
            set_block(activations.item_features, at, item_features, at)
        layer(activations.item_features, network.embedding, activations.hidden, True)
        layer(activations.hidden, network.item, activations.items[row], True)


@inlined
def pool_team(
    network: Network, features: BaseFeatures, activations: Activations, team: int
) -> None:
    inputs = activations.inputs[team]
    for at in range(0, ITEM_WIDTH, BLOCK):
        set_block(inputs, at, activations.zeros, 0)
    for row in range(team * MAX_ITEMS, team * MAX_ITEMS + features.item_count):
        if features.items[row, PRESENT] != 0:
            refresh_item(network, features.items[row], activations, row)
            add_block(inputs, 0, activations.items[row], 0)
            raise_block(inputs, SUMMED, activations.items[row], SUMMED)
    for at in range(0, TEAM_FEATURES, BLOCK):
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
    for team in range(teams):
        layer(activations.inputs[team], network.team, activations.teams[team], True)
    highest, total = -math.inf, 0.0
    for team in range(teams):
        pool_rivals(activations, team, teams)
        layer(activations.teams[team], network.rivalry, activations.hidden, True)
        layer(activations.hidden, network.value, activations.hidden, False)
        value[team], value[LEAD + team] = activations.hidden[0], activations.hidden[1]
        highest = max(highest, value[team])
    for team in range(teams):
        value[team] = math.exp(value[team] - highest)
        total += value[team]
    for team in range(teams):
        value[team] /= total
