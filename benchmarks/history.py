"""Times My games and a profile with 1,000 games stored, and with 100,000.

python -m benchmarks.history [--postgres]

One rated game is really played, and its rows are copied. The player who asks has played half of
all the games, so their own history grows as the server's does.
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import httpx
from sqlalchemy import Connection, insert, select, text

from scripts.postgres import Cluster
from scripts.serving import Server
from tinkertable.web.storage import schema
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.tokens import new_secret, new_table_id

COUNTS = (1000, 100_000)
PAGES = {"My games": "/app/player/tables", "profile": "/app/player/progress"}
MAX_RATIO = 2

_COPIED = (schema.tables, schema.options, schema.events, schema.player_tables, schema.results)
_BATCH = 1000


def play_a_game(client: httpx.Client) -> None:
    """Resign to a bot after ten moves or so."""
    client.post("/app/player", json={"key": new_secret()})
    terms = {"seats": ["person", "club"], "clock": {"days": 1}, "rated": True}
    made = client.post("/api/tables", json={"game": "ingenious"} | terms).json()
    path = f"/api/tables/{made['id']}"
    token = client.post(f"{path}/seats", json={"invite": made["invite"]}).json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    while (now := client.get(path).json())["number"] < 10:
        if now["to_move"] == 0:
            move = client.get(f"{path}/legal-moves").json()[0]
            client.post(f"{path}/moves", json={"number": now["number"], "move": move})
    client.post(f"{path}/resign")
    client.get(PAGES["profile"]).raise_for_status()


def copy_game(connection: Connection, count: int) -> None:
    rows = {table: connection.execute(select(table)).mappings().all() for table in _COPIED}
    other = {"id": new_table_id(), "name": "", "created": 0, "on_ladder": False}
    connection.execute(insert(schema.players), other)
    for start in range(1, count, _BATCH):
        copies: list[dict[str, Any]] = []
        for at in range(start, min(start + _BATCH, count)):
            table_id, when = new_table_id(), float(at)
            copies.append({"id": table_id, "table_id": table_id, "cost": 0.02})
            copies[-1] |= dict.fromkeys(("changed", "ended", "finished"), when)
            copies[-1] |= {"player": other["id"]} if at % 2 else {}
        for table, originals in rows.items():
            made = [
                {key: copy.get(key, row[key]) for key in row}
                for copy in copies
                for row in originals
            ]
            connection.execute(insert(table), made)
    if connection.dialect.name == "postgresql":
        connection.execute(text("ANALYZE"))  # as it would have done by itself, over the years


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    postgres, clients = parser.parse_args().postgres, []
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster()) if postgres else None
        for count in COUNTS:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            url = cluster.new_database() if cluster else f"sqlite:///{folder / 'tables.sqlite'}"
            server = stack.enter_context(Server(folder, "--database", url))
            clients.append(httpx.Client(base_url=server.url, timeout=300, trust_env=False))
            play_a_game(stack.enter_context(clients[-1]))
            engine = open_database(read_url(url))
            with engine.connect() as connection:
                if postgres:
                    connection.execute(text("SET statement_timeout = 0"))
                copy_game(connection, count)
                connection.commit()
            engine.dispose()
        ratios = []
        for page, path in PAGES.items():
            times: list[list[float]] = [[] for _ in clients]
            for _ in range(200):
                for client, taken in zip(clients, times, strict=True):
                    started = time.perf_counter()
                    client.get(path).raise_for_status()
                    taken.append(1000 * (time.perf_counter() - started))
            few, many = map(median, times)
            ratios.append(many / few)
            print(f"{page}: {few:.1f} ms, and {many:.1f} ms: {ratios[-1]:.2f} times as long")
    sys.exit(max(ratios) > MAX_RATIO)


if __name__ == "__main__":
    main()
