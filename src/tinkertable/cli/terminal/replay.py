"""Steps through a game's moves, forwards and back."""

from collections.abc import Sequence

from tinkertable.base.text import plain
from tinkertable.cli.terminal.screen import Screen
from tinkertable.core.game import Game


def run_replay_loop(game: Game, names: Sequence[str], at: int) -> None:
    screen, record, events = Screen(names), game.record(), game.view(None).events
    moves = [number for number, event in enumerate(events) if not event.by_chance]

    def after(count: int) -> Game:
        end = moves[count] if count < len(moves) else len(events)
        return Game.from_record(record | {"events": record["events"][:end]})

    def show(count: int) -> None:
        last = screen.play(after(count - 1), events[moves[count - 1]].text) if count else "Start"
        position = after(count)
        screen.draw(position.view(position.to_move), [f"{count}/{len(moves)}  {last}"])

    while True:
        show(at)
        try:
            answer = plain(input("Enter for next, b(ack), a move's number, e(nd) or q(uit): "))
        except EOFError:  # Nobody is stepping, so give them the result.
            print()
            if at < len(moves):
                show(len(moves))
            return
        if answer.startswith("q") or (not answer and at == len(moves)):
            return
        jumps = {"": at + 1, "n": at + 1, "b": at - 1, "e": len(moves)}
        wanted = int(answer[:9]) if answer.isdecimal() else jumps.get(answer[:1], at)
        at = min(max(wanted, 0), len(moves))
