"""The database as the event loop uses it: on threads, with waiting changes committed together."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar, TypeVarTuple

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

log = logging.getLogger("tinkertable.web")

_BATCH_SECONDS = 0.02  # between commits, only while several tables are moving
_MAX_BATCH = 200  # Its ids and versions must fit in PostgreSQL's 8,000 bytes for a notification.


class _Change(NamedTuple):
    old: Table
    new: Table
    arrived: float
    saved: asyncio.Future[bool]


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
        return await self._run(self._readers, lambda c: query(c, *args), arrival_time())

    async def write(self, query: Callable[[Connection, *Arguments], T], *args: *Arguments) -> T:
        return await self._run(self._writer, lambda c: query(c, *args), arrival_time())

    async def save(self, old: Table, new: Table) -> bool:
        """Commit a change, unless the stored table is no longer `old`."""
        self._refuse_if_failed(self._writer, since=(arrived := arrival_time()))
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Change(old, new, arrived, saved))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        return await saved

    def close(self) -> None:
        self._writer.join()
        self._readers.join()
        self.engine.dispose()

    async def _commit_waiting(self) -> None:
        """One sync of the disk serves every move that arrived during the last."""
        while self._waiting:
            batch, self._waiting = self._waiting[:_MAX_BATCH], self._waiting[_MAX_BATCH:]
            # Processes that lock rows in one order cannot deadlock.
            batch.sort(key=lambda change: change.old.summary.id)
            await self._commit(batch)
            if len(batch) > 1 or self._waiting:
                await asyncio.sleep(_BATCH_SECONDS)

    async def _commit(self, batch: list[_Change]) -> None:
        """Save all at once, or else halve them until those that came too late are found."""
        changes, first = [each[:2] for each in batch], min(each.arrived for each in batch)
        try:
            await self._run(self._writer, lambda c: queries.save_changes(c, changes), first)
        except queries.VersionConflictError:
            if half := len(batch) // 2:
                await self._commit(batch[:half])
                await self._commit(batch[half:])
            else:
                _tell(batch, False)
        except Exception as error:
            _tell(batch, error)
        else:
            _tell(batch, True)

    async def _run(
        self, threads: ThreadPool, query: Callable[[Connection], T], arrived: float
    ) -> T:
        def transact() -> T:
            self._refuse_if_failed(threads, since=arrived)
            try:
                with self.engine.begin() as connection:
                    return query(connection)
            except OperationalError:
                self._failed[threads] = time.monotonic()
                raise

        try:
            result = await threads.run(transact)
        except SQLAlchemyError as error:
            if (cause := cause_of(error)) != self._last_error:
                self._last_error = cause
                log.error("The database failed: %s", cause)
            raise _storage_failed() from error
        if threads is self._writer:
            self._last_error = ""
        return result

    def _refuse_if_failed(self, threads: ThreadPool, since: float) -> None:
        """One failure answers all that were queued behind it, or each would wait in its turn."""
        if self._failed[threads] > since:
            raise _storage_failed()


def _tell(batch: list[_Change], outcome: bool | Exception) -> None:
    for *_, saved in batch:
        if saved.cancelled():
            continue
        if isinstance(outcome, Exception):
            saved.set_exception(outcome)
        else:
            saved.set_result(outcome)


def _storage_failed() -> RequestError:
    return RequestError(
        "storage_failed",
        "The database is full, locked or out of reach. The game is kept; try again.",
        seconds=WAIT_SECONDS,
    )
