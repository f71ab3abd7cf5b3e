"""A layer of a network, in whole numbers of two bytes.

Processors multiply those twice as fast as floats, and every machine gets the same sums. A layer's
weights are laid out as they are read: its biases, of four bytes each, and then for each pair of
inputs the two weights of every output.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from tinkertable.jit.decorators import compiled_as
from tinkertable.jit.structs import Ints
from tinkertable.jit.vectors import BLOCK, address_of, load_at, pick, spread, store_at

ONE = 256  # as an input, or as the output of a hidden layer
FINE_ONE = 4 * ONE  # as the output of a last layer
HIGHEST = 2**15 - 1

START, INPUTS, OUTPUTS, SHIFT, FLOOR = range(5)  # a layer's *layout*

_WEIGHT_BITS = 12  # after the point, unless a weight is too large for that
_WAYS = 2  # sums for each output, which keep the multipliers busy
_SHORT, _LONG = ir.IntType(16), ir.IntType(32)
_number = cgutils.intp_t


def packed(matrix: NDArray[np.floating], start: int, last: bool) -> tuple[list[int], Any]:
    """Lay out a row of weights for each input, and one of biases. Give the layout too.

    A layer that is not the `last` raises what is below zero to zero.
    """
    matrix = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % BLOCK)))
    (inputs, outputs), biggest = matrix[:-1].shape, max(np.abs(matrix[:-1]).max(), 1)
    bits = min(int(np.log2(HIGHEST / biggest)), _WEIGHT_BITS)
    biases = np.rint(matrix[-1] * ONE * 2.0**bits).astype(np.int32)
    shift = bits - int(np.log2(FINE_ONE // ONE)) * last
    pairs = np.rint(matrix[:-1] * 2**bits).reshape(-1, 2, outputs).transpose(0, 2, 1)
    rounding = np.int32(1 << shift - 1)
    weights = np.concatenate([(biases + rounding).view(np.int16), pairs.astype(np.int16).ravel()])
    return [start, inputs, outputs, shift, -HIGHEST * last], weights


def _pair_sums(builder: Any, inputs: Any, weights: Any) -> Any:
    """The compiler knows this pattern, and makes one instruction of it."""
    sums = ir.VectorType(_LONG, BLOCK)
    shorts, longs = ir.VectorType(_SHORT, 2 * BLOCK), ir.VectorType(_LONG, 2 * BLOCK)
    pair = builder.bitcast(spread(builder, load_at(builder, _LONG, inputs), sums), shorts)
    row = load_at(builder, shorts, weights)
    products = builder.mul(builder.sext(pair, longs), builder.sext(row, longs))
    even, odd = (
        builder.shuffle_vector(products, products, sums(list(range(half, 2 * BLOCK, 2))))
        for half in range(2)
    )
    return builder.add(even, odd)


def _some_outputs(blocks: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(argument: int, at: Any) -> Any:
            return address_of(context, builder, signature.args[argument], arguments[argument], at)

        start, count, width, shift, floor = (
            builder.load(address(1, _number(at))) for at in range(5)
        )
        first, stride = arguments[4], builder.add(width, width)
        biases = address(0, builder.add(start, builder.add(first, first)))
        kind = ir.VectorType(_LONG, BLOCK)
        sums = [
            [cgutils.alloca_once_value(builder, kind(None)) for _ in range(_WAYS)]
            for _ in range(blocks)
        ]
        with cgutils.for_range(builder, builder.udiv(count, _number(2 * _WAYS))) as loop:
            for way in range(_WAYS):
                pair = builder.add(builder.mul(loop.index, _number(_WAYS)), _number(way))
                inputs = address(2, builder.add(pair, pair))
                row = builder.gep(biases, [builder.mul(builder.add(pair, _number(1)), stride)])
                for block, ways in enumerate(sums):
                    weights = builder.gep(row, [_number(2 * BLOCK * block)])
                    more = _pair_sums(builder, inputs, weights)
                    builder.store(builder.add(builder.load(ways[way]), more), ways[way])
        shift, floor = (
            spread(builder, builder.trunc(each, _LONG), kind) for each in (shift, floor)
        )
        for block, ways in enumerate(sums):
            result = load_at(builder, kind, builder.gep(biases, [_number(2 * BLOCK * block)]))
            for total in ways:
                result = builder.add(result, builder.load(total))
            result = pick(builder, ">", builder.ashr(result, shift), floor)
            result = pick(builder, "<", result, kind([HIGHEST] * BLOCK))
            target = address(3, builder.add(first, _number(BLOCK * block)))
            store_at(builder, builder.trunc(result, ir.VectorType(_SHORT, BLOCK)), target)

    def typed(_: Any, weights: Any, layout: Any, inputs: Any, outputs: Any, first: Any) -> Any:
        return types.none(weights, layout, inputs, outputs, types.intp), generate

    return intrinsic(typed)


_three_blocks, _two_blocks, _one_block = map(_some_outputs, (3, 2, 1))


def _run_layer(weights: Ints, layout: Ints, inputs: Ints, outputs: Ints) -> None:
    done = 0
    while done + 3 * BLOCK <= layout[OUTPUTS] and done + 4 * BLOCK != layout[OUTPUTS]:
        _three_blocks(weights, layout, inputs, outputs, done)
        done += 3 * BLOCK
    while done + 2 * BLOCK <= layout[OUTPUTS]:
        _two_blocks(weights, layout, inputs, outputs, done)
        done += 2 * BLOCK
    if done < layout[OUTPUTS]:
        _one_block(weights, layout, inputs, outputs, done)


@compiled_as(_run_layer, inline=False)
def run_layer(weights: Ints, layout: Ints, inputs: Ints, outputs: Ints) -> None:
    """Inputs come in fours, and must not be where the outputs go."""
    start, count, width, shift, floor = np.asarray(layout)
    rows = np.asarray(weights)[start:][: (count + 2) * width].reshape(-1, 2 * width)
    matrix = rows[1:].reshape(-1, width, 2).transpose(0, 2, 1).reshape(count, width)
    sums = np.asarray(inputs)[:count].astype(np.int32) @ matrix + rows[0].view(np.int32)
    np.asarray(outputs)[:width] = np.clip(sums >> shift, floor, HIGHEST)
