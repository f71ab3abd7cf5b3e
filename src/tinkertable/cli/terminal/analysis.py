"""The prompt of `analyse`: moves for any side, kept as a tree of variations."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tinkertable.base.errors import OptionError
from tinkertable.base.text import closest, plain
from tinkertable.cli.terminal import saves
from tinkertable.cli.terminal.entering import Command, EntryLoop
from tinkertable.cli.terminal.log import move_lines
from tinkertable.cli.terminal.play import play_on
from tinkertable.cli.terminal.screen import in_notation
from tinkertable.core.entered import tidy
from tinkertable.core.game import new_game
from tinkertable.core.partial import AnyGame, game_of, open_record
from tinkertable.core.position_text import looks_like_position
from tinkertable.core.record_files import load_record, position_record
from tinkertable.core.records import FORMAT, Record, read_record, to_json
from tinkertable.core.registry import GAMES, load_game
from tinkertable.core.snapshot import count_moves
from tinkertable.core.trees import (
    Node,
    children_of,
    end_of_line,
    events_to,
    has_tree,
    next_events,
    path_to,
    read_tree,
    tree_of,
    write_tree,
)
from tinkertable.spec.fields import read_number

_MAX_PATH_LENGTH = 255


class Study(NamedTuple):
    head: Record  # without events
    tree: list[Node]
    names: list[str]


def open_analysis(text: str) -> Study:
    if not (len(text) < _MAX_PATH_LENGTH and Path(text).is_file()):
        if text.isalpha() and closest(text, GAMES) and not load_game(text).has_secrets:
            return _study_of(new_game(text).record())  # Its set-up is there for all to see.
        if looks_like_position(text) or ";" in text:
            return _study_of(position_record(text))
    with saves.errors_with_path(Path(text)):
        return _study_of(load_record(Path(text)))


def _study_of(given: Any) -> Study:
    record, game = read_record(given), open_record(given, seed=0)
    tree = read_tree(record.variant, given["tree"]) if has_tree(given) else tree_of(game)
    head = record._replace(format=FORMAT, texts=())
    return Study(head, tree, saves.names_in(given, game.players))


class AnalysisLoop(EntryLoop):
    prompt = "analysis> "
    own_help = (
        ("back, next", "go one move back, or on"),
        ("tree", "list the variations, with a number for each move"),
        ("go N", "go to that move; 0 is the start"),
        ("play [LEVEL]", "play on from here against a bot"),
    )
    game: AnyGame

    def __init__(self, study: Study, node: int, nodes: int) -> None:
        super().__init__(study.head.variant, study.names, nodes)
        self.head, self.tree = study.head, study.tree
        self.node, self.game = node, game_of(self.record_at(node), 0)

    def own_commands(self) -> Mapping[str, Command]:
        return {
            "back": lambda _: self.go(self.tree[self.node].parent or 0),
            "next": lambda _: self.go([*children_of(self.tree, self.node), self.node][0]),
            "go": lambda text: self.go(read_number("The move", plain(text), range(len(self.tree)))),
            "tree": lambda _: self.screen.say("\n".join(self.tree_lines()) or "No moves yet."),
            "play": self.play,
        }

    def record_at(self, node: int) -> Record:
        return self.head._replace(texts=events_to(self.tree, node))

    def record(self) -> dict[str, Any]:
        main_line = to_json(self.record_at(end_of_line(self.tree, 0)))
        return main_line | {"names": list(self.screen.names), "tree": write_tree(self.tree)}

    def file_name(self) -> str:
        return f"{self.variant.name}-analysis.json"

    def go(self, node: int) -> None:
        self.node, self.game = node, game_of(self.record_at(node), 0)
        self.show()

    def enter(self, line: str) -> None:
        line = tidy(self.variant, in_notation(self.game.view(self.game.to_move), line))
        known = [at for at in children_of(self.tree, self.node) if self.tree[at].events[0] == line]
        if not known:
            events = next_events(self.record_at(self.node), line)
            self.tree.append(Node(self.node, self.game.to_move, events))
        self.go(known[0] if known else len(self.tree) - 1)

    def show(self) -> None:
        moves = count_moves(self.game)
        last = [*move_lines(self.game, self.screen.names, moves - 1)] if moves else []
        onward = [f"[{at}] {self.tree[at].events[0]}" for at in children_of(self.tree, self.node)]
        self.draw([*last, f"Next: {'  '.join(onward)}" if onward else 'Type "help" for help.'])
        self.ask_for_move()

    def tree_lines(self) -> Iterator[str]:
        """Set each variation in, after the move in whose place it is played."""
        due = [(children_of(self.tree, 0), 0)]
        while due:
            nodes, depth = due.pop()
            if nodes:
                node, *others = nodes
                mark, number = ">" if node == self.node else " ", len(path_to(self.tree, node)) - 1
                yield f"{mark}{f'[{node}]':>6} {'  ' * depth}{number}. {self.tree[node].events[0]}"
                due.append((children_of(self.tree, node), depth))
                due += [([other], depth + 1) for other in reversed(others)]

    def play(self, level: str) -> None:
        if self.game.is_over:
            raise OptionError("game_over", "The game is over.")
        play_on(self.game, level)
        self.show()
