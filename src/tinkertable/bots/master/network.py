"""The network that turns a sheet into each team's chance of winning and likely lead.

Each item goes through two layers. A team's items are pooled, half by their sum and half by their
largest, and go through a third layer with its facts. A fourth sees that beside the largest of its
rivals'. Few items differ from one position to the next, so only those are run again.
"""

import functools
import math
from pathlib import Path
from typing import Annotated

import numpy as np

from tinkertable.core.compiling import inlined, kernel
from tinkertable.core.hooks import MOST_PLAYERS
from tinkertable.core.layout import FloatGrid, Floats, Grid, Ints, Records, aligned_record
from tinkertable.core.sight import FACTS, MOST_ITEMS, PRESENT, TRAITS, BaseSheet
from tinkertable.core.vectors import eight_bytes, layer

ITEM_WIDTH, TEAM_WIDTH, RIVALRY_WIDTH = 32, 64, 32
SUMMED = ITEM_WIDTH // 2

# A verdict is a row of each team's chance and then, in usual leads, each team's lead.
LEAD = MOST_PLAYERS
VERDICT = 2 * MOST_PLAYERS

_ROWS = MOST_PLAYERS * MOST_ITEMS


class Network:
    """The last row of each layer is its biases."""

    traits: Annotated[FloatGrid, f"({TRAITS + 1},{ITEM_WIDTH})f4"]
    item: Annotated[FloatGrid, f"({ITEM_WIDTH + 1},{ITEM_WIDTH})f4"]
    team: Annotated[FloatGrid, f"({ITEM_WIDTH + FACTS + 1},{TEAM_WIDTH})f4"]
    rivalry: Annotated[FloatGrid, f"({2 * TEAM_WIDTH + 1},{RIVALRY_WIDTH})f4"]
    verdict: Annotated[FloatGrid, f"({RIVALRY_WIDTH + 1},2)f4"]


class Activity:
    items: Annotated[FloatGrid, f"({_ROWS},{ITEM_WIDTH})f4"]
    teams: Annotated[FloatGrid, f"({MOST_PLAYERS},{TEAM_WIDTH})f4"]
    inputs: Annotated[Floats, f"{2 * TEAM_WIDTH}f4"]
    hidden: Annotated[Floats, f"{max(ITEM_WIDTH, RIVALRY_WIDTH)}f4"]
    traits: Annotated[Floats, f"{TRAITS}f4"]
    seen: Annotated[Grid, f"({_ROWS},{TRAITS // 8})i8"]  # the traits that `items` came from


def network_from(layers: dict[str, np.ndarray]) -> Records[Network]:
    networks = aligned_record(Network)
    for name in Network.__annotations__:
        np.asarray(networks)[name] = layers[name]
    return networks


@functools.cache
def load_network(path: Path) -> Records[Network]:
    with np.load(path) as layers:
        return network_from(dict(layers))


@inlined
def refresh_item(network: Network, traits: Ints, activity: Activity, row: int) -> None:
    change = 0
    for word in range(TRAITS // 8):
        now = eight_bytes(traits, 8 * word)
        change |= now ^ int(activity.seen[row, word])
        activity.seen[row, word] = now
    if change != 0:
        for at in range(TRAITS):
            activity.traits[at] = traits[at]
        layer(activity.traits, network.traits, activity.hidden)
        layer(activity.hidden, network.item, activity.items[row])


@inlined
def larger(one: float, other: float) -> float:
    return one if one > other else other  # This, unlike max, is one vector instruction.


@kernel
def run_team(network: Network, sheet: BaseSheet, activity: Activity, team: int) -> None:
    inputs = activity.inputs
    for at in range(ITEM_WIDTH):
        inputs[at] = 0
    for row in range(team * MOST_ITEMS, team * MOST_ITEMS + sheet.places):
        if sheet.items[row, PRESENT] != 0:
            refresh_item(network, sheet.items[row], activity, row)
            pool(activity.items[row], inputs)
    facts = sheet.facts[team]
    for at in range(FACTS):
        inputs[ITEM_WIDTH + at] = facts[at]
    layer(inputs, network.team, activity.teams[team])


@inlined
def pool(item: Floats, pooled: Floats) -> None:
    for at in range(SUMMED):
        pooled[at] += item[at]
    for at in range(SUMMED, ITEM_WIDTH):
        pooled[at] = larger(pooled[at], item[at])


@kernel
def infer(
    network: Network, sheet: BaseSheet, activity: Activity, teams: int, verdict: Floats
) -> None:
    for team in range(teams):
        run_team(network, sheet, activity, team)
    inputs, highest = activity.inputs, -math.inf
    for team in range(teams):
        own = activity.teams[team]
        for at in range(TEAM_WIDTH):
            inputs[at], inputs[TEAM_WIDTH + at] = own[at], 0
        for rival in range(teams):
            if rival != team:
                other = activity.teams[rival]
                for at in range(TEAM_WIDTH):
                    inputs[TEAM_WIDTH + at] = larger(inputs[TEAM_WIDTH + at], other[at])
        layer(inputs, network.rivalry, activity.hidden)
        odds, lead = network.verdict[RIVALRY_WIDTH, 0], network.verdict[RIVALRY_WIDTH, 1]
        for at in range(RIVALRY_WIDTH):
            odds += activity.hidden[at] * network.verdict[at, 0]
            lead += activity.hidden[at] * network.verdict[at, 1]
        verdict[team], verdict[LEAD + team] = odds, lead
        highest = max(highest, odds)
    total = 0.0
    for team in range(teams):
        verdict[team] = math.exp(verdict[team] - highest)
        total += verdict[team]
    for team in range(teams):
        verdict[team] /= total
