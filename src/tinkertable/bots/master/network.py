"""The network that turns features into each team's chance of winning and likely lead.

Each item goes through two layers. A team's items are pooled, some blocks by their sum and others by
their largest, and go through a third layer with its own features. A fourth sees that beside the
largest of its rivals'. Few items differ from one position to the next, so only those are run again.

A policy sees each of the mover's items beside the rivals' in that place, and the fourth layer.
"""

import functools
import math
from pathlib import Path
from typing import Annotated

import numpy as np

from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.layers import HIGHEST, ONE, OUTPUTS, packed, run_layer
from tinkertable.jit.structs import Floats, Grid, Ints, Structs, aligned_struct
from tinkertable.jit.vectors import BLOCK, eight_bytes, larger, load, smaller, store, widened
from tinkertable.spec.features import (
    EXTRA_FEATURES,
    ITEM_FEATURES,
    MAX_ITEMS,
    PRESENT,
    TEAM_FEATURES,
    TEAM_TERMS,
    TERMS,
    BaseFeatures,
)
from tinkertable.spec.hooks import MAX_PLAYERS

SHARED_LAYERS = ("embedding", "item", "team", "rivalry")
POLICY_LAYERS = ("choice", "item_policy", "team_policy")
LAST_LAYERS = ("value", "item_policy", "team_policy")
_EMBEDDING, _ITEM, _TEAM, _RIVALRY, _CHOICE, _ITEM_POLICY, _TEAM_POLICY = range(7)

MAX_WEIGHTS = 1 << 17
MAX_ITEM_WIDTH, MAX_WIDTH = 64, 128  # of the layers for items, and of the others

# A value is a row of each team's chance and then, in usual leads, each team's lead.
LEAD = MAX_PLAYERS
VALUE_SIZE = 2 * MAX_PLAYERS

_ROWS = MAX_PLAYERS * MAX_ITEMS
_ITEM_INPUTS = ITEM_FEATURES + EXTRA_FEATURES
_VALUE_ONE = 1 << 20
_IN, _HIDDEN, _OUT = range(3)


class Network:
    weights: Annotated[Ints, f"{MAX_WEIGHTS}i2"]
    layouts: Annotated[Grid, "(7,5)i8"]
    # The value's layer is apart: only the differences of log odds count, so each may be large.
    value: Annotated[Grid, f"(2,{MAX_WIDTH + 1})i8"]  # by output, with the bias last
    extra: Annotated[int, "i8"]  # as in the features
    has_policy: Annotated[bool, "?"]


class Activations:
    items: Annotated[Grid, f"({_ROWS},{MAX_ITEM_WIDTH})i2"]
    teams: Annotated[Grid, f"({MAX_PLAYERS},{2 * MAX_WIDTH})i2"]
    rivalries: Annotated[Grid, f"({MAX_PLAYERS},{MAX_WIDTH})i2"]
    pooled: Annotated[Grid, f"({MAX_PLAYERS},{MAX_WIDTH})i2"]  # and then the team's features
    scratch: Annotated[Grid, f"(3,{2 * MAX_WIDTH})i2"]
    seen: Annotated[Grid, f"({_ROWS},{_ITEM_INPUTS // 8})i8"]  # the features behind `items`


def network_from(layers: dict[str, np.ndarray]) -> Structs[Network]:
    """Each layer has a row of weights for each input, and then one of biases."""
    networks, start = aligned_struct(Network), 0
    network = networks[0]
    network.extra = len(layers["embedding"]) - 1 - ITEM_FEATURES
    network.has_policy = "choice" in layers
    for at, name in enumerate(SHARED_LAYERS + POLICY_LAYERS * int(network.has_policy)):
        layout, weights = packed(layers[name], start, name in LAST_LAYERS)
        np.asarray(network.layouts)[at] = layout
        np.asarray(network.weights)[start : start + len(weights)] = weights
        start += len(weights)
    value, given = np.asarray(network.value), layers["value"].T.astype(float) * _VALUE_ONE
    value[:, : given.shape[1] - 1], value[:, -1] = given[:, :-1], given[:, -1] * ONE
    return networks


@functools.cache
def load_network(path: Path) -> Structs[Network]:
    with np.load(path) as layers:
        return network_from(dict(layers))


@inlined
def run(network: Network, layer: int, inputs: Ints, outputs: Ints) -> None:
    run_layer(network.weights, network.layouts[layer], inputs, outputs)


