"""Create tables, their options and events, and presence."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table_id() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(24), owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("game", sa.String(40), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("to_move", sa.Integer),
        sa.Column("bot_to_move", sa.Boolean, nullable=False),
        sa.Column("scores", sa.Text, nullable=False),
        sa.Column("ranks", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("changed", sa.Double, nullable=False),
        sa.Column("seating", sa.Text, nullable=False),
    )
    due = sa.column("bot_to_move").is_(True)
    op.create_index("bots_to_move", "tables", ["id"], sqlite_where=due, postgresql_where=due)
    op.create_table("table_options", _table_id(), sa.Column("options", sa.Text, nullable=False))
    op.create_table(
        "events",
        _table_id(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("kept", sa.Integer, nullable=False),
        sa.Column("texts", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "presence",
        sa.Column("process", sa.String(24), primary_key=True),
        sa.Column("seen", sa.Double, nullable=False),
        sa.Column("seats", sa.Text, nullable=False),
    )
