"""The database's tables as they are now. Each change here needs a file in migrations/versions."""

from sqlalchemy import (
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
)
BOT_TO_MOVE = tables.c.bot_to_move.is_(True)
Index("bots_to_move", tables.c.id, sqlite_where=BOT_TO_MOVE, postgresql_where=BOT_TO_MOVE)

# Apart, because a card set is large and never changes.
options = Table(
    "table_options",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("options", Text, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", String(16), nullable=False),
    Column("seat", Integer),
    Column("kept", Integer, nullable=False),
    Column("texts", Text, nullable=False),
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
