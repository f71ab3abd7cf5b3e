"""`tinkertable simulate`: many games between built-in bots."""

import json
import time
from typing import Annotated, Any

import typer

import tinkertable as tt
from tinkertable.base.cores import all_cores
from tinkertable.base.text import counted, printable
from tinkertable.base.validation import whole_number
from tinkertable.cli.arguments import (
    AsJson,
    GameName,
    GameOptions,
    Seed,
    Threads,
    read_game_options,
)
from tinkertable.cli.output import progress_bar
from tinkertable.core.registry import find_variant


def simulate(
    game: GameName,
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[BOT]...",
            help="One for each seat, or one for all: random, greedy, club, master:nodes=N...",
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="By default 2, or as many as the bots.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 10_000,
    option: GameOptions = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Play many games between bots, and sum them up."""
    from tinkertable.runs.batch import MAX_GAMES

    options = read_game_options(game, option)
    seats = bots or ["random"]
    variant = find_variant(game, max(len(seats), 2) if players is None else players, options)
    if len(seats) == 1:
        seats = seats * variant.players
    whole_number("games", games, range(1, MAX_GAMES + 1))
    threads = all_cores() if threads is None else threads
    tt.simulate(game, variant.players, 0, seats, seed, threads, **options)  # to compile untimed
    started = time.perf_counter()
    with progress_bar("Playing", games) as show:
        batch = tt.simulate(
            game, variant.players, games, seats, seed, threads, progress=show, **options
        )
    summary: dict[str, Any] = {
        "game": variant.name,
        "options": variant.written_options(),
        "games": games,
        "moves": int(batch.moves.sum(dtype="int64")),
        "seconds": round(time.perf_counter() - started, 3),
        "seats": [
            {"bot": bot, "wins": float(wins), "mean_score": float(score)}
            for bot, wins, score in zip(seats, batch.wins, batch.scores.mean(axis=0), strict=True)
        ],
    }
    print(json.dumps(summary) if as_json else _summary_text(variant.title, summary))


def _summary_text(title: str, summary: dict[str, Any]) -> str:
    games = summary["games"]
    lines = [
        f"{counted(games, 'game')} of {title} in {summary['seconds']:.2f} s, "
        f"with {summary['moves'] / games:.1f} moves in a game.",
        "",
        f"{'Seat':<6}{'Bot':<22}{'Wins':>7}{'Mean score':>13}",
    ]
    for number, seat in enumerate(summary["seats"]):
        bot = printable(seat["bot"], 21)
        lines.append(f"{number:<6}{bot:<22}{seat['wins']:>7.1%}{seat['mean_score']:>13.2f}")
    return "\n".join(lines)
