"""A game with its variations: a tree whose every node is a move and the chance that followed."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from tinkertable.base.errors import RecordError
from tinkertable.core.entered import tidy
from tinkertable.core.game import unknown_pieces
from tinkertable.core.partial import AnyGame, PartialGame, game_of, whole_game
from tinkertable.core.records import PLAIN_FORMAT, Record
from tinkertable.core.replay import game_after, moves_of
from tinkertable.core.snapshot import count_moves, log_of, move_rows, variant_of
from tinkertable.spec.referee import EVENT, SEAT
from tinkertable.spec.variant import Variant

MAX_NODES = 5000
_MAX_EVENTS_IN_A_NODE = 100


class Node(NamedTuple):
    """The first is the root, and holds the set-up. A node's first child goes on with its line."""

    parent: int | None  # an earlier node
    seat: int | None  # who moved
    events: tuple[str, ...]


def tree_of(game: AnyGame) -> list[Node]:
    """Give a tree with one line."""
    rows = move_rows(game).tolist()
    if isinstance(game, PartialGame):
        # Each move is followed by what is known at that point, with hindsight.
        moves = ["", *map(str, moves_of(game))]
        records = (game_after(game, count).record() for count in range(count_moves(game) + 1))
        parts = [
            _from_last(move, each["events"]) for move, each in zip(moves, records, strict=True)
        ]
    else:
        texts = game.record()["events"]
        parts = [texts[start:end] for start, end in pairwise([0, *rows, len(texts)])]
    seats = log_of(game)[rows, SEAT].tolist()
    later = (Node(at, seat, tuple(parts[at + 1])) for at, seat in enumerate(seats))
    return [Node(None, None, tuple(parts[0])), *later]


def _from_last(move: str, texts: list[str]) -> list[str]:
    return texts[max(at for at, text in enumerate(texts) if text.startswith(move)) if move else 0 :]


def path_to(tree: Sequence[Node], node: int) -> list[int]:
    path = [node]
    while (parent := tree[path[-1]].parent) is not None:
        path.append(parent)
    return path[::-1]


def children_of(tree: Sequence[Node], node: int) -> list[int]:
    return [at for at, each in enumerate(tree) if each.parent == node]


def events_to(tree: Sequence[Node], node: int) -> list[str]:
    return [text for at in path_to(tree, node) for text in tree[at].events]


def end_of_line(tree: Sequence[Node], node: int) -> int:
    for at, each in enumerate(tree):
        node = at if each.parent == node else node
    return node


def next_events(record: Record, line: str) -> tuple[str, ...]:
    """Give a line with the chance that follows it, unless that would go to an unknown rack."""
    game, variant = game_of(record), record.variant
    line, view = tidy(variant, line), game.view(game.to_move)
    if variant.secrets and (unknown_pieces(view) or line not in view.legal_moves()):
        try:
            game_of(record._replace(texts=[*record.texts, line]))
        except RecordError as error:
            raise error.__cause__ or error from None
        return (line,)
    played = whole_game(game, None)
    played.play(line)
    return tuple(map(variant_of(game).write, log_of(played)[len(log_of(game)) :, EVENT].tolist()))


def write_tree(tree: Sequence[Node]) -> list[dict[str, Any]]:
    return [node._asdict() | {"events": list(node.events)} for node in tree]


def has_tree(record: Mapping[str, Any]) -> bool:
    """In format 1, that key is anybody's."""
    return "tree" in record and record.get("format") != PLAIN_FORMAT


def read_tree(variant: Variant, given: object) -> list[Node]:
    """Check a tree's shape and notation. Each line meets the rules when somebody goes down it."""
    if not isinstance(given, list) or not 0 < len(given) <= MAX_NODES:
        raise _bad_tree(0)
    tree = []
    for at, node in enumerate(given):
        if not isinstance(node, Mapping):
            raise _bad_tree(at)
        parent, seat, events = (node.get(key) for key in Node._fields)
        linked = type(parent) is int and 0 <= parent < at if at else parent is None
        seated = seat is None or (type(seat) is int and 0 <= seat < variant.players)
        listed = isinstance(events, list) and (at > 0) <= len(events) <= _MAX_EVENTS_IN_A_NODE
        if not (linked and seated and listed):
            raise _bad_tree(at)
        tree.append(Node(parent, seat, tuple(tidy(variant, text) for text in events or ())))
    return tree


def _bad_tree(node: int) -> RecordError:
    return RecordError(
        "bad_tree",
        "The variations are damaged at node {node}, or have over {most:,} nodes.",
        node=node,
        most=MAX_NODES,
    )
