"""The prompt of `replay`, which steps through a game's moves."""

from collections.abc import Sequence

from tinkertable.base.text import plain
from tinkertable.cli.terminal.screen import Screen
from tinkertable.core.game import Game
from tinkertable.core.replay import game_after, moves_of


def run_replay_loop(game: Game, names: Sequence[str], at: int) -> None:
    screen, moves = Screen(names), moves_of(game)

    def show(count: int) -> None:
        last = screen.play(game_after(game, count - 1), moves[count - 1]) if count else "Start"
        position = game_after(game, count)
        screen.draw(position.view(position.to_move), [f"{count}/{len(moves)}  {last}"])

    while True:
        show(at)
        try:
            answer = plain(input("Enter for next, b(ack), a move's number, e(nd) or q(uit): "))
        except EOFError:  # Nobody is typing, so show the result.
            print()
            if at < len(moves):
                show(len(moves))
            return
        if answer.startswith("q") or (not answer and at == len(moves)):
            return
        jumps = {"": at + 1, "n": at + 1, "b": at - 1, "e": len(moves)}
        wanted = int(answer[:9]) if answer.isdecimal() else jumps.get(answer[:1], at)
        at = min(max(wanted, 0), len(moves))
