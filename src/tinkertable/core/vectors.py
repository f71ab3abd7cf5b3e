"""Arithmetic on whole rows at once, in the processor's vector registers.

The sums are spelt out for the compiler, since it may not reorder those of floats by itself. So
they come in one order on every machine.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tinkertable.core.compiling import compiled_as
from tinkertable.core.layout import FloatGrid, Floats, Ints

_IN_FLIGHT = 64  # sums that keep the multipliers busy
_INDEX = ir.IntType(32)


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args, arguments, strict=True)
        if isinstance(kind, types.Array)
    ]


def _as(builder: Any, kind: Any, address: Any, offset: Any) -> Any:
    return builder.bitcast(builder.gep(address, [offset]), kind.as_pointer())


def _layer(_: Any, inputs: Any, weights: Any, outputs: Any) -> tuple[Any, Callable[..., None]]:
    rows, width = weights.shape
    vector, ways = ir.VectorType(ir.FloatType(), width), max(_IN_FLIGHT // width, 1)
    zero, number = ir.Constant(vector, None), cgutils.intp_t

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, matrix, target = _addresses(context, builder, signature, arguments)
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{width}f32"
        )

        def row(at: Any) -> Any:
            return builder.load(_as(builder, vector, matrix, builder.mul(at, number(width))), align=4)

        sums = [cgutils.alloca_once_value(builder, zero) for _ in range(ways)]
        with cgutils.for_range(builder, number((rows - 1) // ways)) as loop:
            for way, total in enumerate(sums):
                at = builder.add(builder.mul(loop.index, number(ways)), number(way))
                one = builder.insert_element(zero, builder.load(builder.gep(source, [at])), _INDEX(0))
                spread = builder.shuffle_vector(one, zero, ir.VectorType(_INDEX, width)(None))
                builder.store(builder.call(multiply_add, [spread, row(at), builder.load(total)]), total)
        result = row(number(rows - 1))
        for total in sums:
            result = builder.fadd(result, builder.load(total))
        result = builder.select(builder.fcmp_ordered(">", result, zero), result, zero)
        builder.store(result, _as(builder, vector, target, number(0)), align=4)

    return types.none(inputs, weights, outputs), generate


def _word(_: Any, row: Any, at: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (address,) = _addresses(context, builder, signature, arguments)
        return builder.load(_as(builder, ir.IntType(64), address, arguments[1]), align=1)

    return types.int64(row, types.intp), generate


_dense, _load_word = intrinsic(_layer), intrinsic(_word)


@compiled_as(lambda inputs, weights, outputs: _dense(inputs, weights, outputs))
def layer(inputs: Floats, weights: FloatGrid, outputs: Floats) -> None:
    """Run a rectified layer. `weights` is a record's field: a row for each of an even number of
    inputs, and then one of biases.
    """
    matrix = np.asarray(weights)
    sums = np.asarray(inputs)[: len(matrix) - 1] @ matrix[:-1] + matrix[-1]
    np.asarray(outputs)[: len(sums)] = np.maximum(sums, 0)


@compiled_as(lambda row, at: _load_word(row, at))
def eight_bytes(row: Ints, at: int) -> int:
    """Read eight neighbours in a row of bytes as one number, to compare them at once."""
    return int(np.asarray(row)[at : at + 8].view(np.int64)[0])
