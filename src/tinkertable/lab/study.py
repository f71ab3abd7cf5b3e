"""The games behind a report: self-play, and matchups between unlike players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import LEVEL, LEVELS, new_bot
from tinkertable.jit.random import splitmix
from tinkertable.runs.batch import built_in_bot
from tinkertable.runs.pools import Pool
from tinkertable.runs.tally import Tally, TallyJob
from tinkertable.runs.threads import MAX_THREADS, Progress
from tinkertable.spec.variant import Variant

Cores = int | Pool  # so many threads of this process, or a cluster

LAB_NODES = 500  # Fewer than `simulate` gives a search, since a report needs thousands of games.
DEFAULT_SEARCH_BOT = f"search:nodes={LAB_NODES}"
GAME_COUNTS = range(20, 100_000_001)

# A matchup gets one game for so many of self-play, within these bounds.
_QUICK_MATCHUP = (25, 60, 4000)
_SLOW_MATCHUP = (500, 24, 240)


@dataclass(frozen=True)
class Config:
    """Who plays what, and with what luck."""

    variant: Variant
    bot: str
    seed: int

    @property
    def searches(self) -> bool:
        return new_bot(self.bot).looks_ahead

    @property
    def usual_games(self) -> int:
        """As many as a report can play in a minute or two."""
        return 2000 if self.searches else 20_000 if new_bot(self.bot).kind == LEVEL else 100_000

    def self_play(self, numbers: range, cores: Cores, progress: Progress | None = None) -> Tally:
        job = TallyJob(self.variant, [self.bot] * self.variant.players, self.seed)
        return play_tally(cores, job, numbers, progress)


@dataclass(frozen=True)
class Matchup:
    """One team plays unlike the rest. It sits in each place in turn, for so many games each."""

    key: str
    label: str
    bot: str
    rivals: str
    games: int
    strategy: str | None = None

    def jobs(self, config: Config) -> Iterator[TallyJob]:
        variant, teams = config.variant, config.variant.teams
        for team in range(teams):
            seats = range(variant.players)
            bots = [self.bot if seat % teams == team else self.rivals for seat in seats]
            strategy = (self.strategy, team) if self.strategy else None
            yield TallyJob(variant, bots, splitmix(config.seed % 2**63, team), strategy)


@dataclass(frozen=True)
class Study:
    config: Config
    tally: Tally
    matchups: Mapping[Matchup, Sequence[Tally]] = field(default_factory=dict)  # by team


def new_config(variant: Variant, bot: str, seed: int) -> Config:
    """Check the game and the bot, and name the bot in one form, with its budget."""
    variant.statistics()  # A game that has none is refused here, before any file is made.
    made = built_in_bot(bot)
    nodes = vars(made).get("nodes", LAB_NODES)  # A bot holds only a budget that it was given.
    return Config(variant, f"{made.name}:nodes={nodes}" if made.settings else made.name, seed)


def check_sizes(games: int, cores: Cores) -> None:
    whole_number("games", games, GAME_COUNTS)
    if not isinstance(cores, Pool):
        whole_number("threads", cores, range(1, MAX_THREADS + 1))


def play_tally(cores: Cores, job: TallyJob, numbers: range, progress: Progress | None) -> Tally:
    if not isinstance(cores, Pool):
        return job.play(numbers, cores, progress)
    if not numbers:
        return cores.collect(cores.submit(job, numbers))[0]
    batches = (tally for _, tally in cores.play(job, [numbers]))
    total = next(batches)
    for tally in batches:
        total += tally
        if progress:
            progress(total.games)
    return total


def skill_matchups(config: Config, games: int) -> list[Matchup]:
    search_bot = config.bot if config.searches else DEFAULT_SEARCH_BOT
    matchups = (("greedy", "random", _QUICK_MATCHUP), (search_bot, "greedy", _SLOW_MATCHUP))
    return [
        Matchup(
            f"{bot.partition(':')[0]}_against_{rivals}",
            f"{bot} against {rivals}",
            bot,
            rivals,
            _games_per_team(config, games, size),
        )
        for bot, rivals, size in matchups
    ]


def strategy_matchups(config: Config, games: int) -> list[Matchup]:
    if config.bot == "random":  # It weighs nothing, so it cannot be steered.
        return []
    each = _games_per_team(config, games, _QUICK_MATCHUP)
    return [
        Matchup(strategy.key, strategy.label, config.bot, config.bot, each, strategy.key)
        for strategy in config.variant.statistics().strategies
        if not strategy.is_plan or new_bot(config.bot).name in LEVELS  # Only these follow a plan.
    ]


def _games_per_team(config: Config, games: int, size: tuple[int, int, int]) -> int:
    one_in, least, most = size
    return min(max(games // one_in, min(least, games)), most) // config.variant.teams


def total_games(config: Config, games: int, matchups: Sequence[Matchup]) -> int:
    return games + config.variant.teams * sum(each.games for each in matchups)


def run_study(
    config: Config,
    games: int,
    matchups: Sequence[Matchup] = (),
    cores: Cores = 1,
    progress: Progress = lambda done: None,
) -> Study:
    check_sizes(games, cores)
    tally = config.self_play(range(games), cores, progress)
    before = games
    results: dict[Matchup, list[Tally]] = {matchup: [] for matchup in matchups}
    for matchup, tallies in results.items():
        for job in matchup.jobs(config):
            show = offset_progress(before, progress)
            tallies.append(play_tally(cores, job, range(matchup.games), show))
            before += matchup.games
    return Study(config, tally, results)


def offset_progress(before: int, progress: Progress) -> Progress:
    """Report one batch's progress as part of a whole, of which so many games came before it."""
    return lambda done: progress(before + done)
