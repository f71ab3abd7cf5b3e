"""The command line: a module or package for each command, which parses, calls and prints.

Commands import the engine only when they run, so that `--help` answers at once.
"""

import sys
from typing import Annotated

import typer

from tinkertable.base.errors import TinkertableError
from tinkertable.base.version import __version__
from tinkertable.cli import (
    analyse,
    arena,
    box,
    cards,
    lab,
    output,
    play,
    puzzle,
    replay,
    review,
    rules,
    serve,
    simulate,
)

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(box.box)
app.command()(analyse.analyse)
app.command()(replay.replay)
app.command()(review.review)
app.command()(puzzle.puzzle)
app.command()(rules.rules)
app.command()(simulate.simulate)
app.add_typer(arena.app, name="arena")
app.add_typer(cards.app, name="cards")
app.add_typer(lab.app, name="lab")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play, study and tinker with Ingenious and Gizmos."""
    if version:
        print(f"tinkertable {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    output.prepare()
    try:
        app(prog_name="tinkertable")
    except TinkertableError as error:
        print(f"tinkertable: {error}", file=sys.stderr)
        sys.exit(output.BAD_INPUT)
