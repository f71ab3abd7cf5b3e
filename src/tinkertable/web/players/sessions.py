"""The cookie by which a browser is a player's, and the sockets that rely on one."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection
from starlette.responses import Response

from tinkertable.web.errors import bad_token
from tinkertable.web.model.clock import DAY
from tinkertable.web.model.seating import PLAYER_TOKEN, player_secret
from tinkertable.web.storage import players, server
from tinkertable.web.storage.players import Device
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.outbox import Outbox
from tinkertable.web.tokens import digest

_COOKIE_SECONDS = 400 * DAY  # the most that browsers allow; each visit starts it again


class Sessions:
    def __init__(self, store: Store) -> None:
        self._store = store
        with store.engine.connect() as connection:
            # Browsers keep no cookies apart by port, so two servers on a machine need two names.
            self.cookie = f"tinkertable-{server.server_id(connection)}"
        self._sockets: dict[Outbox, str] = {}  # with the id of each one's device
        self._sign_outs = -1

    async def device_of(self, connection: HTTPConnection) -> Device | None:
        secret = connection.cookies.get(self.cookie)
        return await self._store.read(players.find_device, digest(secret)) if secret else None

    async def read_tokens(
        self, connection: HTTPConnection, tokens: list[str]
    ) -> tuple[list[str], Device | None]:
        """Give each token's secret as a seating knows it, and the device if any needed one."""
        if not any(token.startswith(PLAYER_TOKEN) for token in tokens):
            return [digest(token) for token in tokens], None
        device = await self.device_of(connection)
        return [secret_of(token, device) for token in tokens], device

    def set_cookie(self, connection: HTTPConnection, response: Response, secret: str) -> None:
        """No script can read it, and no other site's request carries it. An empty one ends it."""
        page = connection.headers.get("origin") or connection.headers.get("referer", "")
        secure = connection.scope["scheme"] == "https" or page.startswith("https:")
        seconds = _COOKIE_SECONDS if secret else 0
        response.set_cookie(
            self.cookie, secret, seconds, secure=secure, httponly=True, samesite="strict"
        )

    @contextmanager
    def following(self, outbox: Outbox, device: Device | None) -> Iterator[None]:
        if device is not None:
            self._sockets[outbox] = device.id
        try:
            yield
        finally:
            self._sockets.pop(outbox, None)

    async def close_signed_out(self) -> None:
        """End the sockets of the devices that have been signed out, by any process."""
        if not self._sockets:
            return
        if (count := await self._store.read(server.count_sign_outs)) != self._sign_outs:
            sockets = dict(self._sockets)
            valid = await self._store.read(players.signed_in, list(sockets.values()))
            for outbox in (outbox for outbox, device in sockets.items() if device not in valid):
                outbox.close(bad_token())
            self._sign_outs = count


def secret_of(token: str, device: Device | None) -> str:
    if device is None or not token.startswith(PLAYER_TOKEN):
        return digest(token)
    return str(player_secret(device.player, token.removeprefix(PLAYER_TOKEN)))
