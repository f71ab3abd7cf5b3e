"""Many games at once, on threads."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.bots.catalogue import RANDOM, Bot, BuiltInBot, new_bot
from tinkertable.bots.search import Race
from tinkertable.core.arguments import whole_number
from tinkertable.core.errors import OptionError, quoted
from tinkertable.core.hooks import Pad
from tinkertable.core.layout import Records, new_records
from tinkertable.core.registry import find_variant
from tinkertable.core.streams import Stream, key_for
from tinkertable.core.variant import Variant
from tinkertable.runs import selfplay

MOST_GAMES = 100_000_000
MOST_THREADS = 1024
USUAL_NODES = 2000

_CHUNK_SECONDS = 0.01
_REPORT_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class Batch:
    """The results of `simulate`, a row for each game."""

    scores: NDArray[np.int32]  # games x players
    ranks: NDArray[np.int32]  # games x players
    moves: NDArray[np.int32]  # the players' moves in each game, chance not counted

    @property
    def wins(self) -> NDArray[np.float64]:
        """Each seat's share of the wins. Those who rank first together split the win."""
        firsts = self.ranks == 1
        winners = firsts.sum(axis=1, dtype=np.int8)
        splits = range(1, firsts.shape[1] + 1)
        shares = np.sum([firsts[winners == count].sum(axis=0) / count for count in splits], axis=0)
        return np.asarray(shares / max(len(self), 1))

    def __len__(self) -> int:
        return len(self.moves)

    def __repr__(self) -> str:
        wins = ", ".join(f"{share:.1%}" for share in self.wins)
        return f"<Batch of {len(self):,} games, wins by seat {wins}>"


def simulate(
    game: str,
    players: int = 2,
    games: int = 1000,
    bots: Sequence[str | Bot] | None = None,
    seed: int | None = None,
    threads: int = 1,
    *,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Batch:
    """Play games between built-in bots, one for each seat, wholly in compiled code.

    The same seed gives the same games on any number of threads. `progress` is called now and
    then with the number of games that are done.
    """
    variant = find_variant(game, players, options)
    games = whole_number("games", games, range(MOST_GAMES + 1))
    threads = whole_number("threads", threads, range(1, MOST_THREADS + 1))
    run = _Run(variant, _plan(variant, bots, seed), games)
    run.play(0)  # Compiles here, where Ctrl-C is heard.
    with ThreadPoolExecutor(threads) as pool:
        try:
            pending = {pool.submit(run.play, 1) for _ in range(min(threads, games))}
            while pending:
                finished, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                if progress:
                    progress(run.done)
        finally:
            run.plans[0].stopped = True
    return run.batch


class _Run:
    """A batch in progress, from which threads claim a few games at a time."""

    def __init__(self, variant: Variant, plans: Records[selfplay.Plan], games: int) -> None:
        self.variant, self.plans = variant, plans
        shape = (games, variant.players)
        self.batch = Batch(*(np.zeros(each, np.int32) for each in (shape, shape, games)))
        self.claimed = self.done = 0
        self.lock = threading.Lock()
        all_random = all(plans[0].kind[seat] == RANDOM for seat in range(variant.players))
        choose = selfplay.at_random if all_random else selfplay.by_kind
        self.kernel: Any = variant.entry(selfplay.play_games, (selfplay.choose, choose))

    def play(self, chunk: int) -> None:
        """Play until no game is left, in chunks that grow until each takes a moment."""
        batch = self.batch
        # Spare records keep two threads' small arrays off one line of the processor's cache.
        states = new_records(self.variant.state_layout, selfplay.STATES + 1)
        streams = new_records(Stream, selfplay.STREAMS + 16)
        room = (
            new_records(Race),
            new_records(Pad),
            new_records(self.variant.state_layout),
            states,
            streams,
        )
        while not self.plans[0].stopped:
            with self.lock:
                first = self.claimed
                self.claimed = last = min(first + chunk, len(batch))
            started = time.perf_counter()
            results = (batch.scores, batch.ranks, batch.moves)
            self.kernel(self.variant.rules, self.plans, *room, first, last, *results)
            if first == last:
                return
            with self.lock:
                self.done += last - first
            if time.perf_counter() - started < _CHUNK_SECONDS:
                chunk *= 2


def _plan(
    variant: Variant, bots: Sequence[str | Bot] | None, seed: int | None
) -> Records[selfplay.Plan]:
    if bots is None:
        bots = ["random"] * variant.players
    if not isinstance(bots, list | tuple) or len(bots) != variant.players:
        raise OptionError(
            "wrong_bot_count",
            "bots must be a list of {players}, one for each seat, not {value}.",
            players=variant.players,
            value=quoted(bots),
        )
    plans = new_records(selfplay.Plan)
    plans[0].key = key_for(seed, "batch")
    for seat, given in enumerate(bots):
        bot = new_bot(given) if isinstance(given, str) else given
        if not isinstance(bot, BuiltInBot):
            raise OptionError(
                "not_a_built_in_bot",
                "simulate runs built-in bots only, not {value}. Play your own through Game.",
                value=quoted(given),
            )
        if bot.seconds is not None:
            raise OptionError(
                "seconds_do_not_repeat",
                'simulate must repeat exactly, so give search nodes, as in "search:nodes=2000".',
            )
        plans[0].kind[seat], plans[0].nodes[seat] = bot.kind, bot.nodes or USUAL_NODES
    return plans
