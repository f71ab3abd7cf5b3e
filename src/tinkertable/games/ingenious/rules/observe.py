"""What a seat knows of a state, and a quick sample of the rest for a search."""

from tinkertable.games.ingenious.rules.apply import take_from_bag
from tinkertable.games.ingenious.rules.legality import rack_shows, tile_from
from tinkertable.games.ingenious.rules.state import Public, Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOURS_OF_KIND, KINDS
from tinkertable.jit.decorators import kernel
from tinkertable.jit.random import Stream, next_random
from tinkertable.jit.structs import clear, copy, copy_prefix, dtype_of
from tinkertable.spec.hooks import OVER

_PUBLIC_BYTES = dtype_of(Public).itemsize
_MAX_TRIES = 1000  # draws before starting again: an earlier rack may have taken the last fit


@kernel
def observe(state: State, rules: Rules, seat: int, view: State) -> None:
    clear(view)
    copy_prefix(view, state, _PUBLIC_BYTES)
    for kind in range(KINDS):
        view.bag[kind] = state.bag[kind]
    for holder in range(rules.players):
        if holder == seat or state.waiting == OVER:
            view.faces[holder] = state.faces[holder]
            for kind in range(KINDS):
                view.racks[holder, kind] = state.racks[holder, kind]
        else:  # The sum is known to anyone who counts the tiles in sight.
            for kind in range(KINDS):
                view.bag[kind] += state.racks[holder, kind]


@kernel
def sample_rack(state: State, seat: int, stream: Stream) -> bool:
    """Draw a hidden rack, and say whether it fits the latest clues."""
    held = 0
    for _ in range(_MAX_TRIES):
        if held == state.rack_size[seat]:
            return state.shows[seat] == 0 or rack_shows(state, seat, state.shows[seat])
        kind = tile_from(state.bag, next_random(stream))
        if held >= state.lacking[seat] or COLOURS_OF_KIND[kind] & state.lacks[seat] == 0:
            take_from_bag(state, seat, kind)
            held += 1
    return False


@kernel
def sample(view: State, rules: Rules, stream: Stream, state: State) -> None:
    fits = False
    while not fits:
        copy(state, view)
        fits = True
        for seat in range(rules.players):
            if fits and view.faces[seat] == 0:
                fits = sample_rack(state, seat, stream)
