"""Samples the draws that are not known, so that a sample is a whole game with a record.

Every tile that was placed, swapped or noted was drawn earlier; the rest are free to be anything.
A first guess has tiles show themselves in the order that they came. A local search then trades
draws until no clue is broken and the bag never gives a tile that it does not have. It gives up
after so much work, since a record that somebody typed may fit no racks at all.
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

NOTE = -2  # a row that only names tiles on a rack, packed as a swap's are
FITS = -1

_MAX_DRAWS = 640  # 30 at first, then at most 7 for each of 81 placements
_MAX_ROWS_READ = 30_000_000  # by one search: a fifth of a second or so
_STILL_HELD = 1 << 30
_SETBACK_ODDS = 200  # The search takes one in so many steps that break one more clue.
_FIRST_TRIES = 50

# A rack is tallied as a byte for each colour, which counts the tiles that show it.
_BYTES: Ints = constant(
    [sum(1 << 8 * c for c in range(COLOURS) if each >> c & 1) for each in range(1 << COLOURS)]
)


class SampledDraws:
    first_bag: Annotated[Ints, f"{KINDS}i8"]  # before any rack is filled
    draws: Annotated[int, "i8"]
    # For each hidden draw, seat by seat:
    row: Annotated[Ints, f"{_MAX_DRAWS}i2"]
    leaves: Annotated[Ints, f"{_MAX_DRAWS}i4"]  # the row by which its tile is seen, or gone
    seen: Annotated[Ints, f"{_MAX_DRAWS}i1"]
    lacks: Annotated[Ints, f"{_MAX_DRAWS}i1"]  # the colours ruled out while it was not seen
    misfit: Annotated[int, "i8"]  # the row of the last one that was counted
    # Scratch.
    bag: Annotated[Ints, f"{KINDS}i8"]
    racks: Annotated[Grid, f"(5,{KINDS})i8"]  # The last is one that has been swapped.
    tally: Annotated[Ints, "4i8"]


@kernel
def tiles_shown(log: Grid, row: int) -> int:
    """Give the tiles of a rack that a row shows, packed as in its public info."""
    event = log[row, EVENT]
    if 0 <= event < SWAP:
        return KIND_OF_FACE[event & 63] + 1
    return log[row, PUBLIC_INFO] >> SWAPPED_AT


@kernel
def count_misfits(log: Grid, past: SampledDraws) -> int:
    """Follow the racks and the bag through the log, and count what could not have happened."""
    for kind in range(KINDS):
        past.bag[kind] = past.first_bag[kind]
        for seat in range(5):
            past.racks[seat, kind] = 0
    for seat in range(4):
        past.tally[seat] = 0
    misfits = draws_to_go = 0
    for row in range(len(log)):
        event, seat, info, here = log[row, EVENT], log[row, SEAT], log[row, PUBLIC_INFO], 0
        if event >= DRAW:
            past.bag[event - DRAW] -= 1
            here = int(past.bag[event - DRAW] < 0)
            past.racks[seat, event - DRAW] += 1
            past.tally[seat] += _BYTES[COLOURS_OF_KIND[event - DRAW]]
        elif 0 <= event < SWAP:
            past.racks[seat, KIND_OF_FACE[event & 63]] -= 1
            past.tally[seat] -= _BYTES[COLOURS_OF_KIND[KIND_OF_FACE[event & 63]]]
        elif event == SWAP:
            past.tally[seat], draws_to_go = 0, FULL_RACK
            for kind in range(KINDS):
                past.racks[4, kind], past.racks[seat, kind] = past.racks[seat, kind], 0
        if draws_to_go > 0 and event != SWAP:
            draws_to_go -= 1
            for kind in range(KINDS * (draws_to_go == 0)):
                past.bag[kind] += past.racks[4, kind]
        lacked = 255 * _BYTES[info >> LACKED_AT & ALL_COLOURS]
        showed = 255 * _BYTES[info >> SHOWED_AT & ALL_COLOURS]
        here += (past.tally[seat] & lacked) % 255  # the sum of the bytes
        here += int(showed != 0 and past.tally[seat] & showed == 0)
        if here:
            misfits, past.misfit = misfits + here, row
    return misfits


@kernel
def match_tile(log: Grid, past: SampledDraws, first: int, kind: int, row: int) -> None:
    """Give a tile to the earliest draw that it can have been, or else to any."""
    match = -1
    for each in range(past.draws - 1, first - 1, -1):
        if not past.seen[each] and (match < 0 or COLOURS_OF_KIND[kind] & past.lacks[each] == 0):
            match = each
    if match >= 0:
        log[past.row[match], EVENT] = DRAW + kind
        past.leaves[match], past.seen[match] = row, 1


@kernel
def match_draws(log: Grid, past: SampledDraws, seat: int) -> None:
    """List a seat's hidden draws, and give them the tiles that it was later seen to have."""
    first, known = past.draws, past.racks[seat]
    for row in range(len(log)):
        if log[row, SEAT] != seat:
            continue
        event = log[row, EVENT]
        if event == HIDDEN:
            past.row[past.draws], past.leaves[past.draws] = row, _STILL_HELD
            past.draws += 1
        elif event >= DRAW:
            known[event - DRAW] += 1
        tiles = noted = tiles_shown(log, row)
        while tiles != 0:
            kind, tiles = (tiles & TILE_MASK) - 1, tiles >> TILE_BITS
            if known[kind] == 0:
                match_tile(log, past, first, kind, row)
            known[kind] = max(known[kind] - 1, 0)
        while event == NOTE and noted != 0:
            known[(noted & TILE_MASK) - 1] += 1
            noted >>= TILE_BITS
        for kind in range(KINDS * (event == SWAP)):
            known[kind] = 0
        while first < past.draws and (past.seen[first] or event == SWAP):
            past.leaves[first] = min(past.leaves[first], row)
            first += 1
        for each in range(first, past.draws):
            past.lacks[each] |= log[row, PUBLIC_INFO] >> LACKED_AT & ALL_COLOURS


