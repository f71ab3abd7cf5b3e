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
_MAX_DRAWS = 4000  # after which a search does without clues that hardly any racks fit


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
def sample_rack(state: State, seat: int, stream: Stream, heed_clues: bool) -> bool:
    """Draw what is hidden of a rack, and say whether it fits the latest clues."""
    hidden, lacking = state.rack_size[seat], state.lacking[seat] * heed_clues
    for kind in range(KINDS * (state.faces[seat] != 0)):
        hidden -= int(state.racks[seat, kind])
        lacking -= int(state.racks[seat, kind]) * (COLOURS_OF_KIND[kind] & state.lacks[seat] == 0)
    if hidden == 0:
        return True
    for _ in range(_MAX_TRIES):
        if hidden == 0:
            shows = state.shows[seat] * heed_clues
            return shows == 0 or rack_shows(state, seat, shows)
        kind = tile_from(state.bag, next_random(stream))
        if lacking <= 0 or COLOURS_OF_KIND[kind] & state.lacks[seat] == 0:
            take_from_bag(state, seat, kind)
            hidden, lacking = hidden - 1, lacking - 1
    return False


@kernel
def sample(view: State, rules: Rules, stream: Stream, state: State) -> None:
    fits, limit = False, stream.used + _MAX_DRAWS
    while not fits:
        copy(state, view)
        fits, heed_clues = True, stream.used < limit
        for seat in range(rules.players):
            fits = fits and sample_rack(state, seat, stream, heed_clues)
