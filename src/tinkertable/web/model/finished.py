"""What a finished game adds to its players' histories. It is stored as JSON until it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import Any

from tinkertable.core.results import teams_of
from tinkertable.web.model.seating import Seating
from tinkertable.web.model.table import Table


@dataclass(frozen=True, slots=True)
class Participant:
    player: str | None
    bot: str | None  # only in a seat that no person ever took
    team: int
    rank: int


@dataclass(frozen=True, slots=True)
class FinishedGame:
    table: str
    game: str
    finished: float
    rated: bool
    seats: tuple[Participant, ...]


def finished_game(old: Table, new: Table) -> FinishedGame | None:
    """Describe a game that has just ended, or an ended one whose seats have other players now."""
    summary, seats = new.summary, new.seating.seats
    if summary.ranks is None or new.seating.played_on or new.logged.variant.teams < 2:
        return None
    counted = [seat.player if old.summary.over else None for seat in old.seating.seats]
    if counted == [seat.player for seat in seats] or not new.everyone_has_moved:
        return None
    participants = tuple(
        Participant(seat.player, None if seat.token else seat.bot, team, rank)
        for seat, team, rank in zip(seats, teams_of(new.logged.game), summary.ranks, strict=True)
    )
    rated = new.seating.rated and not old.summary.over
    return FinishedGame(summary.id, summary.game, summary.changed, rated, participants)


def turn_costs(seating: Seating, verdicts: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    """Give, from a review, what each player's average turn cost. A stand-in's are left out."""
    costs: dict[str, list[float]] = {}
    for at, run in groupby(verdicts, lambda verdict: verdict["seat"]):
        seat, turn = seating.seats[at], list(run)
        by_stand_in = sum(moves < turn[0]["number"] for moves in seat.stand_in_changes) % 2
        if seat.player and not by_stand_in:
            costs.setdefault(seat.player, []).append(sum(each["cost"] for each in turn))
    return {player: fmean(turns) for player, turns in costs.items()}
