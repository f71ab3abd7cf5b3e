"""The prompt of `play`: bots and people take turns, and every move is saved."""

import time
from collections.abc import Callable
from pathlib import Path

import typer

from tinkertable.base.errors import IllegalMoveError, NotationError, TinkertableError
from tinkertable.base.text import closest, counted, plain, printable
from tinkertable.bots.builtin import Bot, best_first, new_bot
from tinkertable.cli.output import INTERRUPTED
from tinkertable.cli.rules import print_rules
from tinkertable.cli.terminal.log import MOVES_SHOWN, log_text
from tinkertable.cli.terminal.saves import SavedGame, random_seed
from tinkertable.cli.terminal.screen import Screen, in_notation
from tinkertable.cli.terminal.seats import PERSON, is_person, is_user_bot, read_seat
from tinkertable.coach.decisions import read_decision, split_decision
from tinkertable.coach.hints import hints, notation, outlook
from tinkertable.core.dry_run import view_after
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move
from tinkertable.core.partial import AnyGame, whole_game
from tinkertable.core.results import Dropout
from tinkertable.core.snapshot import count_moves, variant_of
from tinkertable.runs.user_bots.player import UserPlayer

DEFAULT_OPPONENT = "club"

_SUBSTITUTE = "greedy"
_USER_BOT_SECONDS = 60
_MAX_MESSAGES = 5
_MAX_MOVES_LISTED = 20
_CARD_HELP = (
    ("build NAME", "a card's name does as well as its ID, and so does the start of either"),
    ("card NAME", "look one card up"),
)
_COMMAND_HELP = (
    ("moves [TEXT|all]", "list your moves, or those with TEXT; then a number plays one"),
    ("try MOVE", "see what a move would do"),
    ("hint", "see the best few moves, with their chances and reasons"),
    ("undo", "take back the last move that a person made"),
    ("log [N|all]", f"list the last {MOVES_SHOWN} moves, or so many, or all"),
    ("show", "draw the table again, with every detail"),
    ("save [FILE]", "write the record to a file"),
    ("rules", "read the rules"),
    ("resign", "give the game up, and rank last"),
    ("quit", "stop for now: the game is saved after every move"),
)


