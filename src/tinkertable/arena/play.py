"""The games of one run, and how a batch of them is played, on any machine."""

import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tinkertable.arena.outcomes import Forfeit, Outcome, write_line
from tinkertable.arena.schedule import Schedule
from tinkertable.bots.builtin import new_bot
from tinkertable.core.game import View, replay_events
from tinkertable.core.moves import Move
from tinkertable.jit.random import derive_key
from tinkertable.runs.user_bots.host import BotProcess, ForfeitError
from tinkertable.runs.user_bots.spec import UserBotSpec
from tinkertable.spec.variant import Variant

Entrant = str | UserBotSpec  # A built-in bot goes by its name.


@dataclass(frozen=True)
class Match:
    variant: Variant
    entrants: Sequence[Entrant]
    schedule: Schedule
    seed: int
    move_seconds: float
    run: str = field(default_factory=secrets.token_hex)  # to tell its bots' processes apart

    def play(self, numbers: range) -> list[tuple[Outcome, bytes]]:
        """Give each game's outcome, and its line for the results file."""
        return [self._play_one(number) for number in numbers]

    def bot_process(self, bot: int) -> BotProcess | None:
        """Give this thread's process for a user's bot, which lasts from batch to batch."""
        if isinstance(entrant := self.entrants[bot], str):
            return None
        if _thread_state.run != self.run:
            close_bot_processes()
            _thread_state.run = self.run
        if bot not in _thread_state.processes:
            _thread_state.processes[bot] = BotProcess(entrant, self.move_seconds)
        return _thread_state.processes[bot]

    def _play_one(self, number: int) -> tuple[Outcome, bytes]:
        bots, deal = self.schedule.seats(number), self.schedule.deal(number)
        game = replay_events(self.variant, (), derive_key(self.seed, f"arena deal {deal}"))
        choosers, seat = [], 0
        try:
            for seat, bot in enumerate(bots):
                choosers.append(self._new_chooser(bot, seat, number))
            while game.to_move is not None:
                seat = game.to_move
                game.play(choosers[seat](game.view(seat)))
            ranks, forfeit = game.ranks, None
        except ForfeitError as error:
            others = sum(bot != bots[seat] for bot in bots[: self.schedule.teams])
            ranks = tuple(others + 1 if bot == bots[seat] else 1 for bot in bots)
            forfeit = Forfeit(seat, error.kind, str(error))
        outcome = Outcome(number + 1, bots, game.scores, ranks, forfeit)
        return outcome, write_line(outcome, game.record()["events"])

    def _new_chooser(self, bot: int, seat: int, number: int) -> Callable[[View], Move]:
        seed = derive_key(self.seed, f"arena game {number} seat {seat}")
        if (bot_process := self.bot_process(bot)) is None:
            return new_bot(str(self.entrants[bot]), seed).choose
        bot_process.start_game(self.variant, seat, seed)
        return bot_process.choose


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.run = ""
        self.processes: dict[int, BotProcess] = {}


_thread_state = _ThreadState()


def close_bot_processes() -> None:
    while _thread_state.processes:
        _thread_state.processes.popitem()[1].close()
