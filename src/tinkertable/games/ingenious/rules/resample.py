"""Guesses the draws that a seat did not see, so that a sample is a whole game with a record.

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


class Guess:
    draws: Annotated[int, "i8"]
    row: Annotated[Ints, f"{_MAX_DRAWS}i8"]  # of each hidden draw, seat by seat
    leaves: Annotated[Ints, f"{_MAX_DRAWS}i8"]  # the row at which its tile leaves the rack
    bag: Annotated[Ints, f"{KINDS}i8"]
    tally: Annotated[Ints, "4i8"]


@kernel
def tiles_leaving(log: Grid, row: int) -> int:
    """Give the tiles that an event takes off a rack, packed as in a remark."""
    event = log[row, EVENT]
    if 0 <= event < SWAP:
        return KIND_OF_FACE[event & 63] + 1
    return log[row, PUBLIC_INFO] >> SWAPPED_AT


@kernel
def count_misfits(log: Grid, guess: Guess) -> int:
    """Follow the racks and the bag through the log, and count what could not have happened."""
    for kind in range(KINDS):
        guess.bag[kind] = COPIES[kind]
    for seat in range(4):
        guess.tally[seat] = 0
    misfits = swapped = draws_to_go = 0
    for row in range(len(log)):
        event, seat, noted = log[row, EVENT], log[row, SEAT], log[row, PUBLIC_INFO]
        if event >= DRAW:
            guess.bag[event - DRAW] -= 1
            misfits += int(guess.bag[event - DRAW] < 0)
            guess.tally[seat] += _BYTES[COLOURS_OF_KIND[event - DRAW]]
            draws_to_go -= 1
            while draws_to_go == 0 and swapped != 0:
                guess.bag[(swapped & TILE_MASK) - 1] += 1
                swapped >>= TILE_BITS
        elif event < SWAP:
            guess.tally[seat] -= _BYTES[COLOURS_OF_KIND[KIND_OF_FACE[event & 63]]]
        elif event == SWAP:
            guess.tally[seat], swapped, draws_to_go = 0, noted >> SWAPPED_AT, FULL_RACK
        lacked = 255 * _BYTES[noted >> LACKED_AT & ALL_COLOURS]
        showed = 255 * _BYTES[noted >> SHOWED_AT & ALL_COLOURS]
        misfits += (guess.tally[seat] & lacked) % 255  # the sum of the bytes
        misfits += int(showed != 0 and guess.tally[seat] & showed == 0)
    return misfits


@kernel
def match_draws(log: Grid, guess: Guess, seat: int) -> None:
    """List a seat's hidden draws, and give them the tiles that it was seen to part with."""
    matched = guess.draws
    for row in range(len(log)):
        if log[row, SEAT] == seat:
            if log[row, EVENT] == HIDDEN:
                guess.row[guess.draws] = row
                guess.leaves[guess.draws] = _STILL_HELD
                guess.draws += 1
            tiles = tiles_leaving(log, row)
            while tiles != 0 and matched < guess.draws:
                log[guess.row[matched], EVENT] = DRAW + (tiles & TILE_MASK) - 1
                guess.leaves[matched] = row
                matched += 1
                tiles >>= TILE_BITS


@kernel
def count_unseen(log: Grid, guess: Guess) -> None:
    """Leave in the bag the tiles that are on neither the board nor a rack, as guessed so far."""
    for kind in range(KINDS):
        guess.bag[kind] = COPIES[kind]
    for row in range(len(log)):
        if log[row, EVENT] >= DRAW:
            guess.bag[log[row, EVENT] - DRAW] -= 1
        tiles = log[row, PUBLIC_INFO] >> SWAPPED_AT
        while tiles != 0:
            guess.bag[(tiles & TILE_MASK) - 1] += 1
            tiles >>= TILE_BITS


@kernel
def trade(log: Grid, guess: Guess, one: int, other: int) -> None:
    first, second = guess.row[one], guess.row[other]
    log[first, EVENT], log[second, EVENT] = log[second, EVENT], log[first, EVENT]
    guess.leaves[one], guess.leaves[other] = guess.leaves[other], guess.leaves[one]


@kernel
def can_trade(log: Grid, guess: Guess, one: int, other: int) -> bool:
    """Two draws can trade tiles if one seat made both, and neither tile would come too late."""
    if other >= guess.draws or log[guess.row[one], SEAT] != log[guess.row[other], SEAT]:
        return False
    return guess.row[other] < guess.leaves[one]


@entry
def resample_hidden(log: Grid, streams: Structs[Stream], guesses: Structs[Guess]) -> None:
    stream, guess = streams[0], guesses[0]
    for seat in range(4):
        match_draws(log, guess, seat)
    count_unseen(log, guess)
    for each in range(guess.draws):
        if guess.leaves[each] == _STILL_HELD:
            kind = tile_from(guess.bag, next_random(stream))
            guess.bag[kind] -= 1
            log[guess.row[each], EVENT] = DRAW + kind
    misfits = count_misfits(log, guess)
    while misfits > 0:
        one = random_below(next_random(stream), guess.draws)
        other = one + random_below(next_random(stream), 2 * FULL_RACK)
        event = log[guess.row[one], EVENT]
        if other != one and can_trade(log, guess, one, other):
            trade(log, guess, one, other)
        elif guess.leaves[one] == _STILL_HELD:
            other = one
            log[guess.row[one], EVENT] = DRAW + tile_from(guess.bag, next_random(stream))
        else:
            continue
        now = count_misfits(log, guess)
        if now <= misfits + int(random_below(next_random(stream), _SETBACK_ODDS) == 0):
            misfits = now
        elif other != one:
            trade(log, guess, one, other)
        else:
            log[guess.row[one], EVENT] = event
