"""The prompt of `puzzle`."""

import secrets

from tinkertable.base.errors import TinkertableError
from tinkertable.base.text import listed, plain
from tinkertable.cli.terminal.screen import Screen, in_notation
from tinkertable.coach.puzzles import Puzzle, judge, next_puzzle

_VERDICTS = {
    "right": ("Right!", "green"),
    "close": ("That is close, but there is better. Try again.", "yellow"),
    "wrong": ("That is not it. Try again, or type a(nswer).", "red"),
}


def solve_many(game: str, rating: int, theme: str | None) -> None:
    tried: set[str] = set()
    while solve(puzzle := next_puzzle(game, rating, tried, theme, secrets.token_hex())):
        tried.add(puzzle.id)
        if _ask("Enter for the next, or q(uit)> ") is None:
            return


def solve(puzzle: Puzzle) -> bool:
    """Say whether the solver stayed to the end."""
    view = puzzle.view
    screen = Screen(["You" if seat == view.seat else "Rival" for seat in range(view.players)])
    screen.draw(view, ["Find the best move. You may also type a(nswer), card NAME or q(uit)."])
    while (line := _ask("puzzle> ")) is not None:
        word, _, rest = line.partition(" ")
        gave_up = plain(line) in ("a", "answer")
        try:
            if plain(word) == "card":
                screen.print_card(view, rest.strip())
                continue
            judged = judge(puzzle, puzzle.answers[0] if gave_up else in_notation(view, line))
        except TinkertableError as error:
            screen.say(str(error), "red")
            continue
        if not gave_up:
            screen.say(*_VERDICTS[judged.outcome])
        screen.print_hint("Answer" if gave_up else "Tried", judged.tried)
        if judged.outcome == "right":
            themes = f" Themes: {listed(puzzle.themes, 'and')}." if puzzle.themes else ""
            screen.say(f"This puzzle is rated {puzzle.rating}.{themes}")
            return True
    return False


def _ask(prompt: str) -> str | None:
    """Give None for the wish to stop."""
    try:
        line = input(prompt).strip()
    except EOFError:
        print()
        return None
    return None if plain(line) in ("q", "quit") else line
