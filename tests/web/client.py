"""A plain client of a running server, which keeps all that each bearer was sent."""

import json
import random
import time
from collections import defaultdict
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

TIMEOUT = 240  # seconds: a cold cache has to compile


def eventually(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


def error_of(answer):
    assert answer.json()["message"]
    return answer.status_code, answer.json()["code"]


def accepted(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


class Client:
    def __init__(self, server, http=None):
        self.server = server
        self.received = defaultdict(list)  # by token
        self.http = http or httpx.Client(base_url=server.url, timeout=TIMEOUT, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def send(self, method, path, token=None, headers=None, **arguments):
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        answer = self.http.request(method, path, headers=bearer | (headers or {}), **arguments)
        self.received[token] += [json.dumps(dict(answer.headers)), answer.text]
        return answer

    def get(self, path, token=None, **arguments):
        return self.send("GET", path, token, **arguments)

    def post(self, path, body=None, token=None, **arguments):
        return self.send("POST", path, token, json=body, **arguments)

    def table(self, *seats, game="ingenious", claim=True, **more):
        """Make a table, by default of two people, and seat its people."""
        seats = list(seats or ["person", "person"])
        made = accepted(self.post("/api/tables", {"game": game, "seats": seats, **more}))
        table = Table(self, **made)
        for _ in range(seats.count("person") if claim else 0):
            table.claim()
        return table


class Table:
    """Its methods take a seat's number, or None for a spectator."""

    def __init__(self, client, id, invite=None, owner=None, tokens=()):  # noqa: A002
        self.client, self.id, self.invite, self.owner = client, id, invite, owner
        self.tokens = dict(tokens)
        self.api, self.app = f"/api/tables/{id}", f"/app/tables/{id}"
        self._random = random.Random(1)

    def via(self, client):
        return Table(client, self.id, self.invite, self.owner, self.tokens)

    def claim(self, **body):
        taken = accepted(self.client.post(f"{self.api}/seats", {"invite": self.invite} | body))
        self.tokens[taken["seat"]] = taken["token"]
        return taken["seat"]

    def get(self, seat=None):
        return accepted(self.client.get(self.api, self.tokens.get(seat)))

    def legal(self, seat):
        return accepted(self.client.get(f"{self.api}/legal-moves", self.tokens.get(seat)))

    def move(self, seat, number, move):
        body = {"number": number, "move": move}
        return self.client.post(f"{self.api}/moves", body, self.tokens.get(seat))

    def post(self, seat, route, /, **body):
        return self.client.post(f"{self.app}/{route}", body, self.tokens.get(seat))

    def frame(self, reader, moves=10_000, **query):
        return self.client.get(f"{self.app}/frames/{moves}", self.tokens.get(reader), params=query)

    def log(self):
        return [entry["move"] for entry in accepted(self.frame(None))["log"]]

    def summary(self):
        return accepted(self.client.post("/app/summaries", {"tables": [{"id": self.id}]}))[0]

    def wait_for_bots(self):
        """Wait until no bot is to move."""

        def waiting():
            now = self.summary()
            return (now["over"] or not now["seats"][now["to_move"]]["bot"]) and now

        return eventually(waiting)

    def step(self):
        """Make a legal move for the person whose turn it is, and give it."""
        return self._step()[0]

    def turn(self):
        """Play one turn. Only a move's own answer tells its end: a bot may reply at once."""
        while not self._step()[1]:
            pass

    def _step(self):
        """Give the move, and whether it ended the turn."""
        now = self.wait_for_bots()
        if now["over"]:
            return None, True
        move = self._random.choice(self.legal(now["to_move"]))
        after = accepted(self.move(now["to_move"], now["number"], move))
        return move, after["to_move"] != now["to_move"]

    def finish(self):
        while self.step():
            pass
        return self

    def agree_on(self, kind, by, **more):
        now = accepted(self.post(by, "proposals", kind=kind, **more))
        while proposal := now["proposal"]:
            voter = proposal["waiting"][0]
            now = accepted(self.post(voter, "answers", proposal=proposal["id"], agree=True))
        return now

    def connect(self, **options):
        url = f"ws://127.0.0.1:{self.client.server.port}{self.api}/socket"
        return connect(url, proxy=None, open_timeout=TIMEOUT, max_queue=None, **options)

    @contextmanager
    def socket(self, *seats, frames=True, **hello):
        tokens = [self.tokens[seat] for seat in seats]
        with self.connect() as connection:
            socket = Socket(connection, self.client.received[tokens[0] if tokens else None])
            socket.send(**{"type": "hello", "tokens": tokens, "frames": frames} | hello)
            yield socket


class Socket:
    def __init__(self, connection, received):
        self.connection, self._received = connection, received

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self):
        self._received.append(self.connection.recv(TIMEOUT))
        return json.loads(self._received[-1])

    def until(self, wanted):
        while not wanted(message := self.next()):
            pass
        return message

    def drain(self):
        """Give all that was sent up to now."""
        self.send(type="ping")
        messages = []
        while (message := self.next())["type"] != "pong":
            messages.append(message)
        return messages
