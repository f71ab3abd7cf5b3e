"""The prompt of `box`: each line is entered as it happens, and any can be corrected later."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tinkertable.base.errors import OptionError, RecordError, TinkertableError
from tinkertable.base.text import listed, plain, printable
from tinkertable.cli.terminal import saves
from tinkertable.cli.terminal.entering import Command, EntryLoop
from tinkertable.cli.terminal.log import move_lines
from tinkertable.cli.terminal.screen import in_notation
from tinkertable.core.entered import enter, enter_change, holdings, tidy
from tinkertable.core.game import seat_names
from tinkertable.core.record_files import load_record, save_record
from tinkertable.core.records import FORMAT, Record, read_record, to_json
from tinkertable.core.registry import find_variant, load_game
from tinkertable.core.snapshot import count_moves
from tinkertable.spec.fields import read_number

_OUTCOMES_SHOWN = 3


class BoxGame(NamedTuple):
    record: Record
    names: list[str]
    path: Path  # of the automatic save; a user's own file is never written unasked


def new_box(
    game: str, names: Sequence[str], players: int | None, options: Mapping[str, Any]
) -> BoxGame:
    options = {**load_game(game).box_options, **options}
    variant = find_variant(game, len(names) or 2 if players is None else players, options)
    shown = seat_names(variant.players, names or None)
    return BoxGame(
        Record(FORMAT, variant, None, ()), shown, saves.new_path(saves.BOX_PREFIX + variant.name)
    )


def open_box(path: Path | None) -> BoxGame:
    path = path or next(iter(saves.newest_first(saves.BOX_PREFIX)), None)
    if path is None:
        raise RecordError(
            "nothing_to_resume", 'No score has been kept here. Start with "box GAME".'
        )
    with saves.errors_with_path(path):
        given = load_record(path)
        record = read_record(given)
        record = record._replace(format=FORMAT, texts=[*record.texts])
        enter(record)
    own = saves.is_own(path) and path.name.startswith(saves.BOX_PREFIX)
    saved_to = path if own else saves.new_path(saves.BOX_PREFIX + record.variant.name)
    return BoxGame(record, saves.names_in(given, record.variant.players), saved_to)


class BoxLoop(EntryLoop):
    prompt = "box> "
    own_help = (
        ("log", "list the lines, with their numbers"),
        ("fix N LINE", "correct line N, and keep the later ones"),
        ("insert N LINE", "put a line that was missed before line N"),
        ("remove N", "take line N out"),
        ("undo", "take the last entry or correction back"),
    )

    def __init__(self, box: BoxGame) -> None:
        super().__init__(box.record.variant, box.names)
        self.path, self.whole = box.path, box.record
        self.entered = enter(box.record)
        self.game = self.entered.game
        self.earlier: list[list[str]] = []  # the lines before each change, where all of them fit

    @property
    def lines(self) -> list[str]:
        return [str(text) for text in self.whole.texts]

    def own_commands(self) -> Mapping[str, Command]:
        return {
            "log": self.log,
            "fix": lambda text: self.edit(text, removed=1),
            "insert": lambda text: self.edit(text, removed=0),
            "remove": lambda text: self.splice(self.index_of(text), 1),
            "undo": self.undo,
        }

    def record(self) -> dict[str, Any]:
        over = self.game is not None and self.game.is_over
        return {"names": list(self.screen.names), "over": over} | to_json(self.whole)

    def enter(self, line: str) -> None:
        self.require_fit()
        self.splice(len(self.lines), 0, line)

    def undo(self, _: str) -> None:
        if self.earlier:
            self.change(self.earlier.pop())
        else:
            self.require_fit()
            self.change(self.lines[: self.index_of(str(len(self.lines)))])

    def require_fit(self) -> None:
        if self.entered.misfits:
            number = self.entered.misfits[0].line + 1
            raise OptionError(
                "misfit_first", 'First "fix" or "remove" line {number}.', number=number
            )

    def edit(self, text: str, removed: int) -> None:
        number, _, line = text.partition(" ")
        self.splice(self.index_of(number), removed, line)

    def index_of(self, number: str) -> int:
        if not self.lines:
            raise OptionError("no_lines", "Nothing has been entered yet.")
        return read_number("The line", plain(number), range(1, len(self.lines) + 1)) - 1

    def splice(self, at: int, removed: int, *added: str) -> None:
        game, lines = self.game, self.lines
        typed = [in_notation(game.view(game.to_move), line) if game else line for line in added]
        lines[at : at + removed] = [tidy(self.variant, line) for line in typed]
        before, fitted = self.lines, not self.entered.misfits
        self.change(lines)
        if fitted:
            self.earlier.append(before)

    def change(self, lines: list[str]) -> None:
        whole = self.whole._replace(texts=lines)
        self.whole, self.entered = whole, enter_change(self.lines, whole)
        self.game = self.entered.game
        self.show()
        try:
            save_record(saves.with_folder(self.path), self.record())
        except TinkertableError as error:
            self.screen.say(f'The game is not saved: try "save FILE". {error}', "red")

    def hint(self, text: str) -> None:
        if self.entered.outcomes:
            raise OptionError("chance_first", "First say what was dealt.")
        super().hint(text)

    def show(self) -> None:
        game, entered, say = self.game, self.entered, self.screen.say
        moves = count_moves(game) if game else 0
        last = move_lines(game, self.screen.names, moves - 1) if game and moves else ()
        self.draw([*last] or ['Enter each move as it is made. Type "help" for help.'])
        for line, error in entered.misfits:
            say(
                f'Line {line + 1}, "{printable(self.lines[line], 60)}", no longer fits: {error}',
                "red",
            )
        if entered.outcomes:
            examples = listed(f'"{each}"' for each in entered.outcomes[:_OUTCOMES_SHOWN])
            say(f"Say what was dealt, as in {examples}.", "bold")
        elif game and game.is_over:
            say('To see where it was won and lost, quit and type "tinkertable review".')
        elif game and not entered.misfits:
            for seat, (known, size, _) in enumerate(holdings(game)):
                if len(known) < size and any(at.startswith(f"rack {seat}") for at in self.lines):
                    say(f'Say what {self.screen.names[seat]} drew: "rack {seat} + TILES".')
            self.ask_for_move()

    def log(self, _: str) -> None:
        told: dict[int | None, str] = {}
        if self.game:
            described = move_lines(self.game, self.screen.names, 0)
            told = dict(zip(self.entered.move_lines, described, strict=True))
        lines = [
            f"{at + 1:>4}  {told.get(at, printable(line))}" for at, line in enumerate(self.lines)
        ]
        self.screen.say("\n".join(lines) or "Nothing has been entered yet.")
