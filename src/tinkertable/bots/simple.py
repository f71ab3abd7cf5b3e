"""The kernels of the two simple bots."""

from tinkertable.core.compiling import generic, kernel
from tinkertable.core.hooks import BaseRules, BaseState, Pad, random_move, rate_moves
from tinkertable.core.layout import Records
from tinkertable.core.streams import Stream, below, roll


@kernel
def best_rated(pad: Pad, count: int, stream: Stream) -> int:
    """Find where on the pad the best move is, choosing among equals at random."""
    best, rating, equals = 0, pad.ratings[0], 1
    for at in range(1, count):
        if pad.ratings[at] >= rating:
            equals = equals + 1 if pad.ratings[at] == rating else 1
            rating = pad.ratings[at]
            if equals == 1 or below(roll(stream), equals) == 0:
                best = at
    return best


@generic
def greedy_move(
    view: BaseState, rules: BaseRules, pad: Pad, spare: BaseState, stream: Stream
) -> int:
    count = rate_moves(view, rules, pad, spare)
    return int(pad.moves[best_rated(pad, count, stream)])


@generic
def choose_greedily(
    views: Records[BaseState],
    all_rules: Records[BaseRules],
    pads: Records[Pad],
    spares: Records[BaseState],
    streams: Records[Stream],
) -> int:
    return greedy_move(views[0], all_rules[0], pads[0], spares[0], streams[0])


@generic
def choose_at_random(
    views: Records[BaseState], all_rules: Records[BaseRules], streams: Records[Stream]
) -> int:
    return random_move(views[0], all_rules[0], streams[0])
