"""Samples the draws that a seat did not see, so that a sample is a whole game with a record.

Every tile that was placed or swapped was drawn earlier; the rest are still on their racks. A
first guess has tiles leave each rack in the order that they came. A local search then trades
draws until no clue is broken and the bag never gives a tile that it does not have. The real
game is one such past, so the search can always end.
"""

from typing import Annotated

from tinkertable.games.ingenious.rules.clues import (
    LACKED_AT,
    SHOWED_AT,
    SWAPPED_AT,
    TILE_BITS,
    TILE_MASK,
)
from tinkertable.games.ingenious.rules.legality import tile_from
from tinkertable.games.ingenious.rules.tiles import (
    ALL_COLOURS,
    COLOURS,
    COLOURS_OF_KIND,
    COPIES,
    DRAW,
    FULL_RACK,
    KIND_OF_FACE,
    KINDS,
    SWAP,
)
from tinkertable.jit.decorators import entry, kernel
from tinkertable.jit.random import Stream, next_random, random_below
from tinkertable.jit.structs import Grid, Ints, Structs, constant
from tinkertable.spec.referee import EVENT, HIDDEN, PUBLIC_INFO, SEAT

_MAX_DRAWS = 640  # 24 at first, then at most 7 for each of 81 placements
_STILL_HELD = 1 << 30
_SETBACK_ODDS = 200  # The search takes one in so many steps that break one more clue.

# A rack is tallied as a byte for each colour, which counts the tiles that show it.
_BYTES: Ints = constant(
    [sum(1 << 8 * c for c in range(COLOURS) if each >> c & 1) for each in range(1 << COLOURS)]
)


class SampledDraws:
    draws: Annotated[int, "i8"]
    row: Annotated[Ints, f"{_MAX_DRAWS}i8"]  # of each hidden draw, seat by seat
    leaves: Annotated[Ints, f"{_MAX_DRAWS}i8"]  # the row at which its tile leaves the rack
    bag: Annotated[Ints, f"{KINDS}i8"]
    tally: Annotated[Ints, "4i8"]


@kernel
def tiles_leaving(log: Grid, row: int) -> int:
    """Give the tiles that an event takes off a rack, packed as in its public info."""
    event = log[row, EVENT]
    if 0 <= event < SWAP:
        return KIND_OF_FACE[event & 63] + 1
    return log[row, PUBLIC_INFO] >> SWAPPED_AT


@kernel
def count_misfits(log: Grid, past: SampledDraws) -> int:
    """Follow the racks and the bag through the log, and count what could not have happened."""
    for kind in range(KINDS):
        past.bag[kind] = COPIES[kind]
    for seat in range(4):
        past.tally[seat] = 0
    misfits = swapped = draws_to_go = 0
    for row in range(len(log)):
        event, seat, info = log[row, EVENT], log[row, SEAT], log[row, PUBLIC_INFO]
        if event >= DRAW:
            past.bag[event - DRAW] -= 1
            misfits += int(past.bag[event - DRAW] < 0)
            past.tally[seat] += _BYTES[COLOURS_OF_KIND[event - DRAW]]
            draws_to_go -= 1
            while draws_to_go == 0 and swapped != 0:
                past.bag[(swapped & TILE_MASK) - 1] += 1
                swapped >>= TILE_BITS
        elif event < SWAP:
            past.tally[seat] -= _BYTES[COLOURS_OF_KIND[KIND_OF_FACE[event & 63]]]
        elif event == SWAP:
            past.tally[seat], swapped, draws_to_go = 0, info >> SWAPPED_AT, FULL_RACK
        lacked = 255 * _BYTES[info >> LACKED_AT & ALL_COLOURS]
        showed = 255 * _BYTES[info >> SHOWED_AT & ALL_COLOURS]
        misfits += (past.tally[seat] & lacked) % 255  # the sum of the bytes
        misfits += int(showed != 0 and past.tally[seat] & showed == 0)
    return misfits


@kernel
def match_draws(log: Grid, past: SampledDraws, seat: int) -> None:
    """List a seat's hidden draws, and give them the tiles that it was seen to part with."""
    matched = past.draws
    for row in range(len(log)):
        if log[row, SEAT] == seat:
            if log[row, EVENT] == HIDDEN:
                past.row[past.draws] = row
                past.leaves[past.draws] = _STILL_HELD
                past.draws += 1
            tiles = tiles_leaving(log, row)
            while tiles != 0 and matched < past.draws:
                log[past.row[matched], EVENT] = DRAW + (tiles & TILE_MASK) - 1
                past.leaves[matched] = row
                matched += 1
                tiles >>= TILE_BITS


@kernel
def count_unseen(log: Grid, past: SampledDraws) -> None:
    """Leave in the bag the tiles that are on neither the board nor a rack, as guessed so far."""
    for kind in range(KINDS):
        past.bag[kind] = COPIES[kind]
    for row in range(len(log)):
        if log[row, EVENT] >= DRAW:
            past.bag[log[row, EVENT] - DRAW] -= 1
        tiles = log[row, PUBLIC_INFO] >> SWAPPED_AT
        while tiles != 0:
            past.bag[(tiles & TILE_MASK) - 1] += 1
            tiles >>= TILE_BITS


@kernel
def trade(log: Grid, past: SampledDraws, one: int, other: int) -> None:
    first, second = past.row[one], past.row[other]
    log[first, EVENT], log[second, EVENT] = log[second, EVENT], log[first, EVENT]
    past.leaves[one], past.leaves[other] = past.leaves[other], past.leaves[one]


@kernel
def can_trade(log: Grid, past: SampledDraws, one: int, other: int) -> bool:
    """Two draws can trade tiles if one seat made both, and neither tile would come too late."""
    if other >= past.draws or log[past.row[one], SEAT] != log[past.row[other], SEAT]:
        return False
    return past.row[other] < past.leaves[one]


@entry
def resample_hidden(log: Grid, streams: Structs[Stream], pasts: Structs[SampledDraws]) -> None:
    stream, past = streams[0], pasts[0]
    for seat in range(4):
        match_draws(log, past, seat)
    count_unseen(log, past)
    for each in range(past.draws):
        if past.leaves[each] == _STILL_HELD:
            kind = tile_from(past.bag, next_random(stream))
            past.bag[kind] -= 1
            log[past.row[each], EVENT] = DRAW + kind
    misfits = count_misfits(log, past)
    while misfits > 0:
        one = random_below(next_random(stream), past.draws)
        other = one + random_below(next_random(stream), 2 * FULL_RACK)
        event = log[past.row[one], EVENT]
        if other != one and can_trade(log, past, one, other):
            trade(log, past, one, other)
        elif past.leaves[one] == _STILL_HELD:
            other = one
            log[past.row[one], EVENT] = DRAW + tile_from(past.bag, next_random(stream))
        else:
            continue
        now = count_misfits(log, past)
        if now <= misfits + int(random_below(next_random(stream), _SETBACK_ODDS) == 0):
            misfits = now
        elif other != one:
            trade(log, past, one, other)
        else:
            log[past.row[one], EVENT] = event
