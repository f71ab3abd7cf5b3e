"""The real app in this process, on a time that the test hands it. Its jobs run only when told."""

import time
from contextlib import ExitStack, contextmanager

from anyio.from_thread import start_blocking_portal
from sqlalchemy import update
from starlette.testclient import TestClient

from tests.web.client import Client, Socket, accepted, eventually
from tinkertable.web.network import HomeNetwork
from tinkertable.web.players.accounts import count_finished_games
from tinkertable.web.server.app import new_app
from tinkertable.web.server.services import open_services
from tinkertable.web.settings import Settings
from tinkertable.web.storage import schema
from tinkertable.web.tokens import new_secret

HOST_KEY = "host"


class World:
    url = "http://127.0.0.1"

    def __init__(self, database=None, **settings):
        self.now, self.settings = time.time(), Settings(database=database, **settings)

    def __enter__(self):
        self._running = ExitStack()
        network = HomeNetwork(self.settings, "127.0.0.1", 80, None)
        self.services = open_services(self.settings, network, HOST_KEY, "", lambda: self.now)
        self.registry, self._app = self.services.registry, new_app(self.settings, self.services)
        self._running.callback(self.registry.store.close)
        self.portal = self._running.enter_context(start_blocking_portal())
        self._running.callback(self.portal.call, self._stop_bots)
        return self

    def __exit__(self, *_):
        self._running.close()

    def _stop_bots(self):
        for live in self.registry.live.values():
            live.bots.stop()

    def restart(self, down_for=0):
        self.__exit__()
        self.now += down_for
        self.__enter__()

    def client(self, address="127.0.0.1"):
        """Make a browser, with cookies of its own."""
        world = self

        class Http(TestClient):
            portal = property(lambda _: world.portal)

        async def app(*request):
            await self._app(*request)

        return Client(self, Http(app, self.url, client=(address, 1)))

    def player(self, name=""):
        browser = self.client()
        accepted(browser.post("/app/player", {"key": new_secret(), "name": name}))
        return browser

    def pass_time(self, seconds):
        """Let time pass with the server up, as if it had beaten all along. No job runs."""
        self.portal.call(self.registry.time.beat)
        self.now += seconds
        self.sql(update(schema.server).values(seen=self.now))
        self.portal.call(self.registry.time.beat)

    def run_jobs(self):
        self.portal.call(self.registry.pass_deadlines)
        eventually(lambda: not self.registry.passing)
        self.portal.call(count_finished_games, self.registry)
        self.portal.call(self.services.push.send_due)

    def sql(self, statement):
        with self.registry.store.engine.begin() as connection:
            result = connection.execute(statement)
            return result.all() if result.returns_rows else None


@contextmanager
def socket_of(table, *tokens, **headers):
    with table.client.http.websocket_connect(
        f"ws://127.0.0.1{table.api}/socket", headers=headers
    ) as session:
        session.send_json({"type": "hello", "tokens": tokens, "frames": True})
        connection = type("Connection", (), {})()
        connection.send, connection.recv = session.send_text, lambda _: session.receive_text()
        yield Socket(connection, [])
