"""Rates simulated players of known strength: `python -m benchmarks.ratings`.

Strengths are spread from below `beginner` to above `master`, and results follow the Elo model.
"""

import math
import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tinkertable.core.registry import GAMES
from tinkertable.web.model.ratings import Rating, anchors, rate, suggested_level

# How many sit at a table, and the share of games that are against the suggested level.
SCENARIOS = {"bots": (2, 1.0), "club": (2, 0.3), "four": (4, 0.3)}

_ELO = 400 / math.log(10)
_BEYOND_LEVELS = 100
_NEIGHBOURS = 150  # People mostly play others within about so many points.


class Found(NamedTuple):
    covered: float  # the share of players whose strength is within two deviations
    error: float  # the root of its mean square
    deviation: float


def simulate(game: str, scenario: str, players: int, counts: Sequence[int]) -> dict[int, Found]:
    """Say how well everyone is rated after each count of games."""
    (size, with_bots), levels, chance = SCENARIOS[scenario], anchors(game), random.Random(1)
    values = [each.value for each in levels.values()]
    span = min(values) - _BEYOND_LEVELS, max(values) + _BEYOND_LEVELS
    truths, ratings = [chance.uniform(*span) for _ in range(players)], [Rating()] * players

    def play(people: list[int], bots: list[Rating]) -> None:
        strengths = [truths[at] for at in people] + [bot.value for bot in bots]
        # With this noise, any two beat each other as often as their Elo difference says.
        shown = [each - _ELO * math.log(chance.expovariate(1)) for each in strengths]
        ranks = [1 + sum(other > each for other in shown) for each in shown]
        after = rate([ratings[at] for at in people] + bots, range(size), ranks)
        for at, rating in zip(people, after, strict=False):
            ratings[at] = rating

    found = {}
    for count in range(1, max(counts) + 1):
        if chance.random() < with_bots:
            for at in range(players):
                play([at], [levels[str(suggested_level(game, ratings[at]))]] * (size - 1))
        else:
            order = sorted(
                range(players), key=lambda at: chance.gauss(ratings[at].value, _NEIGHBOURS)
            )
            for first in range(0, players - size + 1, size):
                play(order[first : first + size], [])
        if count in counts:
            errors = [
                (each.value - truth, each.deviation)
                for each, truth in zip(ratings, truths, strict=True)
            ]
            found[count] = Found(
                fmean(abs(error) <= 2 * deviation for error, deviation in errors),
                math.sqrt(fmean(error**2 for error, _ in errors)),
                fmean(deviation for _, deviation in errors),
            )
    return found


def main() -> None:
    for game in GAMES:
        for scenario in SCENARIOS:
            for count, found in simulate(game, scenario, 1000, (5, 20, 100)).items():
                print(
                    f"{game}, {scenario}, {count} games: {found.covered:.1%} within two "
                    f"deviations; error {found.error:.0f}, deviation {found.deviation:.0f}"
                )


if __name__ == "__main__":
    main()
