"""`tinkertable rules`: a game's rules, or the list of games."""

from typing import Annotated

import typer

from tinkertable.cli.arguments import GAME_HELP
from tinkertable.cli.output import new_console
from tinkertable.core.registry import GAMES, game_folder


def rules(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help=GAME_HELP)] = None,
) -> None:
    """Read a game's rules and options."""
    if game is not None:
        print_rules(game)
        return
    for name, blurb in GAMES.items():
        print(f"{name:<{max(map(len, GAMES))}}   {blurb}")
    print('\nRead one with "tinkertable rules GAME".')


def print_rules(game: str) -> None:
    from rich.markdown import Markdown

    page = game_folder(game) / "rules.md"
    console = new_console()
    console.print(Markdown(page.read_text(encoding="utf-8")), width=min(console.width, 100))
