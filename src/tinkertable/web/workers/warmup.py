"""Compiles each game on a thread, so that the event loop never meets an uncompiled kernel."""

import asyncio
from itertools import product

from tinkertable.bots.builtin import new_bot
from tinkertable.coach.hints import hints
from tinkertable.core.game import Game, new_game
from tinkertable.core.registry import GAMES, load_game
from tinkertable.web.model import payloads
from tinkertable.web.model.logged_game import LoggedGame, browser_games
from tinkertable.web.workers.threads import ThreadPool


class Warmup:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Future[None]] = {}
        self._threads = ThreadPool(len(GAMES) + 1)
        self.games_ready = self.bots_ready = False

    def is_ready(self, game: str) -> bool:
        return game in self._tasks and self._tasks[game].done()

    async def wait_for(self, game: str) -> None:
        if game not in self._tasks:
            self._tasks[game] = self._threads.run(_warm_game, game)
        await asyncio.shield(self._tasks[game])

    async def warm_all(self) -> None:
        """Go through the games one by one, so that one which is asked for can overtake."""
        games = await self._threads.run(browser_games)
        for game in games:
            await self.wait_for(game)
        self.games_ready = True
        await self._threads.run(_warm_bots, games)
        self.bots_ready = True


def _new_game(game: str) -> Game:
    return new_game(game, load_game(game).player_counts[-1])


def _warm_game(game: str) -> None:
    """Do all that the event loop will do with a game, through every phase of it."""
    logged, bot = LoggedGame(_new_game(game)), new_bot("random")
    while True:
        view = logged.game.view(logged.game.to_move)
        payloads.frame_json(logged.game, view.seat, (), 0, first=False, may_move=True)
        if view.is_over:
            view.to_json()
            return
        view.legal_moves()
        logged = logged.play(bot.choose(view))


def _warm_bots(games: list[str]) -> None:
    """A newcomer meets one of the lower levels first. A hint goes through the others' kernels."""
    views = [_new_game(game).view(0) for game in games]
    for view in views:
        new_bot("beginner").choose(view)
    for view in views:
        hints(view, nodes=1)
        view.sample()
    for name, view in product(("greedy", "search"), views):
        new_bot(name, nodes=1).choose(view)
