"""The prompt of `review`: the summary, each costly move, and trying others."""

import sys
from collections.abc import Callable

from tinkertable.base.errors import OptionError, TinkertableError, quoted
from tinkertable.base.text import closest, plain
from tinkertable.base.validation import whole_number
from tinkertable.cli.terminal import charts
from tinkertable.cli.terminal.log import time_taken
from tinkertable.cli.terminal.play import DEFAULT_OPPONENT, play_on
from tinkertable.cli.terminal.saves import PastGame
from tinkertable.cli.terminal.screen import Screen, in_notation
from tinkertable.cli.terminal.seats import is_person
from tinkertable.coach.decisions import compare, split_decision
from tinkertable.coach.hints import explained, notation
from tinkertable.coach.review import Review, Verdict, decision_at
from tinkertable.core.game import View
from tinkertable.core.replay import game_after
from tinkertable.core.snapshot import variant_of

_MAX_COSTLY_MOVES = 5
_COMMANDS = "Enter (next costly move), a move's number, n(ext), b(ack), g(raph), q(uit)"
_MOVE_HELP = (
    f'"try MOVE" weighs another, and "play [LEVEL]" plays on from here ({DEFAULT_OPPONENT}).'
)
_BASES = {
    "piece": "The rack is not known, so only where the tile was put is judged.",
    "none": "The rack is not known, so there is nothing to set this against.",
}


class ReviewLoop:
    def __init__(self, saved: PastGame, review: Review, nodes: int, seat: int | None) -> None:
        self.saved, self.review, self.nodes = saved, review, nodes
        self.screen = Screen(saved.names)
        people = [at for at, each in enumerate(saved.seats) if is_person(each)]
        self.seats = [seat] if seat is not None else people or list(range(saved.game.players))
        costly = review.costliest(count=len(review.moves))
        costly = [each for each in costly if each.seat in self.seats][:_MAX_COSTLY_MOVES]
        self.costly = [decision_at(review, each.number)[0] for each in costly]
        self.unseen = list(self.costly)
        self.number = self.last = 0  # of the first and last moves of the decision on the screen

    def run(self) -> None:
        self.summarise()
        # Where nobody reads the prompt, as in `review FILE | less`, nobody would answer it.
        unread = sys.stdin.isatty() and not sys.stdout.isatty()
        try:
            while not unread and not self.run_command(input("review> ").strip()):
                pass
        except EOFError:
            self.screen.say()
            unread = True
        for verdict in self.unseen if unread and not self.number else ():
            self.screen.say()
            self.screen.print_view(self.view_before(verdict.number), verdict.best.moves[0])
            self.print_move(verdict)

    def run_command(self, line: str) -> bool:
        """Carry out a line, and say whether the review is at an end."""
        commands: dict[str, Callable[[str], bool | None]] = {
            "": self.next_costly,
            "next": lambda _: self.show(self.last + 1),
            "back": lambda _: self.show(self.number - 1),
            "graph": lambda _: self.summarise(),
            "try": self.try_move,
            "play": self.play_on,
            "quit": lambda _: True,
        }
        word, _, rest = line.partition(" ")
        word = plain(word)
        name = next((each for each in commands if each.startswith(word)), None)
        try:
            if word.isdecimal():
                return bool(self.show(int(word[:9])))
            if name is None:
                raise OptionError(
                    "unknown_command",
                    "{word} is not a command. Type {commands}.",
                    word=quoted(word),
                    commands=_COMMANDS,
                    suggestion=closest(word, commands),
                )
            return bool(commands[name](rest.strip()))
        except TinkertableError as error:
            self.screen.say(str(error), "red")
            return False

    def summarise(self) -> None:
        review, screen, game = self.review, self.screen, self.saved.game
        screen.console.clear()
        what = "Expected score" if game.players == 1 else "Winning chances"
        # With two teams or fewer, a second graph would repeat the first or mirror it.
        graphed = self.seats[:1] if variant_of(game).teams <= 2 else self.seats
        for seat in graphed:
            screen.say(f"{what}: {screen.names[seat]}", "bold")
            marked = [each.number for each in self.costly if seat == each.seat or len(graphed) == 1]
            screen.say("\n".join(charts.graph(review, seat, marked)))
        screen.say("\nLuck and skill", "bold")
        screen.say("\n".join(charts.accounts(review, screen.names)))
        screen.say("\n" + "\n".join(charts.grades(review, screen.names)))
        screen.say("\nCostliest moves" if self.costly else "\nNo move was costly.", "bold")
        for each in self.costly:
            cost, name = charts.format_value(review, -each.cost, "+"), screen.names[each.seat]
            moves = f"{notation(each.played)}  (better: {notation(each.best)})"
            screen.say(f"{each.number:>6}  {cost:>5}  {name}: {moves}")
        told = self.saved.annotations
        ending = screen.result(game.view(None), told) if told.result else "It is unfinished."
        screen.say(f"\n{ending}")
        screen.say(_COMMANDS, "dim")

    def next_costly(self, _: str) -> bool:
        return not self.unseen or bool(self.show(self.unseen[0].number))

    def show(self, number: int) -> bool:
        if not self.review.moves:
            raise OptionError("no_moves", "This game has no moves yet.")
        number = whole_number("A move", number, range(1, len(self.review.moves) + 1))
        verdict, self.last = decision_at(self.review, number)
        self.number = number = verdict.number
        self.unseen = [each for each in self.unseen if each.number != number]
        self.screen.console.clear()
        self.screen.print_view(self.view_before(number), verdict.best.moves[0])
        self.print_move(verdict)
        self.screen.say(_MOVE_HELP, "dim")
        return False

    def print_move(self, verdict: Verdict) -> None:
        review, name = self.review, self.screen.names[verdict.seat]
        bettered = verdict.cost >= charts.least_shown(review)
        if bettered:
            cost = f"{verdict.grade}, cost {charts.format_value(review, verdict.cost)}"
        elif verdict.basis == "none":
            cost = "not judged"
        else:
            cost = "as good as the best found" if verdict.cost else "the best found"
        luck = charts.format_value(review, verdict.luck[verdict.seat], "+")
        heading = f"Move {verdict.number}/{len(review.moves)}, {name}: {cost}; then luck {luck}"
        self.screen.say(heading + time_taken(self.saved.annotations.times, verdict.number), "bold")
        if verdict.basis in _BASES:
            self.screen.say(_BASES[verdict.basis])
        self.screen.print_hint("Played", verdict.played)
        if bettered:
            self.screen.print_hint("Better", verdict.best)

    def view_before(self, number: int) -> View:
        game = game_after(self.saved.game, number - 1)
        return game.view(game.to_move)

    def current_number(self) -> int:
        """Give the number of the move on the screen. An unfinished game goes on from its end."""
        if not self.number and self.saved.game.is_over:
            raise OptionError("no_move_shown", "First go to a move, by its number.")
        return self.number or len(self.review.moves) + 1

    def try_move(self, text: str) -> None:
        view = self.view_before(self.current_number())
        tried, _ = compare(view, split_decision(view, in_notation(view, text)), self.nodes)
        self.screen.print_hint("Tried", explained(view, tried, self.nodes))

    def play_on(self, level: str) -> bool:
        play_on(game_after(self.saved.game, self.current_number() - 1), level)
        return True
