"""Background jobs: follow other processes, keep time, work off what commits left, and tidy."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from tinkertable.web.errors import RequestError
from tinkertable.web.model.clock import DAY
from tinkertable.web.players.accounts import count_finished_games
from tinkertable.web.routes.context import Services
from tinkertable.web.storage import box_games, queries
from tinkertable.web.storage.notifications import listen
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tokens import new_table_id
from tinkertable.web.workers.threads import ThreadPool

log = logging.getLogger("tinkertable.web")

_POLL_SECONDS = 1
_STALLED_SECONDS = 3  # A bot that has been due for so long may have lost its process.
_PRESENCE_SECONDS = 10  # after which a silent process's seats count as gone
_PURGE_SECONDS = 60


class BackgroundJobs:
    def __init__(self, services: Services) -> None:
        self._registry = services.registry
        self._sessions, self._push = services.sessions, services.push
        self._process = new_table_id()
        self._started = time.time()
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        registry, stop = self._registry, threading.Event()
        self._start(registry.warmup.warm_all())
        self._start(_repeat(registry.drop_idle, _POLL_SECONDS))
        self._start(_repeat(registry.file_readers.close_idle, _POLL_SECONDS))
        self._start(_repeat(self._poll, _POLL_SECONDS))
        self._start(_repeat(self._resume_stalled_bots, _POLL_SECONDS))
        self._start(_repeat(registry.pass_deadlines, _POLL_SECONDS))
        self._start(_repeat(lambda: count_finished_games(registry), _POLL_SECONDS))
        self._start(_repeat(self._sessions.close_signed_out, _POLL_SECONDS))
        if self._push.installed:
            self._start(_repeat(self._push.send_due, _POLL_SECONDS))
        if registry.limits.keep_days:
            self._start(_repeat(self._purge, _PURGE_SECONDS))
        if registry.store.shared:
            self._start(_repeat(self._exchange_presence, _POLL_SECONDS))
            self._start(self._listen(stop))
        try:
            yield
        finally:
            stop.set()
            for task in self._tasks:
                task.cancel()
            for live in registry.live.values():
                live.bots.stop()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _listen(self, stop: threading.Event) -> None:
        loop = asyncio.get_running_loop()

        def on_change(table_id: str, version: int) -> None:
            if not stop.is_set():
                loop.call_soon_threadsafe(self._on_version, table_id, version)

        await ThreadPool(1).run(listen, self._registry.store.engine, on_change, stop)

    def _on_version(self, table_id: str, version: int) -> None:
        live = self._registry.live.get(table_id)
        if live is not None and not 0 <= version <= live.table.summary.version:
            self._start(_refresh(live, version))

    async def _poll(self) -> None:
        ids = list(self._registry.live)
        versions = await self._registry.store.read(queries.read_versions, ids)
        for table_id in ids:
            self._on_version(table_id, versions.get(table_id, -1))

    async def _resume_stalled_bots(self) -> None:
        since = max(self._started, time.time() - _STALLED_SECONDS)
        for table_id in await self._registry.store.read(queries.waiting_for_bots, since):
            if table_id not in self._registry.live and table_id not in self._registry.damaged:
                with suppress(ValueError):  # One unreadable table must not stop the rest.
                    await self._registry.find(table_id)

    async def _purge(self) -> None:
        before = time.time() - self._registry.limits.keep_days * DAY
        await self._registry.store.write(queries.remove_old_tables, before)
        await self._registry.store.write(box_games.remove_old_boxes, before)

    async def _exchange_presence(self) -> None:
        tables = self._registry.live
        local = {at: sorted(seats) for at, live in tables.items() if (seats := live.local_seats())}
        remote = self._registry.remote_seats = await self._registry.store.read(
            queries.exchange_presence, self._process, local, _PRESENCE_SECONDS
        )
        for table_id, live in tables.items():
            live.set_remote_seats(remote.get(table_id, frozenset()))


async def _refresh(live: LiveTable, version: int) -> None:
    with suppress(RequestError):  # The next poll tries again.
        await live.refresh(version)


async def _repeat(job: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await job()
        except RequestError:
            pass  # The store has logged why.
        except Exception:
            log.exception("A background task failed, and will be tried again.")
        await asyncio.sleep(seconds)
