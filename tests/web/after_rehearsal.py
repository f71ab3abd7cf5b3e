"""Run in a fresh process: says whether the compiler ran in the rehearsal, and after it."""

import asyncio
import random
from contextlib import suppress

from numba.core import event

import tinkertable as tt
from tinkertable.core.registry import GAMES, find_variant, load_game
from tinkertable.web.model import payloads
from tinkertable.web.model.seating import Seating, new_seats
from tinkertable.web.model.table import new_table
from tinkertable.web.workers.warmup import Warming


async def rehearse():
    for game in GAMES:
        await Warming().ready(game)


def play_every_option():
    for game in GAMES:
        for option in load_game(game).options:
            variant = find_variant(game, 4, {option.name: option.values[:3][-1]})
            play(new_table("id", variant, Seating(new_seats(["person"] * 4, False), "", "")))


def play(table):
    move = ""
    while not table.cover.over:
        game = table.match.game
        payloads.frame(game, game.to_move, (), 0, first=True, may_move=True)
        with suppress(tt.TinkertableError):
            table.played(move)  # mostly illegal by now
        move = str(random.choice(game.legal_moves()))
        table = table.played(move)
    payloads.status(table, None)
    table.undone(0).match.game.record()


for work in (lambda: asyncio.run(rehearse()), play_every_option):
    with event.install_recorder("numba:compiler_lock") as recorder:
        work()
    print("some" if recorder.buffer else "none")
