"""The database's tables as they are now. Each change here needs a file in migrations/versions."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()

_SERIAL = BigInteger().with_variant(Integer, "sqlite")


def _of(name: str, parent: str, *, key: bool = False) -> Column[Any]:
    return Column(name, ForeignKey(parent, ondelete="CASCADE"), primary_key=key, nullable=False)


def _index_where_set(name: str, column: Column[Any], *columns: Column[Any]) -> None:
    Index(name, *columns, sqlite_where=column.is_not(None), postgresql_where=column.is_not(None))


# Besides its seating, a row repeats where the game stands, so that a list needs no replay.
tables = Table(
    "tables",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("game", String(40), nullable=False),
    Column("version", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("to_move", Integer),
    Column("bot_to_move", Boolean, nullable=False),
    Column("scores", Text, nullable=False),
    Column("ranks", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("changed", Double, nullable=False),
    Column("seating", Text, nullable=False),
    Column("reason", String(16), nullable=False, server_default="rules"),
    Column("clock", Text),
    Column("deadline", Double),  # an uptime
)
_index_where_set("deadlines", tables.c.deadline, tables.c.deadline)
BOT_TO_MOVE = tables.c.bot_to_move.is_(True)
Index("bots_to_move", tables.c.id, sqlite_where=BOT_TO_MOVE, postgresql_where=BOT_TO_MOVE)

# Apart, because a card set is large and never changes.
options = Table(
    "table_options",
    metadata,
    _of("table_id", "tables.id", key=True),
    Column("options", Text, nullable=False),
)

events = Table(
    "events",
    metadata,
    _of("table_id", "tables.id", key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", String(16), nullable=False),
    Column("seat", Integer),
    Column("kept", Integer, nullable=False),
    Column("texts", Text, nullable=False),
    Column("seconds", Double),
    sqlite_with_rowid=False,
)

# Which seats are connected to each process that shares the database.
presence = Table(
    "presence",
    metadata,
    Column("process", String(24), primary_key=True),
    Column("seen", Double, nullable=False),
    Column("seats", Text, nullable=False),
)

# Any line of such a game can be corrected, so its record is kept whole and not as a list of events.
box_games = Table(
    "box_games",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("game", String(40), nullable=False),
    Column("owner", String(64), nullable=False),
    Column("version", Integer, nullable=False),
    Column("created", Double, nullable=False),
    Column("changed", Double, nullable=False),
    Column("standing", Text, nullable=False),
    Column("record", Text, nullable=False),
)

# One row, for all the processes that share the database.
server = Table(
    "server",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("seen", Double, nullable=False),  # the last heartbeat
    Column("downtime", Double, nullable=False),
    Column("sign_outs", Integer, nullable=False),
    Column("push_key", Text),
)

players = Table(
    "players",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("name", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("on_ladder", Boolean, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("id", String(24), primary_key=True),
    _of("player", "players.id"),
    Column("secret", String(64), nullable=False),  # the digest of its cookie
    Column("name", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("seen", Double, nullable=False),
    Index("devices_by_secret", "secret", unique=True),
    Index("devices_by_player", "player"),
)

codes = Table(
    "codes",
    metadata,
    _of("player", "players.id", key=True),
    Column("kind", String(16), primary_key=True),
    Column("secret", String(64), nullable=False),
    Column("expires", Double, nullable=False),
    Index("codes_by_secret", "secret"),
)

# An index of the seatings. `player` is no foreign key, so that no deletion can fail a move.
player_tables = Table(
    "player_tables",
    metadata,
    _of("table_id", "tables.id", key=True),
    Column("player", String(24), primary_key=True),
    Column("ended", Double),
    Column("hidden", Boolean, nullable=False),
    Index("tables_by_player", "player", "ended", "table_id"),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    _of("device", "devices.id", key=True),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", String(8), nullable=False),
)

# Those that have yet to be sent. No id is used twice, since a sender outlives a withdrawn alert.
alerts = Table(
    "alerts",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    _of("device", "subscriptions.device"),
    _of("table_id", "tables.id"),
    Column("seat", Integer, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("after", Double, nullable=False),  # an uptime
    Column("due", Double, nullable=False),  # when to try next
    Column("first_due", Double),  # the time of the first try
    Column("failures", Integer, nullable=False),
    *(Index(f"alerts_by_{column}", column) for column in ("device", "table_id", "after")),
    sqlite_autoincrement=True,
)

# Those that have yet to be added to the three tables below, which outlast a table's deletion.
finished_games = Table(
    "finished_games",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("game", Text, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    _of("player", "players.id", key=True),
    Column("game", String(40), primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("changed", Double, nullable=False),
)

results = Table(
    "results",
    metadata,
    _of("player", "players.id", key=True),
    Column("table_id", String(24), primary_key=True),
    Column("game", String(40), nullable=False),
    Column("finished", Double, nullable=False),
    Column("rank", Integer, nullable=False),
    *(Column(name, Double) for name in ("rating", "deviation", "change")),  # after a rated game
    Column("cost", Double),  # of an average turn, once the game has been reviewed
    Column("tallied", Text, nullable=False),  # what it added to `tallies`, so that it can be undone
    Index("results_by_table", "table_id"),
)
for _column in (results.c.rating, results.c.cost):
    _by_time = results.c.player, results.c.game, results.c.finished
    _index_where_set(f"results_with_{_column.name}", _column, *_by_time)

tallies = Table(
    "tallies",
    metadata,
    _of("player", "players.id", key=True),
    Column("game", String(40), primary_key=True),
    Column("bot", Boolean, primary_key=True),
    Column("opponent", Text, primary_key=True),  # a bot's name, a player's id, or empty for guests
    *(Column(name, Integer, nullable=False) for name in ("wins", "draws", "losses")),
)


def _puzzle_key() -> list[Column[Any]]:
    game, puzzle = (
        Column("game", String(40), primary_key=True),
        Column("puzzle", String(24), primary_key=True),
    )
    return [_of("player", "players.id", key=True), game, puzzle]


# Only the first at each puzzle. The rating that they bring is in `ratings`.
puzzle_attempts = Table(
    "puzzle_attempts",
    metadata,
    *_puzzle_key(),
    Column("tried", Double, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("change", Double, nullable=False),
)

mistakes = Table(
    "mistakes",
    metadata,
    *_puzzle_key(),
    Column("position", Text, nullable=False),
    Column("played", Text, nullable=False),
    Column("answer", Text),
    Column("found", Double, nullable=False),
    Column("due", Double),
)
