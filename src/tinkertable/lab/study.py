"""The games behind a report: self-play, and matches between unlike players."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import new_bot
from tinkertable.jit.random import splitmix
from tinkertable.runs.batch import new_plan
from tinkertable.runs.pools import Pool
from tinkertable.runs.tally import Match, Tally
from tinkertable.runs.threads import MAX_THREADS, Progress
from tinkertable.spec.variant import Variant

Cores = int | Pool  # so many threads of this process, or a cluster

DEFAULT_NODES = 500
SEARCHER = f"search:nodes={DEFAULT_NODES}"
GAMES = range(20, 100_000_001)

# A match gets one game for so many of self-play, within these bounds.
_QUICK_MATCH = (25, 60, 4000)
_SLOW_MATCH = (500, 24, 240)


@dataclass(frozen=True)
class Setting:
    """Who plays what, and with what luck."""

    variant: Variant
    bot: str
    seed: int

    @property
    def searches(self) -> bool:
        return new_bot(self.bot).looks_ahead

    def self_play(self, numbers: range, cores: Cores, progress: Progress | None = None) -> Tally:
        match = Match(self.variant, [self.bot] * self.variant.players, self.seed)
        return tally_on(cores, match, numbers, progress)


@dataclass(frozen=True)
class Challenge:
    """One side plays unlike the rest. It sits in each place in turn, for so many games each."""

    key: str
    label: str
    bot: str
    rivals: str
    games: int
    habit: str | None = None

    def matches(self, setting: Setting) -> Iterator[Match]:
        variant, sides = setting.variant, setting.variant.statistics().sides
        for side in range(sides):
            seats = range(variant.players)
            bots = [self.bot if seat % sides == side else self.rivals for seat in seats]
            habit = (self.habit, side) if self.habit else None
            yield Match(variant, bots, splitmix(setting.seed % 2**63, side), habit)


@dataclass(frozen=True)
class Study:
    setting: Setting
    tally: Tally
    challenges: Mapping[Challenge, Sequence[Tally]] = field(default_factory=dict)  # by side


def new_setting(variant: Variant, bot: str, seed: int) -> Setting:
    """Check the bot, and name it in one form. A search with no budget gets the lab's usual one."""
    made = new_bot(bot)
    new_plan(variant, [made] * variant.players, seed)
    nodes = made.nodes if ":" in bot else DEFAULT_NODES
    return Setting(variant, f"{made.name}:nodes={nodes}" if made.settings else made.name, seed)


def seed_or_new(seed: int | None) -> int:
    """Draw a seed that is short enough to type, so that any run can be repeated."""
    return secrets.randbelow(1_000_000) if seed is None else seed


def check_sizes(games: int, cores: Cores) -> None:
    whole_number("games", games, GAMES)
    if not isinstance(cores, Pool):
        whole_number("threads", cores, range(1, MAX_THREADS + 1))


def tally_on(cores: Cores, match: Match, numbers: range, progress: Progress | None) -> Tally:
    if not isinstance(cores, Pool):
        return match.play(numbers, cores, progress)
    if not numbers:
        return cores.collect(cores.submit(match, numbers))[0]
    batches = (tally for _, tally in cores.play(match, [numbers]))
    total = next(batches)
    for tally in batches:
        total += tally
        if progress:
            progress(total.games)
    return total


def skill_challenges(setting: Setting, games: int) -> list[Challenge]:
    searcher = setting.bot if setting.searches else SEARCHER
    rungs = (("greedy", "random", _QUICK_MATCH), (searcher, "greedy", _SLOW_MATCH))
    return [
        Challenge(
            f"{bot.partition(':')[0]}_against_{rivals}",
            f"{bot} against {rivals}",
            bot,
            rivals,
            _games_a_side(setting, games, size),
        )
        for bot, rivals, size in rungs
    ]


def habit_challenges(setting: Setting, games: int) -> list[Challenge]:
    if setting.bot == "random":  # It weighs nothing, so it cannot be steered.
        return []
    each = _games_a_side(setting, games, _QUICK_MATCH)
    return [
        Challenge(habit.key, habit.label, setting.bot, setting.bot, each, habit.key)
        for habit in setting.variant.statistics().habits
    ]


def _games_a_side(setting: Setting, games: int, size: tuple[int, int, int]) -> int:
    one_in, fewest, most = size
    return min(max(games // one_in, min(fewest, games)), most) // setting.variant.statistics().sides


def games_in_all(setting: Setting, games: int, challenges: Sequence[Challenge]) -> int:
    return games + setting.variant.statistics().sides * sum(each.games for each in challenges)


def run_study(
    setting: Setting,
    games: int,
    challenges: Sequence[Challenge] = (),
    cores: Cores = 1,
    progress: Progress = lambda done: None,
) -> Study:
    check_sizes(games, cores)
    tally = setting.self_play(range(games), cores, progress)
    before = games
    results: dict[Challenge, list[Tally]] = {challenge: [] for challenge in challenges}
    for challenge, tallies in results.items():
        for match in challenge.matches(setting):
            tallies.append(tally_on(cores, match, range(challenge.games), after(before, progress)))
            before += challenge.games
    return Study(setting, tally, results)


def after(before: int, progress: Progress) -> Progress:
    """Report one batch's progress as part of a whole, of which so many games came before it."""
    return lambda done: progress(before + done)
