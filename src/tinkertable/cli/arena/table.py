"""The arena's table in the terminal, live and at the end."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table

from tinkertable.arena import run
from tinkertable.arena.results import ArenaResult
from tinkertable.base.text import counted, printable
from tinkertable.cli.output import new_console
from tinkertable.core.registry import load_game


@contextmanager
def live() -> Iterator[run.Progress | None]:
    """Keep a table up to date on standard error, if that is a terminal."""
    console = new_console(errors=True)
    if not console.is_terminal:
        yield None
        return
    bar = Progress(BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), console=console)

    def update(result: ArenaResult, planned: int) -> None:
        if not bar.task_ids:
            bar.add_task("", total=planned, completed=result.games)
        bar.update(bar.task_ids[0], completed=result.games)
        display.update(Group(_table(result), "", bar, *_forfeits(result)) if result.games else bar)

    with Live(console=console, transient=True, redirect_stdout=False) as display:
        yield update


def show(result: ArenaResult, results: Path | None) -> None:
    console = new_console()
    if not console.is_terminal:
        console.width = 200  # A file or a pipe has no edge at which to fold names.
    title, players = load_game(result.game).title, counted(result.players, "player")
    console.print(
        f"{counted(result.games, 'game')} of {title} for {players}, seed {result.seed}.\n"
    )
    console.print(_table(result))
    notes = [*_verdict(result), *_forfeits(result)]
    if lost := next((game.number for game in result.outcomes if game.forfeit), None):
        file = f' --results "{printable(str(results))}"' if results else ""
        notes.append(f"For that game's record: tinkertable arena record {lost}{file}")
    if notes:
        console.print("", *notes, sep="\n", soft_wrap=True)


def _table(result: ArenaResult) -> Table:
    table = Table(box=None, pad_edge=False, collapse_padding=True)
    table.add_column("Bot", overflow="fold")
    for heading in ("Elo", "(95%)", "Score", "(95%)", "Wins", "Points", "Games", "Forfeits"):
        table.add_column(heading, justify="right", no_wrap=True)
    sign = "" if result.anchored else "+"
    for bot in sorted(result.bots, key=lambda bot: -bot.rating):
        table.add_row(
            printable(bot.name),
            f"{round(bot.rating):{sign}}",
            f"{round(bot.rating_low):{sign}}..{round(bot.rating_high):{sign}}",
            f"{bot.score:.1%}",
            f"{100 * bot.score_low:.0f}..{bot.score_high:.0%}",
            f"{bot.wins:.0%}",
            "" if bot.mean_points is None else f"{bot.mean_points:.1f}",
            f"{bot.games:,}",
            f"{bot.forfeits:,}",
        )
    return table


def _verdict(result: ArenaResult) -> Iterator[str]:
    if not (test := result.test):
        return
    first, second = (printable(bot.name) for bot in result.bots)
    if test.verdict is None:
        yield "Not settled. More --games may settle it."
        return
    found = {
        "stronger": f"{first} is stronger than {second}",
        "weaker": f"{first} is weaker than {second}",
        "even": f"they are even, with scores within {100 * test.margin:g} points of 50%",
    }[test.verdict]
    yield f"Settled: {found} (error rate {100 * test.error_rate:g}%)."


def _forfeits(result: ArenaResult) -> Iterator[str]:
    """Give the first reason of each kind for each bot, with how often that kind came."""
    firsts: dict[tuple[int, str], str] = {}
    counts: Counter[tuple[int, str]] = Counter()
    for game in result.outcomes:
        if lost := game.forfeit:
            counts[key := (game.bots[lost.seat], lost.kind)] += 1
            firsts.setdefault(key, f"game {game.number}: {lost.reason}")
    for (bot, kind), first in firsts.items():
        times = counted(counts[bot, kind], "game")
        yield printable(f"{result.bots[bot].name} forfeited {times} ({kind}), first {first}")
