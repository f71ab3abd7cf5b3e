"""`tinkertable lab`: how fair a game is, how two configs compare, and what costs to change."""

import json
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tinkertable.base.cores import all_cores
from tinkertable.base.extras import require_extra
from tinkertable.base.files import require_writable, save_with_backup
from tinkertable.base.validation import seed_or_new, whole_number
from tinkertable.cli.arguments import (
    AsJson,
    ClusterAddress,
    GameName,
    GameOptions,
    Seed,
    Threads,
    read_game_options,
    with_default_command,
)
from tinkertable.cli.output import announce_backup, progress_bar
from tinkertable.core.registry import find_variant

if TYPE_CHECKING:
    from tinkertable.lab.study import Config, Cores

DEFAULT_BOT = "club"
DEFAULT_SECONDS = 180
MAX_SECONDS = 7 * 24 * 60 * 60


app = typer.Typer(
    cls=with_default_command("report"),
    no_args_is_help=True,
    help="Measure how fair a game is. `lab GAME` is short for `lab report GAME`.",
)

Players = Annotated[int, typer.Option(metavar="N", help="How many play.")]
Bot = Annotated[str, typer.Option("--bot", metavar="BOT", help="Any built-in one, such as master.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="NAME", help="Writes NAME.html, NAME.json and NAME.csv."),
]


@app.command()
def report(
    game: GameName,
    option: GameOptions = None,
    players: Players = 2,
    bot: Bot = DEFAULT_BOT,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="By default 20,000; more of greedy, fewer of a search."),
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    cluster: ClusterAddress = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Play a game against itself, and write a report on its balance."""
    _require_extra()
    from tinkertable.cli.lab import arguments, summary
    from tinkertable.lab import exports, study
    from tinkertable.lab.findings import report_findings
    from tinkertable.lab.html.pages import report_page
    from tinkertable.lab.report import make_report

    config = _config(game, option or [], players, bot, seed_or_new(seed))
    games = config.usual_games if games is None else games
    paths = exports.output_paths(out or Path(f"{config.variant.name}-report"))
    matchups = [*study.skill_matchups(config, games), *study.strategy_matchups(config, games)]
    with (
        _cores(threads, cluster) as cores,
        progress_bar("Playing", study.total_games(config, games, matchups)) as show,
    ):
        found = make_report(study.run_study(config, games, matchups, cores, show))
    data = exports.report_json(found)
    html = report_page(found, arguments.option_texts(config, option or []))
    exports.save(paths, html, data, exports.report_rows(data))
    if as_json:
        print(json.dumps(data))
    else:
        summary.show(summary.heading(found), report_findings(found), paths)


@app.command()
def compare(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[GAME] A B",
            help="Each a card set or file, options such as start=even,chain=once, or `default`.",
        ),
    ],
    option: GameOptions = None,
    players: Players = 2,
    bot: Bot = DEFAULT_BOT,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Play so many of each, however long it takes."),
    ] = None,
    seconds: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Stop after so long; by default {DEFAULT_SECONDS}."),
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    cluster: ClusterAddress = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Say which of two card sets or sets of options is fairer."""
    started = time.monotonic()
    _require_extra()
    from tinkertable.cli.lab import arguments, summary
    from tinkertable.lab import comparison, exports
    from tinkertable.lab.html.pages import comparison_page

    game, (a, b) = arguments.read_game_and_configs(words, 2, option or [])
    seed = seed_or_new(seed)
    configs = [
        _config(game, [*(option or []), *arguments.read_config(game, word)], players, bot, seed)
        for word in (a, b)
    ]
    paths = exports.output_paths(out or Path(f"{configs[0].variant.name}-comparison"))
    if seconds is not None or games is None:
        given = DEFAULT_SECONDS if seconds is None else seconds
        seconds = whole_number("seconds", given, range(1, MAX_SECONDS + 1))
    games = 100_000 if games is None else games
    with (
        _cores(threads, cluster) as cores,
        progress_bar("Seconds" if seconds else "Playing", seconds or games) as show,
    ):
        studies = comparison.play_both(
            configs,
            games,
            started + seconds if seconds else None,
            cores,
            lambda done: show(int(time.monotonic() - started) if seconds else done),
        )
    found = comparison.compare((a, b), studies)
    data = exports.comparison_json(found)
    exports.save(paths, comparison_page(found, option or []), data, exports.comparison_rows(data))
    if as_json:
        print(json.dumps(data))
    else:
        summary.show(
            summary.comparison_heading(found), comparison.comparison_findings(found), paths
        )


@app.command()
def tune(
    cards: Annotated[list[str], typer.Argument(metavar="[GAME] SET", help="A card set or file.")],
    option: GameOptions = None,
    players: Players = 2,
    bot: Bot = DEFAULT_BOT,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="In a pass; by default half as many as in a report."),
    ] = None,
    passes: Annotated[int, typer.Option(metavar="N", help="The most rounds of changes.")] = 6,
    seed: Seed = None,
    threads: Threads = None,
    cluster: ClusterAddress = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The new card file: .csv or .xlsx.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a card file with costs that flatten the outliers."""
    _require_extra()
    from tinkertable.cli.lab import arguments, summary
    from tinkertable.lab import exports, tuning

    game, (word,) = arguments.read_game_and_configs(cards, 1, option or [])
    texts = [*(option or []), *arguments.read_config(game, word)]
    config = _config(game, texts, players, bot, seed_or_new(seed))
    games = config.usual_games // 2 if games is None else games
    whole_number("passes", passes, range(1, tuning.MAX_PASSES + 1))
    out = out or arguments.tuned_file_name(texts)
    require_writable(out)
    tuning.require_cards(config).card_file(out)  # to refuse a name now, and not after the games
    with (
        _cores(threads, cluster) as cores,
        progress_bar("Tuning", (passes + tuning.CHECKS) * games) as show,
    ):
        found = tuning.tune(config, games, passes, cores, show)
    backup = save_with_backup(out, found.after.statistics.card_file(out))
    if as_json:
        print(json.dumps(exports.tuning_json(found) | {"file": str(out)}))
        return
    summary.show(summary.heading(found.before), tuning.tuning_findings(found), [out])
    announce_backup(backup)


def _require_extra() -> None:
    require_extra("lab", "The lab", "matplotlib", "jinja2")


def _config(game: str, options: Sequence[str], players: int, bot: str, seed: int) -> "Config":
    from tinkertable.lab.study import new_config

    return new_config(find_variant(game, players, read_game_options(game, options)), bot, seed)


def _cores(threads: int | None, cluster: str | None) -> "AbstractContextManager[Cores]":
    from tinkertable.runs.cluster import Cluster

    if cluster is None:
        return nullcontext(all_cores() if threads is None else threads)
    return Cluster(cluster, threads)