@inlined
def refresh_item(
    network: Network, features: BaseFeatures, activations: Activations, row: int
) -> None:
    item_features, inputs, change = features.items[row], activations.scratch[_IN], 0
    for word in range(_ITEM_INPUTS // 8):
        now = eight_bytes(item_features, 8 * word)
        change |= now ^ int(activations.seen[row, word])
        activations.seen[row, word] = now
    if change != 0:
        for at in range(0, _ITEM_INPUTS, BLOCK):
            store(inputs, at, widened(item_features, at) * ONE)
        run(network, _EMBEDDING, inputs, activations.scratch[_HIDDEN])
        run(network, _ITEM, activations.scratch[_HIDDEN], activations.items[row])


@inlined
def pool_team(
    network: Network, features: BaseFeatures, activations: Activations, team: int
) -> None:
    pooled, width = activations.pooled[team], network.layouts[_ITEM, OUTPUTS]
    rows = range(team * MAX_ITEMS, team * MAX_ITEMS + features.item_count)
    for row in rows:
        if features.items[row, PRESENT] != 0:
            refresh_item(network, features, activations, row)
    for at in range(0, width, 2 * BLOCK):  # A block too many is overwritten by the features.
        sums = most = load(pooled, 0) & 0
        for row in rows:
            if features.items[row, PRESENT] != 0:
                block = load(activations.items[row], at)
                sums = smaller(sums, block * -1 + HIGHEST) + block
                most = larger(most, load(activations.items[row], at + BLOCK))
        store(pooled, at, sums)
        store(pooled, at + BLOCK, most)
    for at in range(0, TEAM_FEATURES + EXTRA_FEATURES, BLOCK):
        store(pooled, width + at, widened(features.teams[team], at) * ONE)


@inlined
def pool_rivals(activations: Activations, team: int, teams: int, width: int) -> None:
    """Put the largest of the rivals' outputs after a team's own."""
    own = activations.teams[team]
    for at in range(0, width, BLOCK):
        most = load(own, at) & 0
        for rival in range(teams):
            if rival != team:
                most = larger(most, load(activations.teams[rival], at))
        store(own, width + at, most)


@kernel
def infer(
    network: Network, features: BaseFeatures, activations: Activations, teams: int, value: Floats
) -> None:
    # A layer at a time, for all teams, while its weights are in the nearest cache.
    for team in range(teams):
        pool_team(network, features, activations, team)
    for team in range(teams):
        run(network, _TEAM, activations.pooled[team], activations.teams[team])
    highest, total = -math.inf, 0.0
    for team in range(teams):
        pool_rivals(activations, team, teams, network.layouts[_TEAM, OUTPUTS])
        run(network, _RIVALRY, activations.teams[team], activations.rivalries[team])
        odds, lead = network.value[0, MAX_WIDTH], network.value[1, MAX_WIDTH]
        for at in range(network.layouts[_RIVALRY, OUTPUTS]):
            odds += network.value[0, at] * int(activations.rivalries[team, at])
            lead += network.value[1, at] * int(activations.rivalries[team, at])
        value[team], value[LEAD + team] = odds / (ONE * _VALUE_ONE), lead / (ONE * _VALUE_ONE)
        highest = max(highest, value[team])
    for team in range(teams):
        value[team] = math.exp(value[team] - highest)
        total += value[team]
    for team in range(teams):
        value[team] /= total


@kernel
def infer_policy(
    network: Network, features: BaseFeatures, activations: Activations, teams: int, team: int
) -> None:
    """Write a team's policy in the position that `infer` has just had, in FINE_ONEs."""
    inputs, hidden, outputs = (
        activations.scratch[_IN],
        activations.scratch[_HIDDEN],
        activations.scratch[_OUT],
    )
    width, rivalry = network.layouts[_ITEM, OUTPUTS], activations.rivalries[team]
    run(network, _TEAM_POLICY, rivalry, outputs)
    store(features.policy, TEAM_TERMS, load(outputs, 0))
    for at in range(0, network.layouts[_RIVALRY, OUTPUTS], BLOCK):
        store(inputs, 2 * width + at, load(rivalry, at))
    for place in range(features.item_count):
        if features.items[team * MAX_ITEMS + place, PRESENT] == 0:
            continue
        for at in range(0, width, BLOCK):
            own = load(activations.items[team * MAX_ITEMS + place], at)
            most = own & 0
            for row in range(place, teams * MAX_ITEMS, MAX_ITEMS):
                if row // MAX_ITEMS != team and features.items[row, PRESENT] != 0:
                    most = larger(most, load(activations.items[row], at))
            store(inputs, at, own)
            store(inputs, width + at, most)
        run(network, _CHOICE, inputs, hidden)
        run(network, _ITEM_POLICY, hidden, outputs)
        store(features.policy, place * TERMS, load(outputs, 0))
