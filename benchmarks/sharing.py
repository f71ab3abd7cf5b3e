"""What one visitor's bots cost another visitor: `python -m benchmarks.sharing`.

It times hints and moves of `master` in the same positions, first on an idle server and then
beside 100 tables of `search` bots. It exits with 1 if any takes over four times as long.
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import httpx
import numpy as np
from websockets.sync.client import ClientConnection, connect

import tinkertable as tt
from scripts.serving import Server
from tinkertable.core.registry import GAMES

TABLES = 100
MAX_FACTOR = 4
POSITIONS = (6, 10, 14, 18, 22)
# The server takes a proxy's word for who is asking. Nothing is sent to this address.
ELSEWHERE = {"X-Forwarded-For": "192.0.2.1"}


def post(client: httpx.Client, path: str, body: object = None, token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return client.post(path, json=body, headers=headers).raise_for_status().json()


@contextmanager
def watching(server: Server, table: str, token: str = "") -> Iterator[ClientConnection]:
    url = f"ws://127.0.0.1:{server.port}/api/tables/{table}/socket"
    with connect(url, proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"type": "hello", "tokens": [token] if token else []}))
        socket.recv()
        yield socket


def positions() -> list[tuple[tt.Game, tt.Move]]:
    """Give games whose next move ends a turn, so that a bot has to answer it."""
    found = []
    for name in GAMES:
        game, bot, turns = tt.new_game(name, seed=1), tt.new_bot("greedy", 1), []
        while game.to_move is not None:
            before, move = game.copy(), bot.choose(game.view(game.to_move))
            game.play(move)
            if game.to_move != before.to_move:
                turns.append((before, move))
        found += [turns[at] for at in POSITIONS]
    return found


def measure(server: Server, client: httpx.Client) -> np.ndarray[Any, Any]:
    """Give the seconds for a hint and for the bot's move, in each position."""
    seconds = []
    for game, move in positions():
        seats = ["person" if seat == game.to_move else "master" for seat in range(game.players)]
        start = {"record": game.record(), "moves": 10**6, "seats": seats}
        made = post(client, "/app/reviews/tables", start)
        path = f"/tables/{made['id']}"
        token = post(client, f"/api{path}/seats", {"invite": made["invite"]})["token"]
        with watching(server, made["id"], token) as socket:
            asked = time.perf_counter()
            number = post(client, f"/app{path}/hint", token=token)["number"]
            hinted = time.perf_counter()
            post(client, f"/api{path}/moves", {"number": number, "move": str(move)}, token)
            for _ in ("the move", "the answer"):
                socket.recv()
            seconds.append((hinted - asked, time.perf_counter() - hinted))
        client.delete(f"/api{path}", headers={"Authorization": f"Bearer {made['owner']}"})
    return np.array(seconds)


@contextmanager
def busy_tables(server: Server, kind: str) -> Iterator[None]:
    with ExitStack() as stack:
        headers = {} if kind.endswith("the same address") else ELSEWHERE
        other = stack.enter_context(
            httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=None)
        )
        for game in islice(cycle(GAMES), TABLES):
            seats = ["search"] * 3 + ["person" if kind.startswith("seated") else "search"]
            made, token = post(other, "/api/tables", {"game": game, "seats": seats}), ""
            if "person" in seats:
                claim = {"invite": made["invite"]}
                token = post(other, f"/api/tables/{made['id']}/seats", claim)["token"]
            if not kind.startswith("unwatched"):
                stack.enter_context(watching(server, made["id"], token))
            owner = {"Authorization": f"Bearer {made['owner']}"}
            stack.callback(other.delete, f"/api/tables/{made['id']}", headers=owner)
        yield


def main() -> None:
    limits = "--limit=tables_per_hour=1000", "--limit=requests_per_second=1000"
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), *limits) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=None) as client,
    ):
        while not client.get("/app/catalogue").json()["bots_ready"]:
            time.sleep(0.5)
        idle, missed = measure(server, client), False
        print("Idle: a hint takes {:.2f} s, and a move {:.2f} s.".format(*np.median(idle, 0)))
        for kind in ("unwatched", "watched, from the same address", "seated, from elsewhere"):
            with busy_tables(server, kind):
                factors = measure(server, client) / idle
            (hint, move), worst = np.median(factors, 0), factors.max()
            missed |= worst > MAX_FACTOR
            print(f"{kind}: hints {hint:.2f} times as long, moves {move:.2f}, at worst {worst:.2f}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
