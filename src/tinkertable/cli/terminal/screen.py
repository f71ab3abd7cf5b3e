"""What `play`, `replay` and `review` all put on the screen."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tinkertable.base.errors import OptionError
from tinkertable.base.text import listed, plain, printable
from tinkertable.cli.output import new_console
from tinkertable.cli.terminal.log import move_lines
from tinkertable.coach.hints import Hint, notation, outlook
from tinkertable.core.game import Game, View
from tinkertable.core.moves import Move
from tinkertable.core.record_files import save_record
from tinkertable.core.results import Annotations, Dropout
from tinkertable.core.snapshot import count_moves, variant_of

_CLEAR_SCROLLBACK = "\x1b[3J"
_MAX_SCREEN_ROWS = 200
_UNTOLD = Annotations()
_DROPOUTS = {"resigned": "resigned", "timeout": "ran out of time"}


def in_notation(view: View, typed: str) -> str:
    """Replace a card's name in a move, since the engine knows only ids."""
    cards = variant_of(view).display.cards
    return cards.to_notation(view, typed) if cards else typed


class Screen:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.console = new_console()
        with suppress(ImportError):
            import readline  # noqa: F401  (Importing it gives `input` editing and history.)

    def say(self, words: str = "", style: str | None = None) -> None:
        self.console.print(words, style=style, soft_wrap=True)

    def draw(
        self,
        view: View,
        lines: Sequence[str] = (),
        *,
        whole: bool = False,
        told: Annotations = _UNTOLD,
    ) -> None:
        """Start a new screen with a view, some lines below it, and the result if there is one."""
        self.console.clear()
        self.print_view(view, whole=whole)
        for line in lines:
            self.say(line if len(line) <= 100 else line[:99] + "…")
        if view.is_over or told.result:
            self.say(self.result(view, told), "bold")

    def print_view(self, view: View, marked: Move | None = None, *, whole: bool = False) -> None:
        self.console.print(
            variant_of(view).display.render_text(view, self.names, whole, marked), soft_wrap=True
        )
        self.say()

    def print_hint(self, label: str, hint: Hint) -> None:
        self.say(f"  {label:<7}{outlook(hint):>4}  {notation(hint)}: {hint.reason}")
        if hint.line:
            steps = "; ".join(f"{self.names[step.seat]}: {step}" for step in hint.line)
            self.say(f"{'':15}Then perhaps {steps}", "dim")

    def clear_scrollback(self) -> None:
        """Leave nothing for the next person to see, even by scrolling back."""
        if self.console.is_terminal and not self.console.is_dumb_terminal:
            self.console.clear()
            if not self.console.legacy_windows:
                print(_CLEAR_SCROLLBACK, end="", flush=True)
        else:
            print("\n" * _MAX_SCREEN_ROWS)

    def play(self, game: Game, move: Move | str) -> str:
        """Make a move, and say in a line what everyone saw."""
        game.play(move)
        return next(move_lines(game, self.names, count_moves(game) - 1))

    def save(self, name: str, record: dict[str, Any], written: set[Path]) -> None:
        """Write a record, but ask before replacing a file that is not among those `written`."""
        name = name.strip("\"'")
        try:
            path = Path(name).expanduser()
            taken = path.is_file() and path not in written
        except (OSError, RuntimeError) as error:
            self.say(f"Cannot write there: {printable(str(error), 200)}", "red")
            return
        if not taken or plain(input(f"Replace {printable(name)}? [y/N] ")).startswith("y"):
            save_record(path, record)
            written.add(path)
            self.say(f"Saved in {printable(str(path))}")

    def print_card(self, view: View, typed: str) -> None:
        cards = variant_of(view).display.cards
        if cards is None:
            raise OptionError("no_cards", "{game} has no cards.", game=variant_of(view).title)
        if not typed:
            raise OptionError("which_card", 'Say which, as in "card NAME".')
        self.console.print(cards.describe(view, self.names, typed), soft_wrap=True)

    def dropout(self, dropout: Dropout) -> str:
        return f"{self.names[dropout.seat]} {_DROPOUTS[dropout.reason]}."

    def result(self, view: View, told: Annotations = _UNTOLD) -> str:
        ranks = told.result.ranks if told.result else view.ranks
        if ranks is None:
            return "The game was aborted."
        over = " ".join([*map(self.dropout, told.dropouts), "Game over."])
        places = sorted(zip(ranks, self.names, view.scores, strict=True))
        if view.players == 1:
            return f"{over} The score is {view.scores[0]}."
        firsts = [name for rank, name, _ in places if rank == 1]
        verdict = f"Winner{'s' * (len(firsts) > 1)}: {listed(firsts, 'and')}"
        level = any(rank > 1 and score == places[0][2] for rank, _, score in places)
        if level and not (told.dropouts or told.cut_short):
            verdict += ", on the tie-break"
        table = ", ".join(f"{name} {score}" for _, name, score in places)
        return f"{over} {verdict}. Scores: {table}."
