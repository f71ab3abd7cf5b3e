"""Loads one server process with live two-player tables, from this second process.

python -m benchmarks.load [--tables 1000] [--seconds 90] [--postgres] [--client api] [--guests]

Each table has two sockets and makes a move every two seconds, and one that ends is replaced.
Its clocks run, and its seats are players'. With --guests it has neither.
So that tables end at a steady rate from the start, each one's first game is cut short by another
amount. With --together none is, and all tables of one game end and are replaced within seconds.
The time measured is from sending a move to the opponent's socket showing it.
"""

import argparse
import asyncio
import functools
import gc
import json
import math
import random
import resource
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import psutil
import uvloop
from sqlalchemy import Connection, bindparam, select
from websockets.asyncio.client import ClientConnection, connect

import tinkertable as tt
from scripts.postgres import Cluster
from scripts.serving import Server
from tinkertable.core.game import continue_with, replay_events, view_without_log
from tinkertable.core.registry import GAMES, find_variant
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.storage.schema import events
from tinkertable.web.tokens import new_secret

PAUSE_SECONDS = 2
CLOCK = {"seconds": 300, "increment": 5}
MAX_MILLISECONDS = 100
MAX_MEGABYTES = 600
MAX_CPU_MILLISECONDS = 1

_MAX_COMPILE_SECONDS = 300
_IDLE_PERCENT = 10
_ROW = select(events.c.texts).where(
    events.c.table_id == bindparam("table"), events.c.number == bindparam("number")
)


