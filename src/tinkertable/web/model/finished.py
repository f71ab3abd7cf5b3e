"""What a finished game adds to its players' histories. It is stored as JSON until it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import Any

from tinkertable.core.partial import AnyGame
from tinkertable.core.replay import game_after
from tinkertable.core.results import teams_of
from tinkertable.web.model.seating import Seating
from tinkertable.web.model.table import Table

Verdict = Mapping[str, Any]  # as in a review's JSON

_MAX_MISTAKES = 5  # of one player in one game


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


def _player_of(seating: Seating, verdict: Verdict) -> str | None:
    """A stand-in's moves are nobody's."""
    seat = seating.seats[verdict["seat"]]
    by_stand_in = sum(moves < verdict["number"] for moves in seat.stand_in_changes) % 2
    return None if by_stand_in else seat.player


def turn_costs(seating: Seating, verdicts: Sequence[Verdict]) -> dict[str, float]:
    """Give, from a review, what each player's average turn cost."""
    costs: dict[str, list[float]] = {}
    for _, run in groupby(verdicts, lambda verdict: verdict["seat"]):
        turn = list(run)
        if player := _player_of(seating, turn[0]):
            costs.setdefault(player, []).append(sum(each["cost"] for each in turn))
    return {player: fmean(turns) for player, turns in costs.items()}


def verdicts_by_player(seating: Seating, verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    players = {seat.player for seat in seating.seats if seat.player}
    return {at: [each for each in verdicts if _player_of(seating, each) == at] for at in players}


def mistakes_in(game: AnyGame, verdicts: Sequence[Verdict]) -> list[tuple[str, str]]:
    """Give the position and the move of the worst mistakes that make a puzzle, the worst first."""
    found = []
    for each in sorted(verdicts, key=lambda verdict: -verdict["cost"]):
        is_whole = "basis" not in each and "moves" not in each["played"]
        if each["grade"] in ("mistake", "blunder") and is_whole and game.players > 1:
            found.append((each["number"] - 1, each["seat"], each["played"]["move"]))
    return [
        (game_after(game, made).view(seat).to_text(), move)
        for made, seat, move in found[:_MAX_MISTAKES]
    ]
