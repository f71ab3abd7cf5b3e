"""What `box` and `analyse` share: a prompt at which anyone's moves are entered."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import typer

from tinkertable.base.errors import NotationError, OptionError, TinkertableError
from tinkertable.base.text import closest, plain
from tinkertable.cli.output import INTERRUPTED
from tinkertable.cli.rules import print_rules
from tinkertable.cli.terminal.screen import Screen
from tinkertable.coach.hints import HINT_NODES, hints, notation, outlook
from tinkertable.core.entered import holdings
from tinkertable.core.game import require_turn, unknown_pieces
from tinkertable.core.partial import AnyGame
from tinkertable.core.position_text import write_position
from tinkertable.core.snapshot import as_start
from tinkertable.spec.variant import Variant

Command = Callable[[str], object]

_HELP = (
    ("hint", "see the best few moves; then a number plays one"),
    ("text", "write the position on one line, to share or to analyse"),
    ("save FILE", "write the record to a file"),
    ("rules", "read the rules"),
    ("quit", "stop"),
)


class EntryLoop:
    prompt: str
    own_help: Sequence[tuple[str, str]]
    game: AnyGame | None

    def __init__(self, variant: Variant, names: Sequence[str], nodes: int = HINT_NODES) -> None:
        self.variant, self.screen, self.nodes = variant, Screen(names), nodes
        self.listed: list[str] = []  # the decisions that a number stands for
        self.written: set[Path] = set()

    def own_commands(self) -> Mapping[str, Command]:
        raise NotImplementedError

    def enter(self, line: str) -> None:
        raise NotImplementedError

    def record(self) -> dict[str, Any]:
        raise NotImplementedError

    def show(self) -> None:
        raise NotImplementedError

    def run(self) -> None:
        self.show()
        try:
            while True:
                try:
                    self.run_command(input(self.prompt).strip())
                except TinkertableError as error:
                    self.screen.say(str(error), "red")
        except EOFError:
            self.screen.say()
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None

    def run_command(self, line: str) -> None:
        commands: dict[str, Command] = {
            "hint": self.hint,
            "text": lambda _: self.screen.say(self.text()),
            "save": lambda name: self.screen.save(
                name or self.file_name(), self.record(), self.written
            ),
            "show": lambda _: self.show(),
            "rules": lambda _: print_rules(self.variant.name),
            **dict.fromkeys(("help", "?"), self.help),
            **dict.fromkeys(("quit", "exit", "q"), self.quit),
            **self.own_commands(),
        }
        word, _, rest = line.partition(" ")
        if plain(word) in commands:
            commands[plain(word)](rest.strip())
        elif line:
            by_number = {str(number): moves for number, moves in enumerate(self.listed, 1)}
            try:
                for each in (
                    by_number[plain(line)].split(",") if plain(line) in by_number else [line]
                ):
                    self.enter(each)
            except NotationError as error:
                meant = "suggestion" not in error.params and closest(word, commands, cutoff=0.7)
                advice = f'Did you mean "{meant}"?' if meant else 'Type "help" for help.'
                self.screen.say(f"{error} {advice}", "red")

    def file_name(self) -> str:
        return f"{self.variant.name}.json"

    def draw(self, lines: Sequence[str]) -> None:
        """Start a new screen with the game, what is known of each rack, and whose move it is."""
        self.listed, game = [], self.game
        if game is None:
            self.screen.say("\n".join(lines))
            return
        self.screen.draw(game.view(game.to_move), lines)
        for seat, (known, size, _) in enumerate(holdings(game)):
            if known and seat != game.to_move and not game.is_over:
                pieces = " ".join([*known, *"?" * (size - len(known))])
                self.screen.say(f"{self.screen.names[seat]} holds {pieces}")

    def ask_for_move(self) -> None:
        if self.game is not None and self.game.to_move is not None:
            view = self.game.view(self.game.to_move)
            asked = f'to move, as in "{self.variant.notation_help[0][0]}"'
            if not unknown_pieces(view):
                asked = self.variant.display.prompt(view)
            self.screen.say(f"{self.screen.names[self.game.to_move]}: {asked}", "bold")

    def require_game(self) -> AnyGame:
        if self.game is None:
            raise TinkertableError("not_set_up", "The game is not set up yet.")
        return self.game

    def text(self) -> str:
        return write_position(self.variant, as_start(self.require_game()))

    def hint(self, _: str) -> None:
        game = self.require_game()
        view = game.view(game.to_move)
        if unknown_pieces(view) and not view.legal_moves():
            raise OptionError(
                "rack_unknown",
                'Hints need to know what {name} holds: type "rack {seat} TILES".',
                name=self.screen.names[require_turn(view)],
                seat=game.to_move,
            )
        found = hints(view, nodes=self.nodes)
        self.listed = [notation(each) for each in found]
        self.screen.print_view(view, found[0].move)
        for number, each in enumerate(found, 1):
            self.screen.say(f"{number:>4}  {notation(each):<19} {outlook(each):>4}  {each.reason}")

    def help(self, _: str) -> None:
        unknowns = self.variant.secrets.notation_help if self.variant.secrets else ()
        for example, meaning in (*self.variant.notation_help, *unknowns, *self.own_help, *_HELP):
            self.screen.say(f"  {example:<19}{meaning}")

    def quit(self, _: str) -> None:
        raise EOFError
