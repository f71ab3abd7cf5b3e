"""`tinkertable arena`: matches and round robins, and the records of their games."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import tinkertable as tt
from tinkertable.base.errors import OptionError
from tinkertable.base.files import may_replace, require_writable, save_text, save_with_backup
from tinkertable.base.text import printable
from tinkertable.cli.arguments import (
    AsJson,
    ClusterAddress,
    GameName,
    GameOptions,
    Seed,
    read_game_options,
    with_default_command,
)
from tinkertable.cli.output import INTERRUPTED, announce_backup

app = typer.Typer(
    cls=with_default_command("run"),
    no_args_is_help=True,
    help="Rate bots against each other. `arena GAME BOT BOT` is short for `arena run ...`.",
)


@app.command()
def run(
    game: GameName,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...",
            help="Built in, such as greedy or search:nodes=500, or your own: mybot.py:Bot.",
        ),
    ],
    players: Annotated[int, typer.Option(metavar="N", help="How many play in a game.")] = 2,
    option: GameOptions = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="In all. By default about 200, or 20,000 at most to settle."
        ),
    ] = None,
    seed: Seed = None,
    until_settled: Annotated[
        bool,
        typer.Option("--until-settled", help="Stop once it is clear which of two is stronger."),
    ] = False,
    error_rate: Annotated[
        float | None,
        typer.Option(metavar="P", help="How often that may be wrong; by default 0.05."),
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(metavar="M", help="A score this near to 0.5 is even; by default 0.02."),
    ] = None,
    move_seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="Your bot forfeits if it takes longer; by default 10."),
    ] = None,
    anchored: Annotated[
        bool,
        typer.Option("--anchored", help="Rate on the levels' fixed scale. One must be playing."),
    ] = False,
    workers: Annotated[int | None, typer.Option(metavar="N", help="By default, all cores.")] = None,
    cluster: ClusterAddress = None,
    results: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keeps each game, and resumes from them.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each bot.")
    ] = None,
    games_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each seat of each game.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against each other, with seats rotated over the same deals, and rate them."""
    from tinkertable.arena.results import BOT_COLUMNS, GAME_COLUMNS
    from tinkertable.cli.arena import saves, table

    given = {"error_rate": error_rate, "margin": margin, "move_seconds": move_seconds}
    if not until_settled and (error_rate, margin) != (None, None):
        raise OptionError("needs_the_test", "--error-rate and --margin need --until-settled.")
    _require_distinct(results, csv, games_csv)
    for path, columns in ((csv, BOT_COLUMNS), (games_csv, GAME_COLUMNS)):
        _require_replaceable(path, "\ufeff" + ",".join(columns))
    with saves.results_file(results) as path:
        try:
            with table.live() as show:
                found = tt.run_arena(
                    game,
                    bots,
                    players=players,
                    games=games,
                    seed=seed,
                    workers=workers,
                    cluster=cluster,
                    results=path,
                    until_settled=until_settled,
                    anchored=anchored,
                    progress=show,
                    **{name: value for name, value in given.items() if value is not None},
                    **read_game_options(game, option),
                )
        except KeyboardInterrupt:
            if path.exists():
                more = "" if results else f' with --results "{printable(str(path))}"'
                print(f"Stopped. To go on, give the same command{more}.", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None
    if as_json:
        print(json.dumps(found.to_json()))
    else:
        table.show(found, results)
    for out, by_game in ((csv, False), (games_csv, True)):
        if out:
            save_text(out, found.to_csv(games=by_game))


@app.command()
def record(
    number: Annotated[int, typer.Argument(metavar="N", help="Which game, from 1.")],
    out: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default it is printed.")
    ] = None,
    results: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="By default, the latest run that was given none."),
    ] = None,
) -> None:
    """Give one game's record, for `tinkertable replay`."""
    from tinkertable.arena.results_file import read_game_record
    from tinkertable.cli.arena import saves

    results = results or saves.latest()
    _require_distinct(results, out)
    text = json.dumps(read_game_record(results, number), indent=1)
    if out is None:
        print(text)
    else:
        announce_backup(save_with_backup(out, text.encode() + b"\n"))


def _require_distinct(*paths: Path | None) -> None:
    given = [path.resolve() for path in paths if path]
    if len(set(given)) < len(given):
        raise OptionError("same_file", "Each output needs a file of its own.")


def _require_replaceable(path: Path | None, beginning: str) -> None:
    """Refuse before any game is played."""
    if path:
        require_writable(path)
        if not may_replace(path, beginning):
            raise OptionError(
                "not_an_arena_file",
                "{path} is not such a file of the arena's, so it stays. Choose another name.",
                path=path,
            )
