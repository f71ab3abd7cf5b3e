"""`tinkertable cards`: Gizmos card sets in files."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tinkertable.base.errors import CardSetError, quoted
from tinkertable.base.files import save_with_backup
from tinkertable.base.json import as_json
from tinkertable.base.text import counted, listed, printable
from tinkertable.base.validation import one_of
from tinkertable.cli.arguments import GameOptions, read_game_options
from tinkertable.cli.output import announce_backup
from tinkertable.core.registry import find_variant

if TYPE_CHECKING:
    from tinkertable.games.gizmos.cards.files import CardFile

app = typer.Typer(help="Check, export or print a Gizmos card set.", no_args_is_help=True)

Set = Annotated[str, typer.Argument(metavar="SET", help="A built-in set, or a card file.")]


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, xls or ods.")],
) -> None:
    """List every problem of a card set, and warn of doubtful cards."""
    from tinkertable.games.gizmos.cards.lint import lint_cards

    found = _open(file)
    warnings = [*found.notes, *lint_cards(found.card_set)]
    for warning in warnings:
        print(f"warning: {warning}")
    cards = found.card_set.cards
    gizmos = sum(card.level is not None for card in cards)
    print(
        f"Playable: {counted(gizmos, 'gizmo')} and {counted(len(cards) - gizmos, 'inventor')}"
        f", with {counted(len(warnings), 'warning')}."
    )


@app.command()
def export(
    cards: Set,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ending in .csv or .xlsx.")],
) -> None:
    """Write a card set in clean form, to start your own from."""
    from tinkertable.games.gizmos.cards.export import export_bytes

    rows = _open(cards).warn().tidy_rows
    _save(file, export_bytes(file, rows), len(rows))


@app.command("print")
def print_and_play(
    cards: Set,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="Ending in .html; by default SET-print.html."),
    ] = None,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    differs_from: Annotated[
        str | None,
        typer.Option(metavar="SET", help="Only the cards that this set lacks, or has otherwise."),
    ] = None,
    backs: Annotated[bool, typer.Option(help="A sheet of backs after each of fronts.")] = True,
    tokens: Annotated[
        bool | None, typer.Option(help="Parts to cut out.", show_default="with a whole set")
    ] = None,
    rules: Annotated[
        bool | None, typer.Option(help="A rules sheet.", show_default="with a whole set")
    ] = None,
    option: GameOptions = None,
) -> None:
    """Write a page to print and play: cards, backs, tokens and rules. It needs only a browser."""
    from tinkertable.web.standalone import standalone_page

    title, whole = Path(cards).stem, differs_from is None
    file = file or Path(f"{title}-print.html")
    if file.suffix.lower() not in (".html", ".htm"):
        message = "{path} must end in .html. A browser can then print it, or save it as PDF."
        raise CardSetError("unknown_suffix", message, path=quoted(file.name))
    chosen = {
        "paper": one_of("unknown_paper", "a size of paper", paper, ("a4", "letter")),
        "backs": backs,
    }
    chosen |= {
        "tokens": whole if tokens is None else tokens,
        "rules": whole if rules is None else rules,
    }
    options = find_variant("gizmos", 2, read_game_options("gizmos", option)).written_options()
    own = _open(cards).warn().card_set
    other = {} if differs_from is None else _open(differs_from).warn().card_set.by_id
    printed = [card for card in own.cards if other.get(card.id) != card]
    if gone := [name for name in other if name not in own.by_id]:
        print(f"Take out of the other set: {listed(gone, 'and')}.")
    if not printed:
        print("No card is new or changed, so there is nothing to print.")
        return
    data = {
        "cards": printed,
        "all": own.cards,
        "choices": chosen,
        "options": options | {"cards": own.name},
    }
    styles = ["styles/theme.css", "styles/controls.css", "games/gizmos/style.css"]
    page = standalone_page(title, "games/gizmos/print/standalone.js", styles, as_json(data))
    _save(file, page.encode(errors="replace"), len(printed))
    print("Open it in a browser, and print at 100%.")


def _save(file: Path, content: bytes, cards: int) -> None:
    backup = save_with_backup(file, content)
    print(f"Wrote {counted(cards, 'card')} to {printable(str(file))}.")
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
