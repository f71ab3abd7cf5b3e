"""`tinkertable play`: a game in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from tinkertable.base.errors import OptionError
from tinkertable.cli.arguments import GAME_HELP, GameOptions, Seed


def play(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help=f"{GAME_HELP} With --resume, a saved game's file."),
    ] = None,
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEAT]...",
            help="Who plays, in order: person, person:NAME, a level (beginner, casual, club, "
            "expert, master), random, greedy, search, search:seconds=S, or your mybot.py:Bot.",
        ),
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many play.")] = None,
    option: GameOptions = None,
    seed: Seed = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the last unfinished game, or with a file.")
    ] = False,
) -> None:
    """Play in the terminal. It asks for whatever you leave out."""
    from tinkertable.cli.terminal import saves, setup
    from tinkertable.cli.terminal.play import PlayLoop

    if not resume:
        saved = setup.new_game(game, seats or [], players, option, seed)
    elif option or players is not None or seed is not None:
        raise OptionError("resume_as_saved", "A saved game keeps its players, options and seed.")
    else:
        saved = saves.open_game(Path(game)) if game else saves.last_unfinished()
        saved.seats = setup.fill_seats(
            seats or setup.confirm_user_bots(saved.seats), saved.game.players
        )
    PlayLoop(saved).run()
