"""Compiles each game on a thread, so that the event loop never meets an uncompiled kernel."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from tinkertable.bots.builtin import new_bot
from tinkertable.coach.hints import hints
from tinkertable.core.game import replay_events
from tinkertable.core.registry import GAMES, find_variant, game_name, load_game
from tinkertable.web.model import payloads
from tinkertable.web.model.logged_game import LoggedGame

T = TypeVar("T")


class Warmup:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Future[None]] = {}

    def is_ready(self, game: str) -> bool:
        return game in self._tasks and self._tasks[game].done()

    async def wait_for(self, name: object) -> None:
        game = game_name(name)
        if game not in self._tasks:
            self._tasks[game] = in_background(lambda: _warm_game(game))
        await asyncio.shield(self._tasks[game])

    async def warm_all(self) -> None:
        """Go through the games one by one, so that one which is asked for can overtake."""
        for game in GAMES:
            await self.wait_for(game)
        await in_background(_warm_bots)


def in_background(work: Callable[[], T]) -> asyncio.Future[T]:
    """Run on a thread that does not delay the exit, since a compiler cannot be interrupted."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(result)


def _new_game(game: str) -> LoggedGame:
    return LoggedGame(
        replay_events(find_variant(game, load_game(game).player_counts[-1], {}), (), None)
    )


def _warm_game(game: str) -> None:
    """Do all that the event loop will do with a game, through every phase of it."""
    logged, bot = _new_game(game), new_bot("random")
    while True:
        view = logged.game.view(logged.game.to_move)
        payloads.frame_json(logged.game, view.seat, (), 0, first=False, may_move=True)
        if view.is_over:
            view.to_json()
            return
        view.legal_moves()
        logged = logged.play(bot.choose(view))


def _warm_bots() -> None:
    """A newcomer meets a level first. A hint goes through the kernels of every level."""
    for game in GAMES:
        hints(_new_game(game).game.view(0), nodes=1)
    for name in ("greedy", "search"):
        for game in GAMES:
            new_bot(name, nodes=1).choose(_new_game(game).game.view(0))
