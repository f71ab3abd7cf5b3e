"""Sets as bits, against Python's own."""

from hypothesis import given
from hypothesis import strategies as st

from tinkertable.jit import bits


@given(st.sets(st.integers(0, 4 * bits.WORD - 1), min_size=1))
def test_words_behave_as_a_sorted_set(numbers):
    words = bits.as_words(numbers, 4)
    assert bits.size(words) == len(numbers)
    assert [bits.nth(words, at) for at in range(len(numbers))] == sorted(numbers)
    assert bits.members(words) == [each for each in range(252) if bits.has(words, each)]
