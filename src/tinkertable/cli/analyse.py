"""`tinkertable analyse`: study a position, and try variations."""

import json
from typing import Annotated

import typer

from tinkertable.base.validation import whole_number
from tinkertable.cli.arguments import AsJson


def analyse(
    position: Annotated[
        list[str],
        typer.Argument(
            metavar="POSITION",
            help="A position's text in quotes, a link to one, or the file of a record.",
        ),
    ],
    move: Annotated[
        int | None, typer.Option(metavar="N", help="In a record, start after so many moves.")
    ] = None,
    nodes: Annotated[int | None, typer.Option(metavar="N", help="How long to think.")] = None,
    as_json: AsJson = False,
) -> None:
    """Study a position: see the best moves, move for any side, and keep the variations."""
    from tinkertable.cli.terminal.analysis import AnalysisLoop, open_analysis
    from tinkertable.coach.hints import HINT_NODES, hints, read_nodes
    from tinkertable.core.trees import end_of_line, path_to

    study = open_analysis(" ".join(position))
    line = path_to(study.tree, end_of_line(study.tree, 0))
    node = line[-1 if move is None else whole_number("--move", move, range(len(line)))]
    loop = AnalysisLoop(study, node, read_nodes(HINT_NODES if nodes is None else nodes))
    if not as_json:
        loop.run()
        return
    view = loop.game.view(loop.game.to_move)
    found = hints(view, nodes=loop.nodes) if view.legal_moves() else []
    print(json.dumps({"text": loop.text(), "hints": [each.to_json() for each in found]}))
