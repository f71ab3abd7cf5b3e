"""Runs the arena: checks what was asked, resumes, has the games played, and counts them."""

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

from tinkertable.arena import ratings
from tinkertable.arena.play import Entrant, Match, close_bot_processes
from tinkertable.arena.results import ArenaResult, SequentialResult
from tinkertable.arena.results_file import Header, ResultsFile
from tinkertable.arena.schedule import Schedule
from tinkertable.arena.sequential import DEFAULT_ERROR_RATE, DEFAULT_MARGIN, SequentialTest
from tinkertable.arena.standings import Standings
from tinkertable.base.cores import all_cores
from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.text import listed
from tinkertable.base.validation import seed_or_new, whole_number
from tinkertable.base.version import __version__
from tinkertable.bots.builtin import BuiltInBot, new_bot
from tinkertable.core.registry import find_variant
from tinkertable.runs.cluster import Cluster
from tinkertable.runs.pools import InlinePool, Pool, ProcessPool
from tinkertable.runs.user_bots.host import DEFAULT_MOVE_SECONDS
from tinkertable.runs.user_bots.spec import is_user_bot_name, read_user_bot, user_bot_from_object
from tinkertable.spec.variant import Variant

DEFAULT_GAMES = 200
DEFAULT_GAMES_TO_SETTLE = 20_000
MAX_BOTS = 32
MAX_GAMES = 10_000_000
MAX_WORKERS = 1024
MAX_MOVE_SECONDS = 24 * 60 * 60

Progress = Callable[[ArenaResult, int], object]

_REPORT_SECONDS = 0.5
_REPORTING_SHARE = 0.02  # of the run's time, at most
_QUICK_RESAMPLES = 80


