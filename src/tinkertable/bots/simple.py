"""The kernels of the two simple bots."""

from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.random import Stream, next_random, random_below
from tinkertable.jit.structs import Structs
from tinkertable.spec.hooks import BaseRules, BaseState, MoveBuffer, random_move, rate_moves


@kernel
def best_rated(buffer: MoveBuffer, count: int, stream: Stream) -> int:
    """Find where in the buffer the best move is, choosing among equals at random."""
    rating, equals = buffer.ratings[0], 0
    for at in range(count):
        rating = buffer.ratings[at] if buffer.ratings[at] > rating else rating
    for at in range(count):
        equals += buffer.ratings[at] == rating
    skipped = random_below(next_random(stream), equals)
    for at in range(count):
        skipped -= buffer.ratings[at] == rating
        if skipped < 0:
            return at
    return 0


@generic
def choose_greedily(
    views: Structs[BaseState],
    all_rules: Structs[BaseRules],
    buffers: Structs[MoveBuffer],
    spares: Structs[BaseState],
    streams: Structs[Stream],
) -> int:
    count = rate_moves(views[0], all_rules[0], buffers[0], spares[0])
    return buffers[0].moves[best_rated(buffers[0], count, streams[0])]


@generic
def rate(
    views: Structs[BaseState],
    all_rules: Structs[BaseRules],
    buffers: Structs[MoveBuffer],
    spares: Structs[BaseState],
) -> int:
    return rate_moves(views[0], all_rules[0], buffers[0], spares[0])


@generic
def choose_at_random(
    views: Structs[BaseState], all_rules: Structs[BaseRules], streams: Structs[Stream]
) -> int:
    return random_move(views[0], all_rules[0], streams[0])
