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

from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.simd import BLOCK, add_block, eight_bytes, layer, raise_block, set_block
from tinkertable.jit.structs import FloatGrid, Floats, Grid, Ints, Records, aligned_record
from tinkertable.spec.features import FACTS, MOST_ITEMS, PRESENT, TRAITS, BaseSheet
from tinkertable.spec.hooks import MOST_PLAYERS

ITEM_WIDTH, TEAM_WIDTH, RIVALRY_WIDTH = 2 * BLOCK, 64, 32
SUMMED = BLOCK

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
    teams: Annotated[FloatGrid, f"({MOST_PLAYERS},{2 * TEAM_WIDTH})f4"]
    inputs: Annotated[FloatGrid, f"({MOST_PLAYERS},{ITEM_WIDTH + FACTS})f4"]
    zeros: Annotated[Floats, f"{BLOCK}f4"]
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
        for at in range(0, TRAITS, BLOCK):
            set_block(activity.traits, at, traits, at)
        layer(activity.traits, network.traits, activity.hidden, True)
        layer(activity.hidden, network.item, activity.items[row], True)


@inlined
def pool_team(network: Network, sheet: BaseSheet, activity: Activity, team: int) -> None:
    inputs = activity.inputs[team]
    for at in range(0, ITEM_WIDTH, BLOCK):
        set_block(inputs, at, activity.zeros, 0)
    for row in range(team * MOST_ITEMS, team * MOST_ITEMS + sheet.places):
        if sheet.items[row, PRESENT] != 0:
            refresh_item(network, sheet.items[row], activity, row)
            add_block(inputs, 0, activity.items[row], 0)
            raise_block(inputs, SUMMED, activity.items[row], SUMMED)
    for at in range(0, FACTS, BLOCK):
        set_block(inputs, ITEM_WIDTH + at, sheet.facts[team], at)


@inlined
def face_rivals(activity: Activity, team: int, teams: int) -> None:
    """Put the largest of the rivals' outputs after a team's own."""
    own = activity.teams[team]
    for at in range(0, TEAM_WIDTH, BLOCK):
        set_block(own, TEAM_WIDTH + at, activity.zeros, 0)
    for rival in range(teams):
        if rival != team:
            for at in range(0, TEAM_WIDTH, BLOCK):
                raise_block(own, TEAM_WIDTH + at, activity.teams[rival], at)


@kernel
def infer(
    network: Network, sheet: BaseSheet, activity: Activity, teams: int, verdict: Floats
) -> None:
    # A layer at a time, for all teams, while its weights are in the nearest cache.
    for team in range(teams):
        pool_team(network, sheet, activity, team)
    for team in range(teams):
        layer(activity.inputs[team], network.team, activity.teams[team], True)
    highest, total = -math.inf, 0.0
    for team in range(teams):
        face_rivals(activity, team, teams)
        layer(activity.teams[team], network.rivalry, activity.hidden, True)
        layer(activity.hidden, network.verdict, activity.hidden, False)
        verdict[team], verdict[LEAD + team] = activity.hidden[0], activity.hidden[1]
        highest = max(highest, verdict[team])
    for team in range(teams):
        verdict[team] = math.exp(verdict[team] - highest)
        total += verdict[team]
    for team in range(teams):
        verdict[team] /= total
