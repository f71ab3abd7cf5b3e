"""Run in a fresh process: says whether the compiler ran in the warm-up, and after it."""

import asyncio
import random
from contextlib import suppress

from numba.core import event

import tinkertable as tt
from tinkertable.core.registry import load_game
from tinkertable.web.model import payloads
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.logged_game import browser_games
from tinkertable.web.model.seating import Seating, new_seats
from tinkertable.web.model.table import new_table
from tinkertable.web.workers.warmup import Warmup


async def warm_up():
    for game in browser_games():
        await Warmup().wait_for(game)


def play_every_option():
    for game in browser_games():
        for option in load_game(game).options:
            start = tt.new_game(game, 4, **{option.name: option.values[:3][-1]})
            play(
                new_table(
                    "id", start, Seating(new_seats(["person"] * 4, False), "", ""), Moment(0, 0)
                )
            )


def play(table):
    move = ""
    while not table.summary.over:
        game = table.logged.game
        payloads.frame_json(game, game.to_move, (), 0, first=True, may_move=True)
        with suppress(tt.TinkertableError):
            table.with_move(move)  # mostly illegal by now
        move = str(random.choice(game.legal_moves()))
        table = table.with_move(move)
    payloads.status_json(table, None)
    table.undo_turn(0).logged.game.record()


for work in (lambda: asyncio.run(warm_up()), play_every_option):
    with event.install_recorder("numba:compiler_lock") as recorder:
        work()
    print("some" if recorder.buffer else "none")
