"""`tinkertable replay`: step through a record, sum it up, or draw it."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tinkertable.base.errors import OptionError
from tinkertable.base.files import save_text
from tinkertable.base.json import as_json as json_values
from tinkertable.base.validation import whole_number
from tinkertable.cli.arguments import AsJson


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record, or a position.")],
    svg_file: Annotated[
        Path | None, typer.Argument(metavar="[SVG]", help="Where --svg writes.")
    ] = None,
    move: Annotated[
        int | None, typer.Option(metavar="N", help="The position after so many moves.")
    ] = None,
    as_json: AsJson = False,
    svg: Annotated[bool, typer.Option("--svg", help="Draw the position as SVG.")] = False,
) -> None:
    """Step through a saved game, sum it up, or draw it."""
    from tinkertable.cli.terminal.replay import run_replay_loop
    from tinkertable.cli.terminal.saves import open_past
    from tinkertable.core.replay import game_after
    from tinkertable.core.results import Annotations
    from tinkertable.core.snapshot import count_moves

    if svg and as_json:
        raise OptionError("json_and_svg", "Choose either --json or --svg.")
    if svg_file and not svg:
        raise OptionError("one_record", "replay takes one record. To draw it in a file, add --svg.")
    game, names, _, told = past = open_past(file)
    total = count_moves(game)
    if move is not None:
        whole_number("--move", move, range(total + 1))
    if not (svg or as_json):
        run_replay_loop(past, move or 0)
        return
    game = game_after(game, total if move is None else move)
    if as_json:
        known = game.view(None).to_json()
        keys = ("game", "players", "options", "over", "to_move", "scores", "ranks", "position")
        if move not in (None, total):
            earlier = tuple(each for each in told.dropouts if each.moves <= move)
            told = Annotations(None, earlier, told.times[:move])
        ended = {"over": True, "to_move": None, "ranks": told.result.ranks} if told.result else {}
        print(json.dumps({key: known[key] for key in keys} | ended | json_values(told)))
    elif svg_file is None:
        print(game.view(game.to_move).to_svg(names).encode("ascii", "xmlcharrefreplace").decode())
    elif svg_file.exists() and svg_file.samefile(file):
        raise OptionError("would_overwrite", "The SVG would overwrite the record.")
    else:
        save_text(svg_file, game.view(game.to_move).to_svg(names))
