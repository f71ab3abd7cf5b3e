"""The database as the event loop uses it: on threads, with waiting changes committed together."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from tinkertable.web.errors import RequestError
from tinkertable.web.model.table import Table
from tinkertable.web.storage import queries
from tinkertable.web.storage.arrival import arrival_time
from tinkertable.web.storage.database import CONNECTIONS, WAIT_SECONDS, cause_of
from tinkertable.web.workers.threads import ThreadPool

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")
_Change = tuple[Table, Table, asyncio.Future[bool]]  # from, to, and whether it was saved

log = logging.getLogger("tinkertable.web")

_BATCH_SECONDS = 0.012  # between commits, only while several tables are moving
_MAX_BATCH = 200  # Its ids and versions must fit in PostgreSQL's 8,000 bytes for a notification.


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        self._readers = ThreadPool(CONNECTIONS - 1)
        self._writer = ThreadPool(1)
        self._waiting: list[_Change] = []
        self._committing: asyncio.Task[None] | None = None
        self._last_error = ""
        self._failed = {self._readers: 0.0, self._writer: 0.0}  # when each last found no way in

    async def read(self, query: Callable[[Connection, *Arguments], T], *args: *Arguments) -> T:
        return await self._run(self._readers, lambda c: query(c, *args))

    async def write(self, query: Callable[[Connection, *Arguments], T], *args: *Arguments) -> T:
        result = await self._run(self._writer, lambda c: query(c, *args))
        self._last_error = ""
        return result

    async def save(self, old: Table, new: Table) -> bool:
        """Commit a change, unless the stored table is no longer `old`."""
        self._refuse_if_failed(self._writer, since=arrival_time())
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((old, new, saved))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        return bool(await asyncio.shield(saved))

    def close(self) -> None:
        self._writer.join()
        self._readers.join()
        self.engine.dispose()

    async def _commit_waiting(self) -> None:
        """One sync of the disk serves every move that arrived during the last."""
        while self._waiting:
            batch, self._waiting = self._waiting[:_MAX_BATCH], self._waiting[_MAX_BATCH:]
            # Processes that lock rows in one order cannot deadlock.
            batch.sort(key=lambda change: change[0].summary.id)
            await self._commit(batch)
            if len(batch) > 1 or self._waiting:
                await asyncio.sleep(_BATCH_SECONDS)

    async def _commit(self, batch: list[_Change]) -> None:
        """Save all at once, or else halve them until those that came too late are found."""
        started = time.monotonic()
        try:
            await self.write(queries.save_changes, [change[:2] for change in batch])
        except queries.VersionConflictError:
            if half := len(batch) // 2:
                await self._commit(batch[:half])
                await self._commit(batch[half:])
            else:
                batch[0][2].set_result(False)
        except Exception as error:
            if self._failed[self._writer] > started:  # Those behind have waited for the same.
                batch, self._waiting = batch + self._waiting, []
            for *_, saved in batch:
                saved.set_exception(error)
        else:
            for *_, saved in batch:
                saved.set_result(True)

    async def _run(self, threads: ThreadPool, query: Callable[[Connection], T]) -> T:
        arrived = arrival_time()

        def transact() -> T:
            self._refuse_if_failed(threads, since=arrived)
            try:
                with self.engine.begin() as connection:
                    return query(connection)
            except OperationalError:
                self._failed[threads] = time.monotonic()
                raise

        try:
            return await threads.run(transact)
        except SQLAlchemyError as error:
            if (cause := cause_of(error)) != self._last_error:
                self._last_error = cause
                log.error("The database failed: %s", cause)
            raise _storage_failed() from error

    def _refuse_if_failed(self, threads: ThreadPool, since: float) -> None:
        """One failure answers all that were queued behind it, or each would wait in its turn."""
        if self._failed[threads] > since:
            raise _storage_failed()


def _storage_failed() -> RequestError:
    return RequestError(
        "storage_failed",
        "The database is full, locked or out of reach. The game is kept; try again.",
        seconds=WAIT_SECONDS,
    )
