"""Adds finished games to their players' ratings, results and tallies."""

import logging
from collections.abc import Iterable
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Row, Table, delete, insert, select, update

from tinkertable.web.model.finished import FinishedGame, Participant
from tinkertable.web.model.json import encode
from tinkertable.web.model.ratings import Rating, anchors, rate
from tinkertable.web.storage.histories import standing
from tinkertable.web.storage.schema import finished_games, players, ratings, results, tallies

log = logging.getLogger("tinkertable.web")

Tallied = tuple[bool, str, str]  # whether against a bot, against whom, and the column to count in

_FINISHED = TypeAdapter(FinishedGame)
_MAX_WAITING = 200
_OUTCOMES = ("wins", "draws", "losses")


def waiting_games(connection: Connection) -> list[int]:
    query = select(finished_games.c.id).order_by(finished_games.c.id).limit(_MAX_WAITING)
    return list(connection.scalars(query))


def count_game(connection: Connection, number: int) -> None:
    """Count a finished game, in place of any earlier count. Only whoever deletes its row does."""
    waiting = finished_games.c.id == number
    written = connection.scalar(select(finished_games.c.game).where(waiting))
    if not connection.execute(delete(finished_games).where(waiting)).rowcount:
        return
    try:
        game = _FINISHED.validate_json(written or "")
    except ValidationError:
        log.error("A finished game is damaged in the database, and is not counted.")
        return
    seated, of_table = (
        [seat.player for seat in game.seats],
        select(results).filter_by(table_id=game.table),
    )
    known = lock_players(
        connection, [*seated, *(row.player for row in connection.execute(of_table))]
    )
    earlier = {row.player: _uncount(connection, row) for row in connection.execute(of_table).all()}
    # Someone who holds several seats has played against themselves.
    counted = [player in known and seated.count(player) == 1 for player in seated]
    rated = _rate(connection, game, counted) if game.rated else {}
    for seat in (seat for seat, counts in zip(game.seats, counted, strict=True) if counts):
        tallied = [_against(seat, rival) for rival in game.seats if rival.team != seat.team]
        _tally(connection, seat.player, game.game, tallied, 1)
        row = earlier.get(seat.player, {}) | rated.get(seat.player, {})
        row |= {"player": seat.player, "table_id": game.table, "game": game.game, "rank": seat.rank}
        row |= {"finished": game.finished, "tallied": encode(tallied).decode()}
        connection.execute(insert(results), row)


def merge_histories(connection: Connection, old: str, new: str) -> None:
    """Give one player's results to another, with their rating in any game where that has none."""
    lock_players(connection, [old, new])
    shared = select(results.c.table_id).filter_by(player=new)
    of_old = select(results).filter_by(player=old)
    for row in connection.execute(of_old.where(results.c.table_id.in_(shared))).all():
        _uncount(connection, row)
    rated = list(connection.scalars(select(ratings.c.game).filter_by(player=new)))
    unrated = dict.fromkeys(("rating", "deviation", "change"))
    connection.execute(
        update(results).where(results.c.player == old, results.c.game.in_(rated)).values(unrated)
    )
    connection.execute(update(results).filter_by(player=old).values(player=new))
    connection.execute(
        update(ratings)
        .where(ratings.c.player == old, ratings.c.game.not_in(rated))
        .values(player=new)
    )
    for row in connection.execute(select(tallies).filter_by(player=old)).all():
        key = {"player": new, "game": row.game, "bot": row.bot, "opponent": row.opponent}
        add_to(connection, tallies, key, {name: getattr(row, name) for name in _OUTCOMES}, {})
    connection.execute(delete(tallies).filter_by(player=old))


def lock_players(connection: Connection, ids: Iterable[str | None]) -> set[str]:
    """Make processes take turns at these players, in an order that bars deadlock.

    Give those that exist.
    """
    existing = select(players.c.id).where(players.c.id.in_({*ids} - {None})).order_by(players.c.id)
    return set(connection.scalars(existing.with_for_update(key_share=True)))


def _rate(
    connection: Connection, game: FinishedGame, counted: list[bool]
) -> dict[str | None, dict[str, float]]:
    """Change the players' ratings, and give what each one's result is to say of that."""
    before = [_rating_of(connection, game, seat) for seat in game.seats]
    after = rate(before, [seat.team for seat in game.seats], [seat.rank for seat in game.seats])
    told = {}
    for seat, counts, old, new in zip(game.seats, counted, before, after, strict=True):
        if counts:
            values = {"rating": new.value, "deviation": new.deviation}
            key = {"player": seat.player, "game": game.game}
            add_to(connection, ratings, key, {"games": 1}, values | {"changed": game.finished})
            told[seat.player] = values | {"change": new.value - old.value}
    return told


def _rating_of(connection: Connection, game: FinishedGame, seat: Participant) -> Rating:
    if seat.bot:
        return anchors(game.game)[seat.bot]
    found = standing(connection, seat.player or "", game.game, game.finished)
    return Rating(found.rating, found.deviation) if found else Rating()


def _against(own: Participant, rival: Participant) -> Tallied:
    outcome = "wins" if own.rank < rival.rank else "draws" if own.rank == rival.rank else "losses"
    return rival.bot is not None, rival.bot or rival.player or "", outcome


def _uncount(connection: Connection, result: Row[Any]) -> dict[str, Any]:
    """Delete a result with what it added to the tallies, and give its row."""
    _tally(connection, result.player, result.game, orjson.loads(result.tallied), -1)
    connection.execute(delete(results).filter_by(player=result.player, table_id=result.table_id))
    return result._asdict()


def _tally(
    connection: Connection, player: str | None, game: str, tallied: Iterable[Tallied], step: int
) -> None:
    for bot, opponent, outcome in tallied:
        key = {"player": player, "game": game, "bot": bot, "opponent": opponent}
        add_to(connection, tallies, key, dict.fromkeys(_OUTCOMES, 0) | {outcome: step}, {})
        connection.execute(delete(tallies).filter_by(**key, **dict.fromkeys(_OUTCOMES, 0)))


def add_to(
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
