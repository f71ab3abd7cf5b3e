"""What the course of play gives away about a rack.

A swap is offered or it is not; a second tile is due or the turn goes on without it. Each such
moment tells everyone whether the rack shows one of some colours.
"""

from collections.abc import Iterable

from tinkertable.games.ingenious.rules.legality import rack_shows
from tinkertable.games.ingenious.rules.state import Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOURS_OF_KIND, DRAW, KINDS, SWAP
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.spec.hooks import SECRET

# An event's public info holds two sets of colours and, after a swap, each tile's kind plus one.
LACKED_AT, SHOWED_AT, SWAPPED_AT = 1, 7, 13
TILE_BITS = 5
TILE_MASK = (1 << TILE_BITS) - 1


@inlined
def openly_shows(state: State, colours: int) -> bool:
    """Ask whether the mover's rack shows one of some colours, and let everyone hear the answer."""
    seat = state.seat
    if rack_shows(state, seat, colours):
        state.just_showed = state.shows[seat] = colours
        return True
    if state.lacking[seat] < state.rack_size[seat]:
        state.lacks[seat] = 0
    state.lacks[seat] |= colours
    state.lacking[seat] = state.rack_size[seat]
    state.just_lacked |= colours
    return False


@inlined
def forget_tile(state: State, kind: int) -> None:
    """Drop what may have been known only of a tile that is leaving the mover's rack."""
    seat, colours = state.seat, COLOURS_OF_KIND[kind]
    could_be_lacking = int(state.lacks[seat] & colours == 0)
    state.lacking[seat] = max(state.lacking[seat] - could_be_lacking, 0)
    state.shows[seat] *= int(state.shows[seat] & colours == 0)


@inlined
def forget_rack(state: State) -> None:
    state.lacking[state.seat] = state.lacks[state.seat] = state.shows[state.seat] = 0


@kernel
def public_info(state: State, rules: Rules, event: int) -> int:
    shown = 0
    if event == SWAP:
        for kind in range(KINDS - 1, -1, -1):
            for _ in range(state.swapped[kind]):
                shown = shown << TILE_BITS | kind + 1
    clues = state.just_lacked << LACKED_AT | state.just_showed << SHOWED_AT
    return shown << SWAPPED_AT | clues | (SECRET if event >= DRAW else 0)


def packed_tiles(kinds: Iterable[int]) -> int:
    """Give the public info that names these tiles."""
    return sum(kind + 1 << SWAPPED_AT + TILE_BITS * at for at, kind in enumerate(sorted(kinds)))


def swapped_kinds(info: int) -> list[int]:
    tiles = (info >> at & TILE_MASK for at in range(SWAPPED_AT, 63, TILE_BITS))
    return [tile - 1 for tile in tiles if tile]
