"""Counts games in the order of their numbers, so that timing never changes a result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tinkertable.arena import ratings
from tinkertable.arena.outcomes import Outcome
from tinkertable.arena.pairwise import Points, points_of, wins_of
from tinkertable.arena.schedule import Schedule
from tinkertable.arena.sequential import SequentialTest


@dataclass(frozen=True)
class BotStats:
    """How one bot did. Lows and highs are the ends of 95% intervals."""

    name: str
    games: int
    score: float  # its share of the points in comparisons with other bots
    score_low: float
    score_high: float
    wins: float  # first places, for each team that it played
    mean_points: float | None  # by the game's own scoring, in games that were finished
    rating: float  # Elo: about a mean of 0, or on the levels' scale
    rating_low: float
    rating_high: float
    forfeits: int


@dataclass
class _Sums:
    games: int = 0
    teams: int = 0
    finished: int = 0  # teams
    points: int = 0
    wins: float = 0
    forfeits: int = 0


class Standings:
    def __init__(self, schedule: Schedule, games: int, test: SequentialTest | None) -> None:
        self.schedule, self.games, self.test = schedule, games, test
        self.counted: list[Outcome] = []
        self._pending: dict[int, Outcome] = {}
        self._sums = [_Sums() for _ in range(schedule.bots)]
        self._deals: Counter[Points] = Counter()
        self._round = [0.0, 0.0]  # the first two bots' points

    @property
    def is_done(self) -> bool:
        return len(self.counted) >= self.games or bool(self.test and self.test.verdict)

    def add(self, outcome: Outcome) -> None:
        self._pending[outcome.number] = outcome
        while not self.is_done and (due := self._pending.pop(len(self.counted) + 1, None)):
            self._count(due)

    def bot_stats(
        self,
        names: Sequence[str],
        resamples: int = ratings.RESAMPLES,
        anchors: Mapping[int, float] | None = None,
    ) -> list[BotStats]:
        teams, deals = self.schedule.teams, self._deals.copy()
        wins = [sums.wins for sums in self._sums]
        if begun := len(self.counted) % self.schedule.games_per_deal:
            deals[points_of(self.counted[-begun:], teams)] += 1
            for bot, share in wins_of(self.counted[-begun:], teams):
                wins[bot] += share
        scores, elo = ratings.estimate(deals, len(names), resamples, anchors)
        return [
            BotStats(
                name=name,
                games=sums.games,
                score=round(float(scores.values[bot]), 9),
                score_low=round(float(scores.lows[bot]), 9),
                score_high=round(float(scores.highs[bot]), 9),
                wins=round(wins[bot] / max(sums.teams, 1), 9),
                mean_points=round(sums.points / sums.finished, 2) if sums.finished else None,
                rating=round(float(elo.values[bot]), 1) + 0,
                rating_low=round(float(elo.lows[bot]), 1),
                rating_high=round(float(elo.highs[bot]), 1),
                forfeits=sums.forfeits,
            )
            for bot, (name, sums) in enumerate(zip(names, self._sums, strict=True))
        ]

    def _count(self, game: Outcome) -> None:
        self.counted.append(game)
        for bot in set(game.bots):
            self._sums[bot].games += 1
        for bot, score in zip(game.bots[: self.schedule.teams], game.scores, strict=False):
            self._sums[bot].teams += 1
            if not game.forfeit:
                self._sums[bot].finished += 1
                self._sums[bot].points += score
        if game.forfeit:
            self._sums[game.bots[game.forfeit.seat]].forfeits += 1
        if len(self.counted) % self.schedule.games_per_deal == 0:
            self._count_deal(self.counted[-self.schedule.games_per_deal :])

    def _count_deal(self, deal: Sequence[Outcome]) -> None:
        points = points_of(deal, self.schedule.teams)
        self._deals[points] += 1
        for bot, share in wins_of(deal, self.schedule.teams):
            self._sums[bot].wins += share
        if self.test:
            for (bot, _), won in points:
                self._round[bot] += won
            if len(self.counted) % self.schedule.games_per_round == 0:
                self.test.add(self._round[0] / sum(self._round))
                self._round = [0.0, 0.0]
