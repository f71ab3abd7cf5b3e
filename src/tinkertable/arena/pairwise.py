"""What the games say of each pair of bots.

Two teams that different bots play in one game make a *comparison*, worth a point to the one that
ranks higher, or half to each. So half of the points is par for any number of players.
"""

import itertools
from collections.abc import Iterator, Sequence

from tinkertable.arena.outcomes import Outcome

# What one deal gave: for each bot and rival, the points that the bot took.
Points = tuple[tuple[tuple[int, int], float], ...]


def points_of(deal: Sequence[Outcome], teams: int) -> Points:
    points: dict[tuple[int, int], float] = {}
    for bot, rival, lead in _comparisons(deal, teams):
        share = 0.5 if lead == 0 else float(lead > 0)
        points[bot, rival] = points.get((bot, rival), 0) + share
        points[rival, bot] = points.get((rival, bot), 0) + 1 - share
    return tuple(sorted(points.items()))


def wins_of(deal: Sequence[Outcome], teams: int) -> Iterator[tuple[int, float]]:
    """Give each first place's bot, and its share: those who rank first together split the win."""
    if teams == 1:
        best = max(map(_solo_key, deal))
        firsts = [[each.bots[0] for each in deal if _solo_key(each) == best and not each.forfeit]]
    else:
        firsts = [[each.bots[at] for at in range(teams) if each.ranks[at] == 1] for each in deal]
    return ((bot, 1 / len(winners)) for winners in firsts for bot in winners)


def _comparisons(deal: Sequence[Outcome], teams: int) -> Iterator[tuple[int, int, int]]:
    """Give each comparison's bot and rival, and a number whose sign says which is ahead."""
    if teams == 1:  # Solo games are set against each other.
        for own, other in itertools.combinations(deal, 2):
            lead = (_solo_key(own) > _solo_key(other)) - (_solo_key(own) < _solo_key(other))
            yield own.bots[0], other.bots[0], lead
        return
    for game in deal:
        for team, rival in itertools.combinations(range(teams), 2):
            lead = game.ranks[rival] - game.ranks[team]
            # A forfeit says nothing of the others, whose game was not finished.
            if game.bots[team] != game.bots[rival] and (lead or not game.forfeit):
                yield game.bots[team], game.bots[rival], lead


def _solo_key(game: Outcome) -> tuple[int, int]:
    return (0, 0) if game.forfeit else (1, game.scores[0])