class PlayLoop:
    def __init__(self, saved: SavedGame) -> None:
        self.saved, self.game = saved, saved.game
        self.screen = Screen(saved.names())
        self.bots = {
            at: self.new_player(seat, saved.seed + at)
            for at, seat in enumerate(saved.seats)
            if not is_person(seat)
        }
        self.people = self.game.players - len(self.bots)
        for dropout in saved.dropouts:
            self.seat_stand_in(dropout.seat)
        self.thinking_since = time.monotonic()
        self.shown_seat: int | None = None  # whose secrets are on the screen
        self.messages: list[str] = []
        self.listed: list[str] = []  # the moves, or whole decisions, that a number stands for
        self.save_error: str | None = None
        self.written: set[Path] = set()

    def new_player(self, seat: str, seed: int) -> Bot:
        if is_user_bot(seat):
            return UserPlayer(seat, _USER_BOT_SECONDS, _SUBSTITUTE, self.warn_of_bot, seed)
        return new_bot(seat, seed)

    def seat_stand_in(self, seat: int) -> None:
        self.bots.setdefault(seat, new_bot(DEFAULT_OPPONENT, self.saved.seed + seat))

    def warn_of_bot(self, name: str, seat: int, error: Exception) -> None:
        self.warn(f"The bot in seat {seat} failed, so {_SUBSTITUTE} plays on: {error}")

    def warn(self, words: str) -> None:
        self.messages.append(words)
        self.screen.say(words, "red")

    def run(self) -> None:
        self.autosave()
        try:
            while (seat := self.game.to_move) is not None and not self.saved.result():
                if seat in self.bots:
                    self.play_bot_move(seat)
                else:
                    self.play_person_move(seat)
        except (EOFError, KeyboardInterrupt) as stop:
            self.autosave()
            goodbye = 'The game is saved. Go on with "tinkertable play --resume".'
            self.screen.say("\n" + (self.save_error or goodbye))
            raise typer.Exit(INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0) from None
        finally:
            for bot in self.bots.values():
                if isinstance(bot, UserPlayer):
                    bot.close()
        told = self.saved.annotations()
        self.screen.draw(self.game.view(None), self.messages[-_MAX_MESSAGES:], told=told)
        self.screen.say(self.save_error or f"The record is in {printable(str(self.saved.path))}")
        if not self.save_error:
            self.screen.say('To see where it was won and lost, type "tinkertable review".')

    def autosave(self) -> None:
        try:
            self.saved.autosave()
            self.save_error = None
        except TinkertableError as error:
            self.save_error = f'The game is not saved: try "save FILE". {error}'

    def play(self, move: Move | str) -> None:
        self.messages.append(self.screen.play(self.game, move))
        since, self.thinking_since = self.thinking_since, time.monotonic()
        self.saved.times[count_moves(self.game) - 1] = round(self.thinking_since - since, 1)
        self.autosave()

    def play_bot_move(self, seat: int) -> None:
        self.play(self.bots[seat].choose(self.game.view(seat)))
        self.screen.say(self.messages[-1], "dim")

    def play_person_move(self, seat: int) -> None:
        view, name = self.game.view(seat), self.screen.names[seat]
        if variant_of(view).has_secrets and self.people > 1 and self.shown_seat != seat:
            self.screen.clear_scrollback()
            self.screen.draw(self.game.view(None), self.messages[-_MAX_MESSAGES:])
            input(f"Hand over to {name}, then press Enter. ")
        self.shown_seat, self.listed = seat, []
        self.screen.draw(view, self.messages[-_MAX_MESSAGES:] or ['Type "help" for help.'])
        self.screen.say(self.save_error or variant_of(view).display.prompt(view), "bold")
        while True:
            try:
                if self.run_command(view, input(f"{name}> ").strip()):
                    return
            except TinkertableError as error:
                self.screen.say(str(error), "red")

    def run_command(self, view: View, line: str) -> bool:
        """Carry out a line, and say whether the game has changed."""
        commands: dict[str, Callable[[View, str], bool | None]] = {
            "moves": self.list_moves,
            "try": lambda view, text: self.try_move(view, in_notation(view, text)),
            "hint": self.hint,
            "undo": self.undo,
            "resign": self.resign,
            "log": lambda _, text: self.screen.say(log_text(self.game, self.screen.names, text)),
            "card": self.screen.print_card,
            "show": self.show,
            "save": self.save,
            "rules": lambda view, _: print_rules(view.name),
            "help": self.help,
            "?": self.help,
            **dict.fromkeys(("quit", "exit", "q"), self.quit),
        }
        word, _, rest = line.partition(" ")
        if not line or plain(word) in commands:
            return bool(line and commands[plain(word)](view, rest.strip()))
        line = in_notation(view, line)
        try:
            for move in self.read_moves(view, line):
                self.play(move)
        except NotationError as error:
            meant = "suggestion" not in error.params and closest(word, commands, cutoff=0.7)
            hint = f'Did you mean "{meant}"?' if meant else 'Type "help" for help.'
            self.screen.say(f"{error} {hint}", "red")
            return False
        return True

    def read_moves(self, view: View, text: str) -> tuple[Move, ...]:
        by_number = {str(number): moves for number, moves in enumerate(self.listed, 1)}
        return read_decision(view, split_decision(view, by_number.get(plain(text), text)))

    def list_moves(self, view: View, wanted: str) -> None:
        everything, words = plain(wanted) == "all", plain(wanted).split()
        moves = [
            move
            for move in best_first(view)
            if everything or all(word in str(move).lower() for word in words)
        ]
        self.listed = [str(move) for move in (moves if everything else moves[:_MAX_MOVES_LISTED])]
        for number, move in enumerate(self.listed, 1):
            self.screen.say(f"{number:>4}  {move:<20} {view.preview(move)}".rstrip())
        summary = f"{counted(len(moves), 'move')}."
        if len(moves) > len(self.listed):
            summary += f' These {len(self.listed)} gain most at once; "moves TEXT" finds others.'
        self.screen.say(summary + " Type a number to play one." * bool(moves))

    def try_move(self, view: View, text: str) -> None:
        moves = self.read_moves(view, text)
        steps = (view_after(view, moves[:at]).preview(move) for at, move in enumerate(moves))
        preview = "; ".join(map(str, steps))
        self.screen.say(f"That {preview or 'brings nothing yet'}.")

    def hint(self, view: View, _: str) -> None:
        found = hints(view)
        self.listed = [notation(each) for each in found]
        self.screen.console.clear()
        self.screen.print_view(view, found[0].move)
        for number, each in enumerate(found, 1):
            self.screen.say(f"{number:>4}  {notation(each):<19} {outlook(each):>4}  {each.reason}")
        figure = "expected final score" if view.players == 1 else "chance of winning"
        self.screen.say(f"Each has your {figure}. Type a number to play one.")

    def undo(self, view: View, _: str) -> bool:
        movers = [event.seat for event in view.events if not event.by_chance]
        final = max((each.moves for each in self.saved.dropouts), default=0)
        if all(seat in self.bots for seat in movers[final:]):
            raise IllegalMoveError("nothing_to_undo", "There is no move to take back.")
        move = self.game.undo()
        while self.game.to_move in self.bots:
            move = self.game.undo()
        self.messages = [f"Took back {move}."]
        self.autosave()
        return True

    def resign(self, view: View, _: str) -> bool:
        if not plain(input("Resign this game? [y/N] ")).startswith("y"):
            return False
        dropout = Dropout(require_turn(view), "resigned", count_moves(self.game))
        self.saved.dropouts.append(dropout)
        if not self.saved.result():
            self.seat_stand_in(dropout.seat)
            self.messages.append(f"{self.screen.dropout(dropout)} A bot plays on in that seat.")
        self.autosave()
        return True

    def show(self, view: View, _: str) -> None:
        self.screen.draw(view, [variant_of(view).display.prompt(view)], whole=True)

    def save(self, view: View, name: str) -> None:
        self.screen.save(name or f"{view.name}.json", self.saved.record(), self.written)

    def help(self, view: View, _: str) -> None:
        variant = variant_of(view)
        of_cards = _CARD_HELP if variant.display.cards else ()
        for example, meaning in (*variant.notation_help, *of_cards, *_COMMAND_HELP):
            self.screen.say(f"  {example:<19}{meaning}")

    def quit(self, view: View, _: str) -> None:
        raise EOFError


def play_on(game: AnyGame, level: str) -> None:
    """Start a game of its own against bots, with new luck, for whoever is to move."""
    opponent, seed = read_seat(level or DEFAULT_OPPONENT), random_seed()
    mover = require_turn(game.view(game.to_move))
    seats = [PERSON if at == mover else opponent for at in range(game.players)]
    PlayLoop(SavedGame(whole_game(game, seed), seats, seed)).run()
