"""A test of "is A stronger than B?" that may be looked at after every round.

It bets on A's share of each round's points. Bets against a claim that is true are fair at best, so
the chance that they ever multiply their stake by 1/p is at most p (Ville's inequality). That needs
no model of the game, and holds for any number of rounds.
"""

import math
from typing import Literal

import numpy as np

Decision = Literal["stronger", "weaker", "even"]

DEFAULT_ERROR_RATE = 0.05
DEFAULT_MARGIN = 0.02

# The stake is split among bets that risk these shares of it. Small ones suit small edges.
_BET_SIZES = np.array([0.02, 0.04, 0.08, 0.15, 0.3, 0.5, 0.7, 0.9])


class SequentialTest:
    def __init__(self, error_rate: float, margin: float) -> None:
        self.error_rate, self.margin = error_rate, margin
        # The claims to refute: A's share is at most a half, at least a half, at most a half less
        # the margin, and at least a half plus the margin.
        self._claims = np.array([[0.5], [0.5], [0.5 - margin], [0.5 + margin]])
        worst_loss = np.array([[0.5], [-0.5], [0.5 - margin], [margin - 0.5]])
        self._bets = _BET_SIZES / worst_loss
        self._log_wealth = np.full(self._bets.shape, -math.log(len(_BET_SIZES)))
        self._within_margin = np.zeros(2, bool)
        self.verdict: Decision | None = None

    def add(self, share: float) -> None:
        """Take one round, of which A won this share. The first verdict stands."""
        if self.verdict:
            return
        self._log_wealth += np.log1p(self._bets * (share - self._claims))
        wealth = np.exp(np.minimum(self._log_wealth, 100)).sum(axis=1)
        # Either of two verdicts would be wrong of equal bots, so each gets half of the errors.
        refuted = wealth >= 2 / self.error_rate
        self._within_margin |= refuted[2:]
        if refuted[0] or refuted[1]:
            self.verdict = "stronger" if refuted[0] else "weaker"
        elif self._within_margin.all():
            self.verdict = "even"
