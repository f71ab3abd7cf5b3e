"""The SQL for what games leave behind: ratings, results, and tallies against each opponent."""

import logging
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Column, Connection, Table, delete, insert, select, update

from tinkertable.web.model.finished import FinishedGame, Participant
from tinkertable.web.model.ratings import PROVISIONAL_DEVIATION, Rating, anchors, rate
from tinkertable.web.storage.players import names_of
from tinkertable.web.storage.schema import finished_games, players, ratings, results, tallies

log = logging.getLogger("tinkertable.web")

_FINISHED = TypeAdapter(FinishedGame)
_MAX_WAITING, _MAX_LADDER, _MAX_TALLIES = 200, 200, 200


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


def waiting_games(connection: Connection) -> list[int]:
    query = select(finished_games.c.id).order_by(finished_games.c.id).limit(_MAX_WAITING)
    return list(connection.scalars(query))


def count_game(connection: Connection, number: int) -> None:
    """Add a finished game to its players' histories. Only whoever deletes its row does so."""
    waiting = finished_games.c.id == number
    written = connection.scalar(select(finished_games.c.game).where(waiting))
    if not connection.execute(delete(finished_games).where(waiting)).rowcount:
        return
    try:
        game = _FINISHED.validate_json(written or "")
    except ValidationError:
        log.error("A finished game is damaged in the database, and is not counted.")
        return
    seated = [seat.player for seat in game.seats if seat.player]
    # The locks make two processes take turns at a player's rating, and their order bars deadlock.
    existing = select(players.c.id).where(players.c.id.in_(seated)).order_by(players.c.id)
    known = set(connection.scalars(existing.with_for_update(key_share=True)))
    before = [_rating_of(connection, game, seat) for seat in game.seats] if game.rated else []
    teams, ranks = zip(*((seat.team, seat.rank) for seat in game.seats), strict=True)
    after = rate(before, teams, ranks) if game.rated else []
    for at, seat in enumerate(game.seats):
        player = seat.player
        # Someone who holds several seats has played against themselves.
        if player not in known or player is None or seated.count(player) > 1:
            continue
        if find_result(connection, player, game.table):
            continue
        row = {"player": player, "table_id": game.table, "game": game.game, "rank": seat.rank}
        if game.rated:
            new = {"rating": after[at].value, "deviation": after[at].deviation}
            row |= new | {"change": after[at].value - before[at].value}
            key = {"player": player, "game": game.game}
            _add_to(connection, ratings, key, {"games": 1}, new | {"changed": game.finished})
        connection.execute(insert(results), row | {"finished": game.finished})
        for rival in (each for each in game.seats if each.team != seat.team):
            _tally(connection, game.game, seat, rival)


def _rating_of(connection: Connection, game: FinishedGame, seat: Participant) -> Rating:
    if seat.bot:
        return anchors(game.game)[seat.bot]
    found = standing(connection, seat.player or "", game.game, game.finished)
    return Rating(found.rating, found.deviation) if found else Rating()


def _tally(connection: Connection, game: str, own: Participant, rival: Participant) -> None:
    against = {"bot": rival.bot is not None, "opponent": rival.bot or rival.player or ""}
    lead = rival.rank - own.rank
    counts = {"wins": int(lead > 0), "draws": int(lead == 0), "losses": int(lead < 0)}
    _add_to(connection, tallies, {"player": own.player, "game": game} | against, counts, {})


def _add_to(
    connection: Connection,
    table: Table,
    key: dict[str, Any],
    counts: dict[str, int],
    values: dict[str, Any],
) -> None:
    """Raise a row's counts and set its values, or make it. The caller has locked its player."""
    sums = {name: table.c[name] + count for name, count in counts.items()}
    if not connection.execute(update(table).filter_by(**key).values(sums | values)).rowcount:
        connection.execute(insert(table), key | counts | values)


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
    return select(*results.columns[1:]).where(results.c.player == player)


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
