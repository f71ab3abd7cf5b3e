"""`tinkertable review`: where a game was won and lost."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tinkertable.base.json import as_json as json_values
from tinkertable.base.validation import whole_number
from tinkertable.cli.arguments import AsJson
from tinkertable.cli.output import progress_bar


def review(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="A record, finished or not. By default, the last game played in the terminal.",
        ),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", help="Whose costliest moves to show. By default, the people's."),
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(metavar="N", help="How long to think about each move.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a game's winning chances, its costliest moves, and how much was luck."""
    from tinkertable.cli.terminal.review import ReviewLoop
    from tinkertable.cli.terminal.saves import last_played, open_past
    from tinkertable.coach import review as coach
    from tinkertable.core.snapshot import count_moves

    saved = open_past(file or last_played())
    if seat is not None:
        whole_number("--seat", seat, range(saved.game.players))
    nodes = coach.REVIEW_NODES if nodes is None else nodes
    with progress_bar("Reviewing", count_moves(saved.game)) as progress:
        found = coach.review(saved.game, nodes=nodes, progress=progress)
    if as_json:
        print(json.dumps(found.to_json() | json_values(saved.annotations)))
    else:
        ReviewLoop(saved, found, nodes, seat).run()
