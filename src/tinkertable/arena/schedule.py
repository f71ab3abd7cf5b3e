"""Who sits where in each numbered game.

A *deal* is one run of luck, played once for each rotation of one line-up of bots. A *round* has a
deal for every line-up. A game's place depends on its number alone, and not on how many are played.
"""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

Lineup = tuple[int, ...]  # a bot for each team


@dataclass(frozen=True)
class Schedule:
    bots: int
    players: int
    teams: int  # Seats that are this many apart play together.

    @property
    def games_per_deal(self) -> int:
        if self.teams == 1:
            return self.bots
        return self.bots if self.teams % self.bots == 0 else self.teams

    @property
    def games_per_round(self) -> int:
        return self.games_per_deal * len(_lineups(self.bots, self.teams))

    def deal(self, game: int) -> int:
        return game // self.games_per_deal

    def seats(self, game: int) -> tuple[int, ...]:
        """Give the bot in each seat, for a game counted from 0."""
        deal, turn = divmod(game, self.games_per_deal)
        lineups = _lineups(self.bots, self.teams)
        past_rounds, at = divmod(deal, len(lineups))
        lineup = lineups[at]
        if self.bots >= self.teams > 2:  # It can matter whom a bot follows, so that varies too.
            orders = list(itertools.permutations(lineup[1:]))
            lineup = (lineup[0], *orders[past_rounds % len(orders)])
        return tuple(
            lineup[(seat % self.teams + turn) % len(lineup)] for seat in range(self.players)
        )


@functools.cache
def _lineups(bots: int, teams: int) -> Sequence[Lineup]:
    if teams == 1:  # Each plays the deal alone.
        return [tuple(range(bots))]
    if bots >= teams:
        return list(itertools.combinations(range(bots), teams))
    # Too few bots: they fill the table in turn, and each in turn has a team more than the rest.
    firsts = range(bots if teams % bots else 1)
    return [tuple((first + team) % bots for team in range(teams)) for first in firsts]
