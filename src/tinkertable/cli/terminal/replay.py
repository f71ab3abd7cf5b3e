"""The prompt of `replay`, which steps through a game's moves."""

from tinkertable.base.text import plain
from tinkertable.cli.terminal.log import log_text, move_lines, time_taken
from tinkertable.cli.terminal.saves import PastGame
from tinkertable.cli.terminal.screen import Screen
from tinkertable.core.replay import game_after
from tinkertable.core.results import Annotations
from tinkertable.core.snapshot import count_moves

_PROMPT = "Enter for next, b(ack), a move's number, e(nd), l(og) or q(uit): "


def run_replay_loop(past: PastGame, at: int) -> None:
    game, names, _, told = past
    screen, total = Screen(names), count_moves(game)

    def show(count: int) -> None:
        position = game_after(game, count)
        last = next(move_lines(position, names, count - 1)) if count else "Start"
        lines = [f"{count}/{total}{time_taken(told.times, count)}  {last}"]
        if count < total or told.result is None:
            lines += [screen.dropout(each) for each in told.dropouts if each.moves == count]
        ending = told if count == total else Annotations()
        screen.draw(position.view(position.to_move), lines, told=ending)

    while True:
        show(at)
        try:
            while (answer := plain(input(_PROMPT))).startswith("l"):
                screen.say(log_text(game_after(game, at), names, "all"))
        except EOFError:  # Nobody is typing, so show the result.
            print()
            if at < total:
                show(total)
            return
        if answer.startswith("q") or (not answer and at == total):
            return
        jumps = {"": at + 1, "n": at + 1, "b": at - 1, "e": total}
        wanted = int(answer[:9]) if answer.isdecimal() else jumps.get(answer[:1], at)
        at = min(max(wanted, 0), total)
