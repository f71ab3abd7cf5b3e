"""What a server does unasked: follow other processes, wake stranded bots, and tidy up."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from tinkertable.web.errors import RequestError
from tinkertable.web.storage import queries
from tinkertable.web.storage.notifications import listen
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tables.registry import Hall
from tinkertable.web.tokens import new_table_id

log = logging.getLogger("tinkertable.web")

_POLL_SECONDS = 1
_STRANDED_SECONDS = 3  # A bot that has been due for so long may have lost its process.
_PRESENCE_SECONDS = 10  # after which a silent process's seats count as gone
_PURGE_SECONDS = 60
_DAY = 24 * 60 * 60


class Rounds:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._process = new_table_id()
        self._started = time.time()
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        hall, stop = self._hall, threading.Event()
        self._start(hall.warming.prepare_all())
        self._start(_repeat(self._drop_idle, _POLL_SECONDS))
        self._start(_repeat(self._poll, _POLL_SECONDS))
        self._start(_repeat(self._wake_stranded, _POLL_SECONDS))
        if hall.limits.keep_days:
            self._start(_repeat(self._purge, _PURGE_SECONDS))
        if hall.store.shared:
            self._start(_repeat(self._exchange_presence, _POLL_SECONDS))
            self._listen(stop)
        try:
            yield
        finally:
            stop.set()
            for task in self._tasks:
                task.cancel()
            for live in hall.live.values():
                live.stop_bots()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _listen(self, stop: threading.Event) -> None:
        loop = asyncio.get_running_loop()

        def hear(table_id: str, version: int) -> None:
            if not stop.is_set():
                loop.call_soon_threadsafe(self._heard, table_id, version)

        arguments = (self._hall.store.engine, hear, stop)
        threading.Thread(target=listen, args=arguments, daemon=True).start()

    def _heard(self, table_id: str, version: int) -> None:
        live = self._hall.live.get(table_id)
        if live is not None and not 0 <= version <= live.table.cover.version:
            self._start(_follow(live, version))

    async def _drop_idle(self) -> None:
        self._hall.drop_idle()

    async def _poll(self) -> None:
        ids = list(self._hall.live)
        versions = await self._hall.store.read(queries.read_versions, ids)
        for table_id in ids:
            self._heard(table_id, versions.get(table_id, -1))

    async def _wake_stranded(self) -> None:
        since = max(self._started, time.time() - _STRANDED_SECONDS)
        for table_id in await self._hall.store.read(queries.waiting_for_bots, since):
            if table_id not in self._hall.live:
                with suppress(
                    ValueError
                ):  # One table that cannot be loaded must not stop the rest.
                    await self._hall.find(table_id)

    async def _purge(self) -> None:
        before = time.time() - self._hall.limits.keep_days * _DAY
        await self._hall.store.write(queries.remove_old_tables, before)

    async def _exchange_presence(self) -> None:
        hall = self._hall
        here = {at: sorted(seats) for at, live in hall.live.items() if (seats := live.seats_here())}
        others = await hall.store.read(
            queries.exchange_presence, self._process, here, _PRESENCE_SECONDS
        )
        hall.elsewhere = {}
        for process in others:
            for table_id, seats_there in process.items():
                hall.elsewhere[table_id] = hall.elsewhere.get(table_id, frozenset()).union(
                    seats_there
                )
        for table_id, live in hall.live.items():
            live.seen_elsewhere(hall.elsewhere.get(table_id, frozenset()))


async def _follow(live: LiveTable, version: int) -> None:
    with suppress(RequestError):  # The next poll tries again.
        await live.refresh(version)


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await chore()
        except RequestError:
            pass  # The store has logged why.
        except Exception:
            log.exception("A background task failed, and will be tried again.")
        await asyncio.sleep(seconds)
