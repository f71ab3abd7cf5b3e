"""What reaches all of a player's tables: renaming, merging, exporting and deleting."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from tinkertable.core.registry import GAMES
from tinkertable.web.errors import DamagedTableError
from tinkertable.web.model import player_actions
from tinkertable.web.model.payloads import record_json
from tinkertable.web.model.table import Table
from tinkertable.web.storage import counting, histories, players, puzzles
from tinkertable.web.storage.players import Device
from tinkertable.web.tables import rematches
from tinkertable.web.tables.live import LiveTable
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.tokens import unknown_token
from tinkertable.web.workers.threads import TABLE_THREADS


async def count_finished_games(registry: TableRegistry) -> None:
    for number in await registry.store.read(counting.waiting_games):
        await registry.store.write(counting.count_game, number)


async def rename(registry: TableRegistry, player: str, name: str) -> None:
    """Finished games keep the names under which they were played."""
    ids = await registry.store.read(players.unfinished_tables, player)
    await _change_all(registry, ids, lambda table: player_actions.rename(table, player, name))


async def merge(registry: TableRegistry, old: str, new: str) -> None:
    """Make all that is one player's another's. As with `delete`, the old player goes last."""
    await count_finished_games(registry)
    await registry.store.write(counting.merge_histories, old, new)
    await registry.store.write(puzzles.merge_puzzles, old, new)
    ids = await registry.store.read(players.all_tables, old)
    await _change_all(registry, ids, lambda table: player_actions.transfer(table, old, new))
    await registry.store.write(players.remove_player, old)


async def delete(registry: TableRegistry, player: str) -> None:
    """The player goes last, so that a deletion that is cut short can be asked for again."""
    async for live in _tables(registry, await registry.store.read(players.all_tables, player)):
        seats = live.table.seating.seats
        if all(seat.player == player for seat in seats if seat.token) and (
            live.table.seating.owning_player == player
        ):
            await registry.remove(live)
            await rematches.withdraw(registry, live.table)
        else:
            await live.change(lambda table: player_actions.erase(table, player, unknown_token()))
    await count_finished_games(registry)
    await registry.store.write(players.remove_player, player)


async def export(registry: TableRegistry, device: Device) -> dict[str, Any]:
    """Give all that the server keeps of a player. A game under way is as their seat knows it."""
    store, player, now = registry.store, device.player, registry.time.now().wall
    await count_finished_games(registry)
    tables = _tables(registry, await store.read(players.all_tables, player))
    return {
        "name": device.name,
        "on_ladder": device.on_ladder,
        "devices": await store.read(players.list_devices, player),
        "ratings": {
            game: await store.read(histories.standing, player, game, now) for game in GAMES
        },
        "results": await store.read(histories.all_results, player),
        "opponents": {game: await store.read(histories.tallies_of, player, game) for game in GAMES},
        "puzzles": {game: await store.read(_puzzles, player, game, now) for game in GAMES},
        "tables": [await TABLE_THREADS.run(_exported, live.table, player) async for live in tables],
    }


def _puzzles(connection: Connection, player: str, game: str, now: float) -> dict[str, Any]:
    return {
        "rating": puzzles.puzzle_standing(connection, player, game, now),
        "attempts": list(puzzles.attempts_of(connection, player, game).values()),
        "mistakes": puzzles.mistakes_of(connection, player, game),
    }


def _exported(table: Table, player: str) -> dict[str, Any]:
    summary, seats = table.summary, table.seating.seats_of(player)
    record = None
    if summary.over or seats:
        record = record_json(table, None if summary.over else seats[0])
    return {
        "id": summary.id,
        "created": summary.created,
        "seats": seats,
        "rated": table.seating.rated,
        "record": record,
        "messages": [each for each in table.seating.chat if each.seat in seats],
    }


async def _change_all(
    registry: TableRegistry, ids: Iterable[str], step: Callable[[Table], Table]
) -> None:
    async for live in _tables(registry, ids):
        await live.change(step)


async def _tables(registry: TableRegistry, ids: Iterable[str]) -> AsyncIterator[LiveTable]:
    for table_id in ids:
        live = None
        with suppress(DamagedTableError):
            live = await registry.find_if_any(table_id)
        if live is not None:
            yield live
