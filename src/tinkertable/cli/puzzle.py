"""`tinkertable puzzle`: find the one good move."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from tinkertable.base.validation import whole_number
from tinkertable.cli.arguments import GameName


def puzzle(
    game: GameName,
    rating: Annotated[
        int | None, typer.Option(metavar="N", help="Go through puzzles that are about so hard.")
    ] = None,
    theme: Annotated[
        str | None, typer.Option(metavar="NAME", help="Go through puzzles with this theme.")
    ] = None,
) -> None:
    """Solve the day's puzzle, or with --rating or --theme one after another."""
    from tinkertable.cli.terminal.puzzles import solve, solve_many
    from tinkertable.coach.puzzles import daily_puzzle
    from tinkertable.core.registry import load_game

    name = load_game(game).name
    if rating is None and theme is None:
        solve(daily_puzzle(name, datetime.now(UTC).date()))
    else:
        solve_many(
            name, whole_number("--rating", 1500 if rating is None else rating, range(4001)), theme
        )
