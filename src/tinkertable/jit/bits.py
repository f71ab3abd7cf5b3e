"""Sets of small numbers as bits: in one word, or in a row of words.

A word uses 63 bits, so it is never negative and means the same to Python as to compiled code.
"""

from collections.abc import Callable, Iterable
from typing import Any

from numba import types
from numba.extending import intrinsic

from tinkertable.jit.decorators import compiled_as, inlined
from tinkertable.jit.structs import Ints, constant

WORD = 63

# For each byte, where its first, second and further bits are.
_IN_BYTE: Ints = constant(
    [at for byte in range(256) for at in sorted(range(8), key=lambda bit: ~byte >> bit & 1)], "i1"
)


def _count_ones(_: Any, word: Any) -> tuple[Any, Callable[..., Any]]:
    return types.int64(types.int64), lambda _, builder, __, words: builder.ctpop(words[0])


_popcount = intrinsic(_count_ones)


@compiled_as(lambda word: _popcount(word))
def ones(word: int) -> int:
    return int(word).bit_count()


@inlined
def first_one(word: int) -> int:
    """Find the lowest bit of a word that is not zero."""
    return ones(~word & (word - 1))


@inlined
def nth_one(word: int, index: int) -> int:
    """Find a word's bit by its place among those that are set, halving down to a byte."""
    at = 0
    for halving in range(3):
        width = 32 >> halving
        lower = ones((word >> at) & ((1 << width) - 1))
        beyond = -int(index >= lower)
        index -= lower & beyond
        at += width & beyond
    return at + int(_IN_BYTE[(word >> at & 255) * 8 + (index & 7)])


@inlined
def has(words: Ints, member: int) -> bool:
    return (words[member // WORD] >> (member % WORD)) & 1 == 1


@inlined
def flip(words: Ints, member: int) -> None:
    """Add a number that is not in the set, or remove one that is."""
    words[member // WORD] ^= 1 << (member % WORD)


@inlined
def size(words: Ints) -> int:
    total = 0
    for at in range(len(words)):
        total += ones(words[at])
    return total


@inlined
def nth(words: Ints, index: int) -> int:
    """Find a member by its place in rising order."""
    at = before = total = 0
    for each in range(len(words) - 1):
        total += ones(words[each])
        beyond = int(index >= total)
        at += beyond
        before = total if beyond else before
    return at * WORD + nth_one(words[at], index - before)


def as_words(numbers: Iterable[int], length: int) -> list[int]:
    words = [0] * length
    for number in numbers:
        words[number // WORD] |= 1 << (number % WORD)
    return words


def members(words: Iterable[int] | Ints) -> list[int]:
    found = []
    for at, word in enumerate(map(int, iter(words))):
        while word:
            found.append(at * WORD + (word & -word).bit_length() - 1)
            word &= word - 1
    return found
