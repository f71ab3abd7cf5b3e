"""Add clocks and endings, and players with their devices, alerts and ratings."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _needed(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True)


def _of(name: str, parent: str, *, key: bool = False) -> sa.Column[str]:
    owner = sa.ForeignKey(parent, ondelete="CASCADE")
    return sa.Column(name, sa.String(24), owner, primary_key=key, nullable=False)


def _index_where_set(name: str, table: str, columns: list[str], column: str) -> None:
    is_set = sa.column(column).is_not(None)
    op.create_index(name, table, columns, sqlite_where=is_set, postgresql_where=is_set)


def upgrade() -> None:
    _add_clocks()
    _add_players()
    _add_alerts()
    _add_histories()


def _add_clocks() -> None:
    reason = sa.Column("reason", sa.String(16), nullable=False, server_default="rules")
    for column in (reason, sa.Column("clock", sa.Text), sa.Column("deadline", sa.Double)):
        op.add_column("tables", column)
    _index_where_set("deadlines", "tables", ["deadline"], "deadline")
    op.add_column("events", sa.Column("seconds", sa.Double))
    server = op.create_table(
        "server",
        _key("id", sa.String(24)),
        _needed("seen", sa.Double),
        _needed("downtime", sa.Double),
        _needed("sign_outs", sa.Integer),
        sa.Column("push_key", sa.Text),
    )
    op.bulk_insert(server, [{"id": secrets.token_hex(4), "seen": 0, "downtime": 0, "sign_outs": 0}])


def _add_players() -> None:
    op.create_table(
        "players",
        _key("id", sa.String(24)),
        _needed("name", sa.Text),
        _needed("created", sa.Double),
        _needed("on_ladder", sa.Boolean),
    )
    op.create_table(
        "devices",
        _key("id", sa.String(24)),
        _of("player", "players.id"),
        _needed("secret", sa.String(64)),
        _needed("name", sa.Text),
        _needed("created", sa.Double),
        _needed("seen", sa.Double),
    )
    op.create_index("devices_by_secret", "devices", ["secret"], unique=True)
    op.create_index("devices_by_player", "devices", ["player"])
    op.create_table(
        "codes",
        _of("player", "players.id", key=True),
        _key("kind", sa.String(16)),
        _needed("secret", sa.String(64)),
        _needed("expires", sa.Double),
    )
    op.create_index("codes_by_secret", "codes", ["secret"])
    op.create_table(
        "player_tables",
        _of("table_id", "tables.id", key=True),
        _key("player", sa.String(24)),
        sa.Column("ended", sa.Double),
        _needed("hidden", sa.Boolean),
    )
    op.create_index("tables_by_player", "player_tables", ["player", "ended", "table_id"])


def _add_alerts() -> None:
    op.create_table(
        "subscriptions",
        _of("device", "devices.id", key=True),
        _needed("endpoint", sa.Text),
        _needed("p256dh", sa.Text),
        _needed("auth", sa.Text),
        _needed("language", sa.String(8)),
    )
    op.create_table(
        "alerts",
        _key("id", sa.BigInteger().with_variant(sa.Integer, "sqlite")),
        _of("device", "subscriptions.device"),
        _of("table_id", "tables.id"),
        _needed("seat", sa.Integer),
        _needed("kind", sa.String(16)),
        _needed("after", sa.Double),
        _needed("due", sa.Double),
        sa.Column("first_due", sa.Double),
        _needed("failures", sa.Integer),
        sqlite_autoincrement=True,
    )
    for column in ("device", "table_id", "after"):
        op.create_index(f"alerts_by_{column}", "alerts", [column])


def _add_histories() -> None:
    op.create_table(
        "finished_games",
        _key("id", sa.BigInteger().with_variant(sa.Integer, "sqlite")),
        _needed("game", sa.Text),
    )
    op.create_table(
        "ratings",
        _of("player", "players.id", key=True),
        _key("game", sa.String(40)),
        _needed("rating", sa.Double),
        _needed("deviation", sa.Double),
        _needed("games", sa.Integer),
        _needed("changed", sa.Double),
    )
    op.create_table(
        "results",
        _of("player", "players.id", key=True),
        _key("table_id", sa.String(24)),
        _needed("game", sa.String(40)),
        _needed("finished", sa.Double),
        _needed("rank", sa.Integer),
        *(sa.Column(name, sa.Double) for name in ("rating", "deviation", "change", "cost")),
        _needed("tallied", sa.Text),
    )
    op.create_index("results_by_table", "results", ["table_id"])
    for column in ("rating", "cost"):
        _index_where_set(
            f"results_with_{column}", "results", ["player", "game", "finished"], column
        )
    op.create_table(
        "tallies",
        _of("player", "players.id", key=True),
        _key("game", sa.String(40)),
        _key("bot", sa.Boolean),
        _key("opponent", sa.Text),
        *(_needed(name, sa.Integer) for name in ("wins", "draws", "losses")),
    )
