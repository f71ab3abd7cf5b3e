"""The SQL for what games leave behind: ratings, results, and tallies against each opponent."""

from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Column, Connection, select, update

from tinkertable.web.model.ratings import PROVISIONAL_DEVIATION, Rating
from tinkertable.web.storage.players import names_of
from tinkertable.web.storage.schema import players, ratings, results, tallies

_MAX_LADDER, _MAX_TALLIES = 200, 200


@dataclass(frozen=True, slots=True)
class Standing:
    rating: float
    deviation: float
    provisional: bool
    games: int


@dataclass(frozen=True, slots=True)
class GameResult:
    table_id: str
    game: str
    finished: float
    rank: int
    rating: float | None  # These three are those after a rated game.
    deviation: float | None
    change: float | None
    cost: float | None  # the chance of winning that an average turn gave away


@dataclass(frozen=True, slots=True)
class Tally:
    bot: str | None
    player: str | None  # With neither, it is against guests, or someone who has been deleted.
    name: str
    wins: int
    draws: int
    losses: int


def standing(connection: Connection, player: str, game: str, now: float) -> Standing | None:
    row = connection.execute(select(ratings).filter_by(player=player, game=game)).first()
    return None if row is None else _standing(row, now)


def _standing(row: Any, now: float) -> Standing:
    rating = Rating(row.rating, row.deviation).after_idle(now - row.changed)
    provisional = rating.deviation > PROVISIONAL_DEVIATION
    return Standing(rating.value, rating.deviation, provisional, row.games)


def ladder(connection: Connection, game: str, now: float) -> list[tuple[str, str, Standing]]:
    """List each id and name, the best first, and provisional ratings after all others."""
    query = select(ratings, players.c.name).join_from(ratings, players)
    query = query.where(ratings.c.game == game, players.c.on_ladder)
    found = [(row.player, row.name, _standing(row, now)) for row in connection.execute(query)]
    return sorted(found, key=lambda each: (each[2].provisional, -each[2].rating))[:_MAX_LADDER]


def find_result(connection: Connection, player: str, table_id: str) -> GameResult | None:
    found = _results(connection, _select_results(player).filter_by(table_id=table_id))
    return found[0] if found else None


def latest_results(
    connection: Connection, player: str, game: str, having: Column[Any], count: int
) -> list[GameResult]:
    """List the latest results in which a column is set, the oldest first."""
    query = _select_results(player).where(results.c.game == game, having.is_not(None))
    return _results(connection, query.order_by(results.c.finished.desc()).limit(count))[::-1]


def all_results(connection: Connection, player: str) -> list[GameResult]:
    return _results(connection, _select_results(player).order_by(results.c.finished))


def _select_results(player: str) -> Any:
    return select(*(results.c[each.name] for each in fields(GameResult))).where(
        results.c.player == player
    )


def _results(connection: Connection, query: Any) -> list[GameResult]:
    return [GameResult(*row) for row in connection.execute(query)]


def note_costs(connection: Connection, table_id: str, costs: dict[str, float]) -> None:
    for player, cost in sorted(costs.items()):
        row = update(results).filter_by(player=player, table_id=table_id)
        connection.execute(row, {"cost": cost})


def tallies_of(connection: Connection, player: str, game: str) -> list[Tally]:
    """List the opponents that were met most often first."""
    games = tallies.c.wins + tallies.c.draws + tallies.c.losses
    query = select(tallies).filter_by(player=player, game=game).order_by(games.desc())
    rows = connection.execute(query.limit(_MAX_TALLIES)).all()
    names = names_of(connection, [row.opponent for row in rows if not row.bot])
    return [
        Tally(
            row.opponent if row.bot else None,
            row.opponent if row.opponent in names else None,
            names.get(row.opponent, ""),
            *(row.wins, row.draws, row.losses),
        )
        for row in rows
    ]
