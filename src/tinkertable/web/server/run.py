"""Runs the server until it is told to stop."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import uvicorn

from tinkertable.web.network import HomeNetwork, Stop
from tinkertable.web.server import windows_loop
from tinkertable.web.server.app import new_app
from tinkertable.web.server.jobs import BackgroundJobs
from tinkertable.web.server.services import open_services
from tinkertable.web.settings import Settings

_HEARTBEAT_SECONDS = 15


class _Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """There may be several of these, so the signals are handled for all at once."""
        yield


class Server:
    def __init__(
        self, settings: Settings, sockets: list[socket.socket], key: str, identity: str
    ) -> None:
        self._sockets = sockets
        address, port = sockets[0].getsockname()[:2]
        self.network = HomeNetwork(settings, address, port, self._listen)
        self._services = open_services(settings, self.network, key, identity)
        self._config = uvicorn.Config(
            new_app(settings, self._services),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
            timeout_keep_alive=65,
            ws="websockets-sansio",
            # Up to this a message gets an error; past it, only the close code 1009.
            ws_max_size=4 * settings.limits.message_bytes,
            ws_ping_interval=_HEARTBEAT_SECONDS,
            ws_ping_timeout=_HEARTBEAT_SECONDS,
            ws_per_message_deflate=False,  # It would double the memory of each socket.
        )

    def run(self, when_ready: Callable[[], None]) -> None:
        _tune_process()
        if sys.platform == "win32":
            loop_factory = windows_loop.new_loop
        else:
            loop_factory = self._config.get_loop_factory()
        with (
            closing(self._services.registry.store),
            asyncio.Runner(loop_factory=loop_factory) as runner,
        ):
            runner.run(self._serve(when_ready))

    async def _serve(self, when_ready: Callable[[], None]) -> None:
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        async with BackgroundJobs(self._services).running():
            stop = self._listen(self._sockets)
            await self.network.resume()
            when_ready()
            await stopping.wait()
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            await asyncio.gather(stop(), self.network.close())

    def _listen(self, sockets: list[socket.socket]) -> Stop:
        listener = _Listener(self._config)
        serving = asyncio.create_task(listener.serve(sockets))

        async def stop() -> None:
            listener.should_exit = True
            await serving

        return stop


def _tune_process() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # A commit's thread needs the interpreter several times, and by default waits 5 ms for each.
    sys.setswitchinterval(0.0005)
    # The libraries' objects never die, and walking them would pause every table.
    gc.freeze()
    # Young collections stay small, and the full one, which walks every socket, is rare.
    gc.set_threshold(2000, 5, 2000)
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        for wanted in (10_240, min(hard, 1 << 20)):  # macOS refuses the second.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
