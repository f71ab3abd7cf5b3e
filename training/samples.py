"""What a network learns from, and how it is copied out of a search's workspace."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tinkertable.bots.master.network import LEAD, VALUE_SIZE
from tinkertable.jit.decorators import kernel
from tinkertable.spec.features import (
    ITEM_FEATURES,
    MAX_ITEMS,
    TEAM_FEATURES,
    TEAM_TERMS,
    TERMS,
    BaseFeatures,
)

CHOICES = 24  # moves in a lesson, at most
UNUSED = -1.0  # the share of a choice that a lesson lacks


class Samples(NamedTuple):
    """Positions and their values. In a *lesson* the first team is to move, and has choices."""

    items: NDArray[np.int8]  # samples x teams x items x features
    team_features: NDArray[np.int8]  # samples x teams x features
    values: NDArray[np.float32]
    terms: NDArray[np.int8]  # samples x choices x the items and then the team x terms
    shares: NDArray[np.float32]  # samples x choices: the policy to learn

    def at(self, rows: NDArray[np.intp] | slice) -> "Samples":
        return Samples._make(each[rows] for each in self)


def new_samples(rows: int, teams: int, items: int, extra: int, choices: int = 0) -> Samples:
    return Samples(
        np.zeros((rows, teams, items, ITEM_FEATURES + extra), np.int8),
        np.zeros((rows, teams, TEAM_FEATURES + extra), np.int8),
        np.zeros((rows, VALUE_SIZE), np.float32),
        np.zeros((rows, choices, items + 1, TERMS), np.int8),
        np.zeros((rows, choices), np.float32),
    )


@kernel
def copy_features(features: BaseFeatures, samples: Samples, row: int, first_team: int) -> None:
    teams = samples.items.shape[1]
    for turn in range(teams):
        team = (first_team + turn) % teams
        for at in range(samples.team_features.shape[2]):
            samples.team_features[row, turn, at] = features.teams[team, at]
        for place in range(samples.items.shape[2]):
            for at in range(samples.items.shape[3]):
                samples.items[row, turn, place, at] = features.items[team * MAX_ITEMS + place, at]


@kernel
def copy_values(value: NDArray[np.float32], samples: Samples, row: int, first_team: int) -> None:
    teams = samples.items.shape[1]
    for turn in range(teams):
        team = (first_team + turn) % teams
        samples.values[row, turn], samples.values[row, LEAD + turn] = (
            value[team],
            value[LEAD + team],
        )


@kernel
def copy_terms(features: BaseFeatures, samples: Samples, row: int, choice: int) -> None:
    items = samples.items.shape[2]
    for place in range(items + 1):
        first = place * TERMS if place < items else TEAM_TERMS
        for at in range(TERMS):
            samples.terms[row, choice, place, at] = features.terms[first + at]
