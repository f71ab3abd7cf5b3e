"""The changes that reach from a finished table to its rematch, or back."""

from collections.abc import Callable
from contextlib import suppress

from tinkertable.web.errors import DamagedTableError, RequestError
from tinkertable.web.model import rematch
from tinkertable.web.model.table import Table
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tables.registry import TableRegistry


async def find_or_start(
    registry: TableRegistry, live: LiveTable, token: str | None, admit: Callable[[], None]
) -> str:
    """Give the one table that follows a finished one. `admit` may refuse to have it made."""
    live.table.require_over()
    known = live.table.seating.rematch
    found = await registry.find_if_any(known)
    if found is None:
        admit()
        found = await _start(registry, live, known, token)
    await move_seats(registry, live)
    await found.change(lambda table: rematch.join(table, token))
    return found.table.summary.id


async def move_seats(registry: TableRegistry, live: LiveTable) -> None:
    """Carry the seats that have changed hands at a table into each rematch that follows it."""
    with suppress(DamagedTableError):  # Nobody can sit at that one.
        while later := await registry.find_if_any(live.table.seating.rematch):
            await _follow(later, live)
            live = later


async def withdraw(registry: TableRegistry, deleted: Table) -> None:
    # The deletion stands whatever happens here, and `find_or_start` notices it in any case.
    with suppress(RequestError):
        if earlier := await registry.find_if_any(deleted.seating.follows):
            await earlier.change(lambda table: rematch.withdraw(table, deleted.summary.id))


async def _follow(later: LiveTable, earlier: LiveTable) -> None:
    await later.change(lambda table: rematch.follow(table, earlier.table.seating))


async def _start(
    registry: TableRegistry, live: LiveTable, deleted: str | None, token: str | None
) -> LiveTable:
    by = None if token is None else live.table.seating.seat_of(token)
    seating = rematch.seating_after(live.table, live.present.union(() if by is None else [by]))
    created = await registry.create(live.table.logged.variant, seating)
    made = created.table.summary.id

    def link(table: Table) -> Table:
        first = table.seating.rematch in (None, deleted)
        return rematch.announce(table, made, by) if first else table

    chosen = (await live.change(link)).seating.rematch
    if chosen != made:
        await registry.remove(created)
    return await registry.find(str(chosen))