def run_arena(
    game: str,
    bots: Sequence[object],
    *,
    players: int = 2,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    results: str | os.PathLike[str] | None = None,
    until_settled: bool = False,
    error_rate: float = DEFAULT_ERROR_RATE,
    margin: float = DEFAULT_MARGIN,
    move_seconds: float = DEFAULT_MOVE_SECONDS,
    anchored: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> ArenaResult:
    """Play `games` in all among some bots, with seats rotated over the same deals, and rate them.

    A bot is a name, such as "search:nodes=500" or "mybot.py:Bot", or a class or an object with
    `choose(view)`. Games are added to the file `results` as they end, and a run that finds its own
    games there goes on from them. `progress` is called now and then with the results so far and
    the number of games planned. With `anchored`, levels among the bots keep their fixed ratings.
    """
    variant, entrants = find_variant(game, players, options), _read_entrants(bots)
    names = _unique_names(entrants)
    anchors = _anchors(variant, entrants) if anchored else None
    move_seconds = _number("move_seconds", move_seconds, MAX_MOVE_SECONDS)
    test = SequentialTest(_number("error_rate", error_rate, 0.5), _number("margin", margin, 0.25))
    if until_settled and len(entrants) != 2:
        raise OptionError("settle_two", "The test compares two bots, not {n}.", n=len(entrants))
    schedule = Schedule(len(entrants), variant.players, variant.teams)
    games = _games(games, schedule, until_settled)
    standings = Standings(schedule, games, test if until_settled else None)
    with ExitStack() as stack:
        stack.callback(close_bot_processes)
        match = Match(variant, entrants, schedule, seed_or_new(seed), move_seconds)
        code = _load_user_bots(match, names)
        pool = stack.enter_context(_new_pool(workers, cluster))
        if not isinstance(pool, InlinePool):
            close_bot_processes()
        results_file = ResultsFile(None if results is None else Path(results))
        stack.callback(results_file.close)
        if seed is None and results_file.header:
            match = replace(match, seed=seed_or_new(results_file.header["seed"]))
        if results_file.header and isinstance(stored := results_file.header["options"], dict):
            resumed = {
                each.name: each.resumed(
                    options.get(each.name, each.values[0]), stored.get(each.name)
                )
                for each in variant.options
                if each.name in stored
            }
            variant = find_variant(game, players, options | resumed)
            match = replace(match, variant=variant)
        played = results_file.resume(_header(match, names, code), schedule)

        def current_result(resamples: int) -> ArenaResult:
            tested = SequentialResult(test.verdict, test.error_rate, test.margin)
            return ArenaResult(
                variant.name,
                variant.players,
                variant.written_options(),
                match.seed,
                standings.bot_stats(names, resamples, anchors),
                tested if until_settled else None,
                tuple(standings.counted),
                results_file,
                bool(anchors),
            )

        for outcome in played.values():
            standings.add(outcome)
        report = _throttle(lambda: progress and progress(current_result(_QUICK_RESAMPLES), games))
        report()
        for _, batch in pool.play(match, [] if standings.is_done else _unplayed(played, games)):
            results_file.append(b"".join(line for _, line in batch))
            for outcome, _ in batch:
                standings.add(outcome)
            if standings.is_done:
                break
            report()
    return current_result(ratings.RESAMPLES)


def _anchors(variant: Variant, entrants: Sequence[Entrant]) -> dict[int, float]:
    """Give the rating of each bot that is a level, at the level's own budget."""
    if not (levels := variant.level_ratings):
        raise variant.unsupported("ratings for its levels")
    bots = {at: new_bot(each) for at, each in enumerate(entrants) if isinstance(each, str)}
    anchors = {
        at: float(levels[bot.name])
        for at, bot in bots.items()
        if bot.name in levels and bot.nodes == type(bot).nodes
    }
    if not anchors:
        raise OptionError(
            "no_anchor",
            "Anchored ratings need a level among the bots, with no budget given: {levels}.",
            levels=listed(list(levels), "or"),
        )
    return anchors


def _games(games: int | None, schedule: Schedule, until_settled: bool) -> int:
    if games is not None:
        return whole_number("games", games, range(1, MAX_GAMES + 1))
    default = DEFAULT_GAMES_TO_SETTLE if until_settled else DEFAULT_GAMES
    return math.ceil(default / schedule.games_per_round) * schedule.games_per_round


def _new_pool(workers: int | None, cluster: str | None) -> Pool:
    if cluster is not None:
        return Cluster(cluster, workers)
    if workers is None:
        workers = all_cores()
    count = whole_number("workers", workers, range(1, MAX_WORKERS + 1))
    return InlinePool() if count == 1 else ProcessPool(count)


def _load_user_bots(match: Match, names: Sequence[str]) -> dict[str, str]:
    """Have one that cannot load fail before any game, and give a digest of each one's file."""
    code = {}
    for bot, name in enumerate(names):
        if bot_process := match.bot_process(bot):
            bot_process.load()
            code[name] = bot_process.digest
    return code


def _header(match: Match, names: Sequence[str], code: dict[str, str]) -> Header:
    """Write down all that decides the games."""
    return {
        "game": match.variant.name,
        "players": match.variant.players,
        "options": match.variant.written_options(),
        "bots": names,
        "seed": match.seed,
        "move_seconds": match.move_seconds,
        "code": code,
        "release": __version__,
    }


def _unplayed(played: Collection[int], games: int) -> Iterator[range]:
    """Give the games still to play, counted from 0, from the numbers of those that were."""
    start = 0
    for number in sorted(number for number in played if number <= games):
        yield range(start, number - 1)
        start = number
    yield range(start, games)


def _throttle(action: Callable[[], object]) -> Callable[[], None]:
    due = 0.0

    def act_if_due() -> None:
        nonlocal due
        if (started := time.monotonic()) >= due:
            work = time.thread_time()
            action()
            due = started + max(_REPORT_SECONDS, (time.thread_time() - work) / _REPORTING_SHARE)

    return act_if_due


def _number(name: str, value: Any, most: float) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and 0 < float(value) <= most:
        return float(value)
    raise OptionError(
        "bad_number",
        "{name} must be above 0 and at most {most}, not {value}.",
        name=name,
        most=most,
        value=quoted(value),
    )


def _read_entrants(bots: object) -> list[Entrant]:
    if not isinstance(bots, list | tuple) or not 2 <= len(bots) <= MAX_BOTS:
        raise OptionError(
            "wrong_entrants",
            "The arena needs a list of 2 to {most} bots, not {value}.",
            most=MAX_BOTS,
            value=quoted(bots),
        )
    return [_read_entrant(bot) for bot in bots]


def _unique_names(entrants: Sequence[Entrant]) -> list[str]:
    """Number a name that comes again, as in "greedy #2"."""
    seen: Counter[str] = Counter()
    names = []
    for entrant in entrants:
        name = entrant if isinstance(entrant, str) else entrant.name
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return names


def _read_entrant(bot: object) -> Entrant:
    if isinstance(bot, BuiltInBot):  # It is made afresh for each game, with that game's seed.
        given = [f"{name}={getattr(bot, name)}" for name in bot.settings if getattr(bot, name)]
        return ":".join([bot.name, *given])
    if not isinstance(bot, str):
        return user_bot_from_object(bot)
    if is_user_bot_name(bot):
        return read_user_bot(bot)
    new_bot(bot)
    return bot.strip()
