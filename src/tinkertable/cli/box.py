"""`tinkertable box`: keep the score of a game that is played with the real box."""

from pathlib import Path
from typing import Annotated

import typer

from tinkertable.base.errors import OptionError
from tinkertable.cli.arguments import GAME_HELP, GameOptions, read_game_options


def box(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help=f"{GAME_HELP} With --resume, a saved game's file."),
    ] = None,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Who plays, in order.")
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many play.")] = None,
    option: GameOptions = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the last such game, or with a file.")
    ] = False,
) -> None:
    """Keep the score of a game on a real table, and ask for hints."""
    from tinkertable.cli.terminal.box import BoxLoop, new_box, open_box

    if resume:
        if option or names or players is not None:
            raise OptionError("resume_as_saved", "A saved game keeps its players and options.")
        BoxLoop(open_box(Path(game) if game else None)).run()
    elif game is None:
        raise OptionError("which_game", 'Name the game, as in "box ingenious Ada Bo".')
    else:
        BoxLoop(new_box(game, names or [], players, read_game_options(game, option))).run()
