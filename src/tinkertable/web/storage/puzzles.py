"""The SQL for puzzles: each player's attempts and rating, and their own mistakes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, insert, select, update

from tinkertable.coach.puzzles import Puzzle, position_id
from tinkertable.web.model.ratings import Rating, after_puzzle
from tinkertable.web.storage.counting import add_to, lock_players
from tinkertable.web.storage.histories import Standing, standing
from tinkertable.web.storage.schema import mistakes, puzzle_attempts, ratings

MAX_MISTAKES = 200  # of one player in one game; those put right make way first, and then the oldest


@dataclass(frozen=True, slots=True)
class Attempt:
    game: str
    puzzle: str
    tried: float
    solved: bool
    change: float  # of the rating


@dataclass(frozen=True, slots=True)
class Mistake:
    game: str
    puzzle: str
    position: str
    played: str
    answer: str | None  # None until a longer search has agreed that it was one
    found: float
    due: float | None  # its place in the queue, or None once it is put right


def _rated_as(game: str) -> str:
    return f"{game} puzzles"


def puzzle_standing(connection: Connection, player: str, game: str, now: float) -> Standing | None:
    return standing(connection, player, _rated_as(game), now)


def attempts_of(connection: Connection, player: str, game: str) -> dict[str, Attempt]:
    rows = connection.execute(select(puzzle_attempts).filter_by(player=player, game=game))
    return {row.puzzle: Attempt(*row[1:]) for row in rows}


def note_attempt(
    connection: Connection, player: str, game: str, puzzle: Puzzle, solved: bool, now: float
) -> Attempt | None:
    """Rate a player's first attempt at a puzzle, and give that one whichever this is."""
    key = {"player": player, "game": game, "puzzle": puzzle.id}
    if not lock_players(connection, [player]):
        return None
    if first := connection.execute(select(puzzle_attempts).filter_by(**key)).first():
        return Attempt(*first[1:])
    found = puzzle_standing(connection, player, game, now)
    old = Rating(found.rating, found.deviation) if found else Rating()
    new = after_puzzle(old, puzzle.rating or 0, solved)
    values = {"rating": new.value, "deviation": new.deviation, "changed": now}
    add_to(connection, ratings, {"player": player, "game": _rated_as(game)}, {"games": 1}, values)
    row = {"tried": now, "solved": solved, "change": new.value - old.value}
    connection.execute(insert(puzzle_attempts), key | row)
    return Attempt(game, puzzle.id, now, solved, new.value - old.value)


def add_mistakes(
    connection: Connection, game: str, found: Mapping[str, Sequence[tuple[str, str]]], now: float
) -> None:
    """Take by player the positions and the moves played, the worst first. None is added twice."""
    for player in sorted(lock_players(connection, found)):
        own = mistakes.c.player == player, mistakes.c.game == game
        known = set(connection.scalars(select(mistakes.c.puzzle).where(*own)))
        for at, (position, played) in enumerate(found[player]):
            if (puzzle := position_id(position)) not in known:
                known.add(puzzle)
                row = {"player": player, "game": game, "puzzle": puzzle, "position": position}
                # The latest game's come first in the queue.
                row_times = {"played": played, "found": now, "due": at / 1000 - now}
                connection.execute(insert(mistakes), row | row_times)
        kept = select(mistakes.c.puzzle).where(*own)
        kept = kept.order_by(mistakes.c.due.is_(None), mistakes.c.found.desc())
        if extra := list(connection.scalars(kept.offset(MAX_MISTAKES))):
            connection.execute(delete(mistakes).where(*own, mistakes.c.puzzle.in_(extra)))


def mistakes_of(connection: Connection, player: str, game: str) -> list[Mistake]:
    rows = connection.execute(select(mistakes).filter_by(player=player, game=game))
    return [Mistake(*row[1:]) for row in rows]


def find_mistake(
    connection: Connection, player: str, game: str, puzzle: str | None = None
) -> Mistake | None:
    """Give one by its id, or else the next that is due."""
    wanted = mistakes.c.due.is_not(None) if puzzle is None else mistakes.c.puzzle == puzzle
    query = select(mistakes).filter_by(player=player, game=game).where(wanted)
    row = connection.execute(query.order_by(mistakes.c.due, mistakes.c.puzzle).limit(1)).first()
    return None if row is None else Mistake(*row[1:])


def count_due(connection: Connection, player: str, game: str) -> int:
    due = select(func.count(mistakes.c.due)).filter_by(player=player, game=game)
    return connection.scalar(due) or 0


def change_mistake(
    connection: Connection, player: str, mistake: Mistake, changes: Mapping[str, object]
) -> None:
    """Do nothing if it has lost its place in the queue."""
    row = update(mistakes).filter_by(player=player, game=mistake.game, puzzle=mistake.puzzle)
    connection.execute(row.where(mistakes.c.due == mistake.due).values(dict(changes)))


def merge_puzzles(connection: Connection, old: str, new: str) -> None:
    """Give one player's attempts and mistakes to another, but for those that both have."""
    for table in (puzzle_attempts, mistakes):
        theirs = list(connection.scalars(select(table.c.puzzle).filter_by(player=new)))
        moved = update(table).where(table.c.player == old, table.c.puzzle.not_in(theirs))
        connection.execute(moved.values(player=new))
