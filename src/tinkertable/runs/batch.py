"""Many games at once, on threads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import LEVEL, RANDOM, Bot, BuiltInBot, new_bot
from tinkertable.bots.master.search import method_for, search_hooks, workspace_for
from tinkertable.bots.rollout import Race
from tinkertable.core.registry import find_variant
from tinkertable.jit.decorators import Hooks
from tinkertable.jit.random import Stream, derive_key
from tinkertable.jit.structs import Structs, new_structs
from tinkertable.runs import selfplay
from tinkertable.runs.threads import MAX_THREADS, Worker, run_on_threads
from tinkertable.runs.user_bots.spec import is_user_bot_name
from tinkertable.spec.hooks import BaseRules, MoveBuffer
from tinkertable.spec.variant import Variant

MAX_GAMES = 100_000_000
DEFAULT_NODES = 2000

_ELSEWHERE = (
    "{bot} is not a built-in bot, and only those run in compiled code. Your own can play in "
    '"tinkertable arena", "play" and "serve --bot", and in Python through Game and gymnasium_env.'
)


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
    games = whole_number("games", games, range(MAX_GAMES + 1))
    threads = whole_number("threads", threads, range(1, MAX_THREADS + 1))
    plans = new_plan(variant, bots, seed)
    shape = (games, variant.players)
    results = tuple(np.zeros(each, np.int32) for each in (shape, shape, games))
    all_random = _kinds(variant, plans[0]) == {RANDOM}
    hooks = (
        ((selfplay.choose, selfplay.choose_randomly),)
        if all_random
        else bot_hooks(variant, plans[0])
    )
    kernel: Any = variant.entry(
        selfplay.play_games,
        *hooks,
        (selfplay.on_event, selfplay.ignore_event),
        (selfplay.on_game_end, selfplay.store_results),
    )

    def new_worker() -> Worker:
        scratch = new_scratch(variant, variant.rules, plans[0])
        return lambda first, last: kernel(variant.rules, plans, scratch, first, last, results)

    run_on_threads(range(games), threads, new_worker, plans[0], progress)
    return Batch(*results)


def _kinds(variant: Variant, plan: selfplay.Plan) -> set[int]:
    return {int(plan.kind[seat]) for seat in range(variant.players)}


def bot_hooks(variant: Variant, plan: selfplay.Plan) -> Hooks:
    """Give the hooks for a plan's bots. The network is compiled only if one of them needs it."""
    if LEVEL not in _kinds(variant, plan):
        return ((selfplay.choose, selfplay.choose_by_kind),)
    seats = (seat for seat in range(variant.players) if plan.kind[seat] == LEVEL)
    looks_ahead = any(plan.noise[seat] == 0 for seat in seats)
    return (
        (selfplay.choose, selfplay.choose_by_kind_or_level),
        *search_hooks(variant, looks_ahead),
    )


def new_scratch(
    variant: Variant, rules: Structs[BaseRules], plan: selfplay.Plan
) -> selfplay.Scratch:
    # Spare structs keep two threads' small arrays off one line of the processor's cache.
    states = new_structs(variant.state_struct, selfplay.STATES + 1)
    streams = new_structs(Stream, selfplay.STREAMS + 16)
    bot_state: tuple[object, ...] = (new_structs(Race),)
    if LEVEL in _kinds(variant, plan):
        nodes = max(int(plan.nodes[seat]) for seat in range(variant.players))
        works = (workspace_for(variant, master)._replace(rules=rules) for master in (False, True))
        bot_state += (method_for(variant).new_scratch(nodes), *works)
    views = new_structs(variant.state_struct)
    return selfplay.Scratch(bot_state, new_structs(MoveBuffer), views, states, streams)


def built_in_bot(given: object) -> BuiltInBot:
    """Read a bot that is to play in compiled code, or say where it can play instead."""
    try:
        bot = new_bot(given) if isinstance(given, str) else given
    except OptionError as error:
        if is_user_bot_name(str(given)):
            raise OptionError(error.code, _ELSEWHERE, **error.params, bot=quoted(given)) from None
        raise
    if not isinstance(bot, BuiltInBot):
        raise OptionError("not_a_built_in_bot", _ELSEWHERE, bot=quoted(given), value=quoted(given))
    if bot.seconds is not None:
        raise OptionError(
            "seconds_do_not_repeat",
            'These games must repeat exactly, so give {bot} nodes, as in "{bot}:nodes=2000".',
            bot=bot.name,
        )
    return bot


def new_plan(
    variant: Variant, bots: Sequence[str | Bot] | None, seed: int | None
) -> Structs[selfplay.Plan]:
    if bots is None:
        bots = ["random"] * variant.players
    if not isinstance(bots, list | tuple) or len(bots) != variant.players:
        raise OptionError(
            "wrong_bot_count",
            "bots must be a list of {players}, one for each seat, not {value}.",
            players=variant.players,
            value=quoted(bots),
        )
    plans, bot_tuning = new_structs(selfplay.Plan), variant.bot_tuning()
    plans[0].key, plans[0].horizon = derive_key(seed, "batch"), bot_tuning.horizon
    for seat, given in enumerate(bots):
        bot = built_in_bot(given)
        plans[0].kind[seat], plans[0].nodes[seat] = bot.kind, bot.nodes or DEFAULT_NODES
        plans[0].noise[seat] = bot.noise * bot_tuning.beginner_noise
        plans[0].is_master[seat] = bot.is_master
    return plans
