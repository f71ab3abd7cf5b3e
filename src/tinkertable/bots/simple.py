"""The kernels of the two simple bots."""

from tinkertable.jit.decorators import generic, kernel
from tinkertable.jit.random import Stream, below, roll
from tinkertable.jit.structs import Records
from tinkertable.spec.hooks import BaseRules, BaseState, Pad, random_move, rate_moves


@kernel
def best_rated(pad: Pad, count: int, stream: Stream) -> int:
    """Find where on the pad the best move is, choosing among equals at random."""
    rating, equals = pad.ratings[0], 0
    for at in range(count):
        rating = pad.ratings[at] if pad.ratings[at] > rating else rating
    for at in range(count):
        equals += pad.ratings[at] == rating
    skipped = below(roll(stream), equals)
    for at in range(count):
        skipped -= pad.ratings[at] == rating
        if skipped < 0:
            return at
    return 0


@generic
def choose_greedily(
    views: Records[BaseState],
    all_rules: Records[BaseRules],
    pads: Records[Pad],
    spares: Records[BaseState],
    streams: Records[Stream],
) -> int:
    count = rate_moves(views[0], all_rules[0], pads[0], spares[0])
    return pads[0].moves[best_rated(pads[0], count, streams[0])]


@generic
def rate(
    views: Records[BaseState],
    all_rules: Records[BaseRules],
    pads: Records[Pad],
    spares: Records[BaseState],
) -> int:
    return rate_moves(views[0], all_rules[0], pads[0], spares[0])


@generic
def choose_at_random(
    views: Records[BaseState], all_rules: Records[BaseRules], streams: Records[Stream]
) -> int:
    return random_move(views[0], all_rules[0], streams[0])