@kernel
def any_tile(past: SampledDraws, each: int, stream: Stream) -> int:
    """Draw from what is left at the end; or from all, for a tile that went back unseen."""
    random_bits = next_random(stream)
    if past.leaves[each] == _STILL_HELD:
        return tile_from(past.bag, random_bits)
    return tile_from(past.first_bag, random_bits)


@kernel
def guess_the_rest(log: Grid, past: SampledDraws, stream: Stream) -> None:
    count_misfits(log, past)
    for each in range(past.draws):
        if not past.seen[each]:
            kind = 0
            for _ in range(_FIRST_TRIES):
                kind = any_tile(past, each, stream)
                if COLOURS_OF_KIND[kind] & past.lacks[each] == 0:
                    break
            past.bag[kind] -= int(past.leaves[each] == _STILL_HELD)
            log[past.row[each], EVENT] = DRAW + kind


@kernel
def trade(log: Grid, past: SampledDraws, one: int, other: int) -> None:
    first, second = past.row[one], past.row[other]
    log[first, EVENT], log[second, EVENT] = log[second, EVENT], log[first, EVENT]
    past.leaves[one], past.leaves[other] = past.leaves[other], past.leaves[one]
    past.seen[one], past.seen[other] = past.seen[other], past.seen[one]


@kernel
def can_trade(log: Grid, past: SampledDraws, one: int, other: int) -> bool:
    """Two draws can trade tiles if one seat made both, and neither tile would come too late."""
    if other >= past.draws or log[past.row[one], SEAT] != log[past.row[other], SEAT]:
        return False
    return past.row[other] < past.leaves[one]


@kernel
def pick_draw(log: Grid, past: SampledDraws, misfit: int, stream: Stream) -> int:
    """Pick any hidden draw; or, as often, one that came shortly before a misfit of its seat."""
    if random_below(next_random(stream), 2):
        for each in range(past.draws - 1, -1, -1):
            if past.row[each] <= misfit and log[past.row[each], SEAT] == log[misfit, SEAT]:
                return max(each - random_below(next_random(stream), 2 * FULL_RACK), 0)
    return random_below(next_random(stream), past.draws)


@entry
def resample_hidden(log: Grid, streams: Structs[Stream], pasts: Structs[SampledDraws]) -> int:
    """Fill in the hidden draws, or go on from an earlier call. Returns FITS, or a misfit's row."""
    stream, past = streams[0], pasts[0]
    if past.draws == 0:
        for seat in range(4):
            match_draws(log, past, seat)
        guess_the_rest(log, past, stream)
    misfits = count_misfits(log, past)
    misfit = past.misfit
    for _ in range(_MAX_ROWS_READ // (len(log) + 100) * (past.draws > 0)):
        if misfits == 0:
            break
        one = pick_draw(log, past, misfit, stream)
        other = one + random_below(next_random(stream), 2 * FULL_RACK)
        event = log[past.row[one], EVENT]
        if other != one and can_trade(log, past, one, other):
            trade(log, past, one, other)
        elif not past.seen[one]:
            other = one
            log[past.row[one], EVENT] = DRAW + any_tile(past, one, stream)
        else:
            continue
        now = count_misfits(log, past)
        if now <= misfits + int(random_below(next_random(stream), _SETBACK_ODDS) == 0):
            misfits, misfit = now, past.misfit
        elif other != one:
            trade(log, past, one, other)
        else:
            log[past.row[one], EVENT] = event
    return misfit if misfits else FITS
