"""Vectors and layers give the same compiled as in plain Python."""

import numpy as np
import pytest

from tinkertable.jit import vectors as v
from tinkertable.jit.decorators import entry
from tinkertable.jit.layers import FINE_ONE, HIGHEST, ONE, packed, run_layer
from tinkertable.jit.vectors import (
    above,
    count,
    equal,
    first,
    larger,
    largest,
    load,
    mask_of,
    smaller,
    store,
    total,
    widened,
)


def use_every_operation(row, words, planes, blocks):
    one, other = load(row, 0), load(row, 3)
    store(planes[0], 0, (one + other - 7) * 3)
    store(planes[1], 0, larger(one, other) | smaller(one, 5))
    store(planes[2], 0, above(one, other) & mask_of(words))
    store(blocks, 0, widened(row, 1) * -200 + load(blocks, 0))
    top = largest(one)
    return top, total(one), count(above(one, 9)), first(equal(one, top))


def run_one_layer(weights, layout, inputs, outputs):
    run_layer(weights, layout, inputs, outputs)


def test_compiled_vectors_are_numpys():
    generator, found = np.random.default_rng(1), []
    row = generator.integers(0, 120, v.PLANE + 3, np.int8)
    words = generator.integers(-(2**63), 2**63, 4)
    for function in (use_every_operation, entry(use_every_operation)):
        planes, blocks = np.zeros((3, v.PLANE), np.int8), np.arange(v.BLOCK, dtype=np.int16)
        found.append((function(row, words, planes, blocks), planes.tolist(), blocks.tolist()))
    assert found[0] == found[1]


@pytest.mark.parametrize(("outputs", "last"), [(2, True), (32, False), (64, False), (112, False)])
@pytest.mark.parametrize("size", [0.3, 9])
def test_a_layer_in_whole_numbers_is_near_to_one_in_floats(outputs, last, size):
    generator = np.random.default_rng(2)
    matrix, inputs = generator.normal(0, size, (49, outputs)), generator.integers(-900, 900, 48)
    layout, weights = packed(matrix, 0, last)
    plain, compiled = np.zeros((2, 128), np.int16)
    run_layer(weights, np.array(layout), inputs.astype(np.int16), plain)
    entry(run_one_layer)(weights, np.array(layout), inputs.astype(np.int16), compiled)
    one = FINE_ONE if last else ONE
    exact = np.clip(inputs / ONE @ matrix[:-1] + matrix[-1], -HIGHEST / one * last, HIGHEST / one)
    assert plain.tolist() == compiled.tolist()
    assert plain[:outputs] / one == pytest.approx(exact, abs=0.02)