class Http:
    """The least of a client, so that the load costs less to make than to serve."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def post(self, path: str, body: object, token: str = "", cookie: str = "") -> Any:
        return (await self.exchange(path, body, token, cookie))[1]

    async def new_player(self) -> str:
        """Give its cookie."""
        head, _ = await self.exchange("/app/player", {"key": new_secret()}, "", "")
        return head.partition(b"set-cookie: ")[2].partition(b";")[0].decode()

    async def exchange(
        self, path: str, body: object, token: str, cookie: str
    ) -> tuple[bytes, bytes]:
        connection = self._idle.pop(0) if self._idle else None
        if connection is None or connection[0].at_eof():
            connection = await asyncio.open_connection("127.0.0.1", self._port)
        (reader, writer), data = connection, orjson.dumps(body)
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += f"Cookie: {cookie}\r\n" if cookie else ""
        writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
        answer = await reader.readuntil(b"\r\n\r\n")
        length = int(answer.partition(b"content-length: ")[2].partition(b"\r")[0])
        content = await reader.readexactly(length)
        self._idle.append(connection)
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path} was refused: {content.decode()}")
        return answer, content


@dataclass
class Load:
    port: int
    http: Http
    database: Connection
    frames: bool  # whether to act as the browser app, or as a program on the public API
    guests: bool
    latencies: list[float] = field(default_factory=list)


@functools.cache
def _mean_length(game: str) -> float:
    return float(tt.simulate(game, seed=1).moves.mean())


class Table:
    """Two people at a table. They find legal moves by following it in the database.

    A browser gets them in its frames, which only a game's own board can read, and asking
    `legal-moves` for thousands of texts would be a load that no browser makes.
    """

    def __init__(self, load: Load, game: str, share: float = 1) -> None:
        """`share` is how much of an average game is left of their first."""
        self._load = load
        self._moves_left = share * _mean_length(game) if share < 1 else math.inf
        self._variant = find_variant(game, 2, {})
        self._bot = tt.new_bot("random")
        self._cookies = ["", ""]

    async def new_table(self) -> None:
        http, body = self._load.http, {"game": self._variant.name, "seats": ["person"] * 2}
        if not (self._load.guests or all(self._cookies)):
            self._cookies = [await http.new_player() for _ in range(2)]
        clock = None if self._load.guests else CLOCK
        made = orjson.loads(await http.post("/api/tables", body | {"clock": clock}))
        self._id, self._number = made["id"], 0
        self._played: tt.Game | None = None
        self._tokens: list[str] = []
        self._sockets: list[ClientConnection] = []
        for cookie in self._cookies:
            path = f"/api/tables/{self._id}/seats"
            claim = await http.post(path, {"invite": made["invite"]}, cookie=cookie)
            self._tokens.append(orjson.loads(claim)["token"])
            url = f"ws://127.0.0.1:{self._load.port}/api/tables/{self._id}/socket"
            socket = await connect(url, ping_interval=None, proxy=None)
            hello = {"type": "hello", "tokens": self._tokens[-1:], "frames": self._load.frames}
            await socket.send(json.dumps(hello))
            await socket.recv()
            self._sockets.append(socket)

    async def play(self, start: float, end: float) -> None:
        for due in np.arange(start, end, PAUSE_SECONDS):
            await asyncio.sleep(due - time.perf_counter())
            if time.perf_counter() > end + PAUSE_SECONDS:
                return  # The server has fallen behind, as the count of moves will show.
            self._moves_left -= 1
            if (game := self._game()).is_over or self._moves_left < 0:
                self._moves_left = math.inf
                await self.leave()
                await self.new_table()
                game = self._game()
            view = view_without_log(game, game.to_move)
            await self._move(game.to_move or 0, str(self._bot.choose(view)))

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    def _game(self) -> tt.Game:
        """Read the one row that the last move, or the set-up, added."""
        row = self._load.database.scalar(_ROW, {"table": self._id, "number": self._number})
        added = [self._variant.read(text) for text in orjson.loads(row)]
        if self._played is None:
            self._played = replay_events(self._variant, added, 0)
        else:
            continue_with(self._played, added)
        return self._played

    async def _move(self, seat: int, move: str) -> None:
        body = {"number": self._number, "move": move}
        self._number += 1
        sent, posting = time.perf_counter(), None
        if self._load.frames:
            await self._sockets[seat].send(json.dumps({"type": "move"} | body))
        else:
            path = f"/api/tables/{self._id}/moves"
            posting = asyncio.create_task(self._load.http.post(path, body, self._tokens[seat]))
        await self._wait_for_update(1 - seat)
        self._load.latencies.append(time.perf_counter() - sent)
        await self._wait_for_update(seat)
        if posting:
            await posting

    async def _wait_for_update(self, seat: int) -> None:
        async with asyncio.timeout(60):
            while True:
                message = orjson.loads(await self._sockets[seat].recv(decode=False))
                if (
                    message["type"] != "done"
                    and message.get("table", message).get("number") == self._number
                ):
                    return


async def measure(
    server: Server, database: Connection, arguments: argparse.Namespace
) -> dict[str, Any]:
    load = Load(
        server.port, Http(server.port), database, arguments.client == "app", arguments.guests
    )
    games = [arguments.game] if arguments.game else list(GAMES)
    shares = [1 if arguments.together else at / arguments.tables for at in range(arguments.tables)]
    tables = [Table(load, games[at % len(games)], share) for at, share in enumerate(shares)]
    process = psutil.Process(server.process.pid)
    await _warm_up(load, games, process)
    for first in range(0, len(tables), 20):
        await asyncio.gather(*(table.new_table() for table in tables[first : first + 20]))
    for at in range(arguments.thinking):
        await load.http.post(
            "/api/tables", {"game": games[at % len(games)], "seats": ["search"] * 2}
        )
    gc.freeze()
    gc.disable()  # A pause here would be blamed on the server.
    phases = random.Random(1)
    cpu, start = sum(process.cpu_times()[:2]), time.perf_counter()
    own = time.process_time()
    end, memory = start + arguments.seconds, process.memory_info().rss
    playing = asyncio.gather(
        *(table.play(start + phases.random() * PAUSE_SECONDS, end) for table in tables)
    )
    while not playing.done():
        await asyncio.wait([playing], timeout=0.5)
        memory = max(memory, process.memory_info().rss)
    await playing
    cpu, own = sum(process.cpu_times()[:2]) - cpu, time.process_time() - own
    await asyncio.gather(*(table.leave() for table in tables))
    median, tail, worst = np.percentile(load.latencies, [50, 99, 100]) * 1000
    return {
        "tables": arguments.tables,
        "moves_per_second": round(len(load.latencies) / arguments.seconds, 1),
        "median_ms": round(median, 1),
        "p99_ms": round(tail, 1),
        "worst_ms": round(worst, 1),
        "peak_megabytes": round(memory / 1e6),
        "server_cpu_ms_per_move": round(cpu / len(load.latencies) * 1000, 2),
        # The clients always do the same, so this tells how fast the machine was just then.
        "client_cpu_ms_per_move": round(own / len(load.latencies) * 1000, 2),
    }


async def _warm_up(load: Load, games: list[str], server: psutil.Process) -> None:
    """Have both processes compile all that they will use, the thinking bot included."""
    for game in games:
        tt.new_bot("random").choose(tt.new_game(game).view(0))
        made = orjson.loads(
            await load.http.post("/api/tables", {"game": game, "seats": ["person", "greedy"]})
        )
        path = f"/tables/{made['id']}"
        seat = orjson.loads(await load.http.post(f"/api{path}/seats", {"invite": made["invite"]}))
        await load.http.post(f"/app{path}/hint", {}, seat["token"])
    for _ in range(_MAX_COMPILE_SECONDS):  # It goes on to compile the other bots by itself.
        if await asyncio.to_thread(server.cpu_percent, 1) < _IDLE_PERCENT:
            return
    raise RuntimeError("The server is still busy, with nothing asked of it.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=90)
    parser.add_argument("--game", choices=list(GAMES), help="by default, all in equal shares")
    parser.add_argument("--client", choices=["app", "api"], default="app")
    parser.add_argument("--thinking", type=int, default=0, help="tables of search bots to add")
    parser.add_argument("--guests", action="store_true")
    parser.add_argument("--together", action="store_true")
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL to store in")
    arguments = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_240, hard), hard))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = f"sqlite:///{folder / 'tables.sqlite'}"
        if arguments.postgres:
            url = stack.enter_context(Cluster()).new_database()
        server = stack.enter_context(Server(folder, "--database", url))
        engine = open_database(read_url(url)).execution_options(isolation_level="AUTOCOMMIT")
        found = uvloop.run(measure(server, stack.enter_context(engine.connect()), arguments))
    kept_up = found["moves_per_second"] >= 0.98 * arguments.tables / PAUSE_SECONDS
    met = kept_up and found["p99_ms"] < MAX_MILLISECONDS and found["peak_megabytes"] < MAX_MEGABYTES
    # The time of bots that think is the server's too, and is no move's cost.
    met &= bool(arguments.thinking) or found["server_cpu_ms_per_move"] <= MAX_CPU_MILLISECONDS
    print(json.dumps(found | {"target_met": bool(met)}, indent=1))
    sys.exit(not met)


if __name__ == "__main__":
    main()
