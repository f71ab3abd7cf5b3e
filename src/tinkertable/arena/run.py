"""Runs the arena: checks what was asked, resumes, has the games played, and counts them."""

import math
import os
import secrets
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

import tinkertable
from tinkertable.arena import ratings
from tinkertable.arena.play import Entrant, Fixture, close_lodgings
from tinkertable.arena.results import ArenaResult, Question
from tinkertable.arena.results_file import Heading, Journal
from tinkertable.arena.schedule import Schedule
from tinkertable.arena.sequential import DEFAULT_ERROR_RATE, DEFAULT_MARGIN, SequentialTest
from tinkertable.arena.standings import Scoreboard
from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import BuiltInBot, new_bot
from tinkertable.core.registry import find_variant
from tinkertable.runs.cluster import Cluster
from tinkertable.runs.pools import Pool, Processes, ThisThread, all_cores
from tinkertable.runs.user_bots.host import DEFAULT_MOVE_SECONDS
from tinkertable.runs.user_bots.spec import names_own_bot, own_bot_from, read_own_bot

DEFAULT_GAMES = 200
DEFAULT_GAMES_TO_SETTLE = 20_000
MAX_BOTS = 32
MAX_GAMES = 10_000_000
MAX_WORKERS = 1024
MAX_MOVE_SECONDS = 24 * 60 * 60

Progress = Callable[[ArenaResult, int], object]

_REPORT_SECONDS = 0.5
_REPORTING_SHARE = 0.02  # of the run's time, at most
_QUICK_DRAWS = 80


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
    progress: Progress | None = None,
    **options: Any,
) -> ArenaResult:
    """Play `games` in all among some bots, with seats rotated over the same deals, and rate them.

    A bot is a name, such as "search:nodes=500" or "mybot.py:Bot", or a class or an object with
    `choose(view)`. Games are added to the file `results` as they end, and a run that finds its own
    games there goes on from them. `progress` is called now and then with the results so far and
    the number of games planned.
    """
    variant, entrants = find_variant(game, players, options), read_entrants(bots)
    names = names_of(entrants)
    move_seconds = _number("move_seconds", move_seconds, MAX_MOVE_SECONDS)
    test = SequentialTest(_number("error_rate", error_rate, 0.5), _number("margin", margin, 0.25))
    if until_settled and len(entrants) != 2:
        raise OptionError("settle_two", "The test compares two bots, not {n}.", n=len(entrants))
    schedule = Schedule(len(entrants), variant.players, variant.teams)
    board = Scoreboard(
        schedule, _games(games, schedule, until_settled), test if until_settled else None
    )
    with ExitStack() as stack:
        stack.callback(close_lodgings)
        fixture = Fixture(variant, entrants, schedule, _seed(seed), move_seconds)
        code = _load_own_bots(fixture, names)
        pool = stack.enter_context(_new_pool(workers, cluster))
        if not isinstance(pool, ThisThread):
            close_lodgings()
        journal = stack.enter_context(closing(Journal(None if results is None else Path(results))))
        if seed is None and journal.heading:
            fixture = replace(fixture, seed=_seed(journal.heading["seed"]))
        played = journal.resume(_heading(fixture, names, code), schedule)

        def so_far(draws: int) -> ArenaResult:
            return ArenaResult(
                variant.name,
                variant.players,
                variant.written_options(),
                fixture.seed,
                board.placings(names, draws),
                Question(test.verdict, test.error_rate, test.margin) if until_settled else None,
                tuple(board.counted),
                journal,
            )

        for outcome in played.values():
            board.add(outcome)
        report = _now_and_then(lambda: progress and progress(so_far(_QUICK_DRAWS), board.games))
        report()
        for _, batch in pool.play(fixture, [] if board.is_done else _gaps(played, board.games)):
            journal.append(b"".join(line for _, line in batch))
            for outcome, _ in batch:
                board.add(outcome)
            if board.is_done:
                break
            report()
    return so_far(ratings.DRAWS)


def _games(games: int | None, schedule: Schedule, until_settled: bool) -> int:
    if games is not None:
        return whole_number("games", games, range(1, MAX_GAMES + 1))
    usual = DEFAULT_GAMES_TO_SETTLE if until_settled else DEFAULT_GAMES
    return math.ceil(usual / schedule.games_a_round) * schedule.games_a_round


def _new_pool(workers: int | None, cluster: str | None) -> Pool:
    if cluster is not None:
        return Cluster(cluster, workers)
    if workers is None:
        workers = all_cores()
    count = whole_number("workers", workers, range(1, MAX_WORKERS + 1))
    return ThisThread() if count == 1 else Processes(count)


def _seed(seed: int | None) -> int:
    """With none given, draw one that is short enough to type, so that any run can be repeated."""
    return secrets.randbelow(1_000_000) if seed is None else whole_number("seed", seed)


def _load_own_bots(fixture: Fixture, names: Sequence[str]) -> dict[str, str]:
    """Have a faulty one fail before any game, and give a digest of each one's file."""
    code = {}
    for bot, name in enumerate(names):
        if lodging := fixture.lodging(bot):
            lodging.load()
            code[name] = lodging.digest
    return code


def _heading(fixture: Fixture, names: Sequence[str], code: dict[str, str]) -> Heading:
    """Write down all that decides the games."""
    return {
        "game": fixture.variant.name,
        "players": fixture.variant.players,
        "options": fixture.variant.written_options(),
        "bots": names,
        "seed": fixture.seed,
        "move_seconds": fixture.move_seconds,
        "code": code,
        "release": tinkertable.__version__,
    }


def _gaps(played: Collection[int], games: int) -> Iterator[range]:
    """Give the games still to play, counted from 0, from the numbers of those that were."""
    start = 0
    for number in sorted(number for number in played if number <= games):
        yield range(start, number - 1)
        start = number
    yield range(start, games)


def _now_and_then(action: Callable[[], object]) -> Callable[[], None]:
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


def read_entrants(bots: object) -> list[Entrant]:
    if not isinstance(bots, list | tuple) or not 2 <= len(bots) <= MAX_BOTS:
        raise OptionError(
            "wrong_entrants",
            "The arena needs a list of 2 to {most} bots, not {value}.",
            most=MAX_BOTS,
            value=quoted(bots),
        )
    return [_read(bot) for bot in bots]


def names_of(entrants: Sequence[Entrant]) -> list[str]:
    """Number a name that comes again, as in "greedy #2"."""
    seen: Counter[str] = Counter()
    names = []
    for entrant in entrants:
        name = entrant if isinstance(entrant, str) else entrant.name
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return names


def _read(bot: object) -> Entrant:
    if isinstance(bot, BuiltInBot):  # It is made afresh for each game, with that game's seed.
        given = [f"{name}={getattr(bot, name)}" for name in bot.settings if getattr(bot, name)]
        return ":".join([bot.name, *given])
    if not isinstance(bot, str):
        return own_bot_from(bot)
    if names_own_bot(bot):
        return read_own_bot(bot)
    new_bot(bot)
    return bot.strip()
