"""`tinkertable cards`: Gizmos card sets in files."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tinkertable.base.errors import CardSetError
from tinkertable.base.files import save_with_backup
from tinkertable.base.text import counted, printable
from tinkertable.cli.output import announce_backup
from tinkertable.core.registry import find_variant

if TYPE_CHECKING:
    from tinkertable.games.gizmos.cards.files import CardFile

app = typer.Typer(help="Check or export a Gizmos card set.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="CSV, TSV or xlsx.")],
) -> None:
    """List every problem of a card set, and warn of doubtful cards."""
    from tinkertable.games.gizmos.cards.lint import lint_cards

    found = _open(file)
    find_variant("gizmos", 2, {"cards": found.rows})
    warnings = [*found.notes, *lint_cards(found.cards)]
    for warning in warnings:
        print(f"warning: {warning}")
    gizmos = sum(card.level is not None for card in found.cards)
    print(
        f"Playable: {counted(gizmos, 'gizmo')} and {counted(len(found.cards) - gizmos, 'inventor')}"
        f", with {counted(len(warnings), 'warning')}."
    )


@app.command()
def export(
    cards: Annotated[str, typer.Argument(metavar="SET", help="A built-in set, or a card file.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ending in .csv or .xlsx.")],
) -> None:
    """Write a card set in clean form, to start your own from."""
    from tinkertable.games.gizmos.cards.files import export_bytes

    found = _open(cards)
    for note in found.notes:
        print(f"warning: {note}", file=sys.stderr)
    backup = save_with_backup(file, export_bytes(file, found.rows))
    print(f"Wrote {counted(len(found.cards), 'card')} to {printable(str(file))}.")
    announce_backup(backup)


def _open(name: str) -> "CardFile":
    """Open a set, or list its problems, one to a line."""
    from tinkertable.games.gizmos.cards.files import open_named

    try:
        return open_named(name)
    except CardSetError as error:
        if not error.problems:
            raise
        for problem in error.problems:
            print(f"{printable(name)}, {problem}", file=sys.stderr)
        raise CardSetError(
            "unplayable", "{problems} to mend.", problems=counted(len(error.problems), "problem")
        ) from error
