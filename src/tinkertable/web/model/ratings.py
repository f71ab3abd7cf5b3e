"""Players' ratings, on the Elo scale, with the levels as fixed anchors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

from tinkertable.core.registry import load_game
from tinkertable.spec.variant import Variant
from tinkertable.web.errors import RequestError
from tinkertable.web.model.clock import DAY
from tinkertable.web.model.seating import Seating

PROVISIONAL_DEVIATION = 110

_ELO = 400 / math.log(10)
_START_RATING, _START_DEVIATION = 1500, 500
_DRIFT_PER_GAME, _DRIFT_PER_YEAR = 10, 100  # people improve, and they get out of practice
_ANCHOR_DEVIATION = 0.001  # The library divides by it.


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = _START_RATING
    deviation: float = _START_DEVIATION  # The true value is within two of these, 19 times in 20.

    def after_idle(self, seconds: float) -> "Rating":
        drift = _DRIFT_PER_YEAR * math.sqrt(max(seconds, 0) / (365 * DAY))
        return Rating(self.value, min(math.hypot(self.deviation, drift), _START_DEVIATION))


def _share_of_evidence(_c: float, teams: int, *_: object) -> float:
    """Among more than two teams, the pairs share one game's luck, and so each counts for less.

    The library's own choice learns ever more slowly, and so overstates the uncertainty.
    """
    return 2 / teams


# With this beta, a lead of 400 points is odds of ten to one.
_MODEL = BradleyTerryFull(beta=_ELO / math.sqrt(2), gamma=_share_of_evidence, tau=0)


def anchors(game: str) -> dict[str, Rating]:
    levels = load_game(game).level_ratings
    return {level: Rating(value, _ANCHOR_DEVIATION) for level, value in levels.items()}


def rate(ratings: Sequence[Rating], teams: Sequence[int], ranks: Sequence[int]) -> list[Rating]:
    """Give each seat's rating after a game. All three lists are by seat."""
    members = [[at for at, each in enumerate(teams) if each == team] for team in set(teams)]

    def drifted(rating: Rating) -> float:
        fixed = rating.deviation == _ANCHOR_DEVIATION
        return rating.deviation if fixed else math.hypot(rating.deviation, _DRIFT_PER_GAME)

    before = [
        [_MODEL.rating(ratings[at].value, drifted(ratings[at])) for at in seats]
        for seats in members
    ]
    after = _MODEL.rate(before, ranks=[ranks[seats[0]] for seats in members])
    share = _share_of_evidence(0, len(members))  # The library applies it to the deviation alone.
    by_seat = {
        at: Rating(ratings[at].value + share * (new.mu - ratings[at].value), new.sigma)
        for seats, team in zip(members, after, strict=True)
        for at, new in zip(seats, team, strict=True)
    }
    return [by_seat[at] for at in range(len(ratings))]


def after_puzzle(rating: Rating, difficulty: float, solved: bool) -> Rating:
    """A puzzle is a game against an anchor."""
    return rate([rating, Rating(difficulty, _ANCHOR_DEVIATION)], [0, 1], [2 - solved, 1 + solved])[
        0
    ]


def suggested_level(game: str, rating: Rating | None) -> str | None:
    """Give the level that makes the closest game, erring low while a rating is uncertain."""
    levels, value = anchors(game), rating.value - rating.deviation if rating else 0
    return min(levels, key=lambda level: abs(levels[level].value - value), default=None)


def require_ratable(variant: Variant, seating: Seating) -> None:
    """Without a clock, whoever was losing could simply never move again."""
    if seating.pace is None:
        raise RequestError("rated_needs_clock", "A rated game needs a clock.")
    levels, seats = anchors(variant.name), seating.seats
    if variant.teams < 2 or not all(seat.person or seat.bot in levels for seat in seats):
        raise RequestError(
            "rated_needs_rivals", "A rated game is between people, or people and levels."
        )
    if any(isinstance(value, list | dict) for value in variant.written_options().values()):
        raise RequestError("rated_needs_built_in", "A rated game cannot use a file of your own.")
