"""Add the puzzles that players have tried, and the mistakes that reviews have found."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _key() -> list[sa.Column[str]]:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    return [
        sa.Column("player", sa.String(24), player, primary_key=True),
        sa.Column("game", sa.String(40), primary_key=True),
        sa.Column("puzzle", sa.String(24), primary_key=True),
    ]


def upgrade() -> None:
    op.create_table(
        "puzzle_attempts",
        *_key(),
        sa.Column("tried", sa.Double, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("change", sa.Double, nullable=False),
    )
    op.create_table(
        "mistakes",
        *_key(),
        sa.Column("position", sa.Text, nullable=False),
        sa.Column("played", sa.Text, nullable=False),
        sa.Column("answer", sa.Text),
        sa.Column("found", sa.Double, nullable=False),
        sa.Column("due", sa.Double),
    )
