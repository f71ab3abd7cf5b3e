"""Arithmetic on many numbers at once, in the processor's vector registers.

It is spelt out for the compiler, which may not reorder a sum of floats and seldom dares to treat a
short row as one vector. Sums therefore come in one order on every machine.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tinkertable.jit.decorators import compiled_as
from tinkertable.jit.structs import FloatGrid, Floats, Ints

BLOCK = 16  # numbers

_IN_FLIGHT = 64  # sums that keep the multipliers busy
_LANE = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), BLOCK)
_number = cgutils.intp_t


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args, arguments, strict=True)
        if isinstance(kind, types.Array)
    ]


def _load(builder: Any, kind: Any, address: Any, at: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(address, [at]), kind.as_pointer()), align=1)


def _store(builder: Any, value: Any, address: Any, at: Any) -> None:
    place = builder.bitcast(builder.gep(address, [at]), value.type.as_pointer())
    builder.store(value, place, align=1)


def _larger(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", one, other), one, other)


def _weighted_sums(builder: Any, inputs: Any, count: Any, weights: Any, shape: Any) -> Any:
    rows, width = shape
    vector = ir.VectorType(ir.FloatType(), width)
    zero, ways = vector(None), min(max(_IN_FLIGHT // width, 1), 4)
    multiply_add = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{width}f32"
    )
    sums = [cgutils.alloca_once_value(builder, zero) for _ in range(ways)]
    with cgutils.for_range(builder, builder.udiv(count, _number(ways))) as loop:
        for way, total in enumerate(sums):
            at = builder.add(builder.mul(loop.index, _number(ways)), _number(way))
            row = _load(builder, vector, weights, builder.mul(at, _number(width)))
            one = builder.insert_element(zero, _load(builder, ir.FloatType(), inputs, at), _LANE(0))
            spread = builder.shuffle_vector(one, zero, ir.VectorType(_LANE, width)(None))
            builder.store(builder.call(multiply_add, [spread, row, builder.load(total)]), total)
    result = _load(builder, vector, weights, _number((rows - 1) * width))
    for total in sums:
        result = builder.fadd(result, builder.load(total))
    return result


def _layer(
    _: Any, inputs: Any, count: Any, weights: Any, outputs: Any, rectify: Any
) -> tuple[Any, Any]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, matrix, target = _addresses(context, builder, signature, arguments)
        sums = _weighted_sums(builder, source, arguments[1], matrix, weights.shape)
        rectified = _larger(builder, sums, sums.type(None))
        _store(builder, builder.select(arguments[4], rectified, sums), target, _number(0))

    return types.none(inputs, types.intp, weights, outputs, types.boolean), generate


def _on_blocks(operation: Callable[[Any, Any, Any], Any]) -> Any:
    """Make an intrinsic that stores `operation(builder, old, new)` in a block of floats."""

    def typed(_: Any, target: Any, at: Any, source: Any, start: Any) -> tuple[Any, Any]:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            to, origin = _addresses(context, builder, signature, arguments)
            kind = ir.VectorType(context.get_data_type(source.dtype), BLOCK)
            new = _load(builder, kind, origin, arguments[3])
            new = new if kind == _FLOATS else builder.sitofp(new, _FLOATS)
            old = _load(builder, _FLOATS, to, arguments[1])
            _store(builder, operation(builder, old, new), to, arguments[1])

        return types.none(target, types.intp, source, types.intp), generate

    return intrinsic(typed)


def _word(_: Any, row: Any, at: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (address,) = _addresses(context, builder, signature, arguments)
        return _load(builder, ir.IntType(64), address, arguments[1])

    return types.int64(row, types.intp), generate


_dense, _load_word = intrinsic(_layer), intrinsic(_word)
_set = _on_blocks(lambda builder, old, new: new)
_add = _on_blocks(lambda builder, old, new: builder.fadd(old, new))
_raise = _on_blocks(_larger)


@compiled_as(
    lambda inputs, count, weights, outputs, rectify: _dense(
        inputs, count, weights, outputs, rectify
    )
)
def layer(inputs: Floats, count: int, weights: FloatGrid, outputs: Floats, rectify: bool) -> None:
    """Run a layer on so many inputs, and if told to, raise what is below zero to zero.

    `weights` is a struct's field: a row for each input, in fours, and then a row of biases.
    """
    matrix = np.asarray(weights)
    sums = np.asarray(inputs)[:count] @ matrix[:count] + matrix[-1]
    np.asarray(outputs)[: len(sums)] = np.maximum(sums, 0) if rectify else sums


def _block(row: Floats | Ints, at: int) -> Any:
    return np.asarray(row)[at : at + BLOCK]


@compiled_as(lambda target, at, source, start: _set(target, at, source, start))
def set_block(target: Floats, at: int, source: Floats | Ints, start: int) -> None:
    _block(target, at)[:] = _block(source, start)


@compiled_as(lambda target, at, source, start: _add(target, at, source, start))
def add_block(target: Floats, at: int, source: Floats, start: int) -> None:
    _block(target, at)[:] += _block(source, start)


@compiled_as(lambda target, at, source, start: _raise(target, at, source, start))
def raise_block(target: Floats, at: int, source: Floats, start: int) -> None:
    """Raise each number of a block to at least its fellow in another."""
    _block(target, at)[:] = np.maximum(_block(target, at), _block(source, start))


@compiled_as(lambda row, at: _load_word(row, at))
def eight_bytes(row: Ints, at: int) -> int:
    """Read eight neighbours in a row of bytes as one number, to compare them at once."""
    return int(np.asarray(row)[at : at + 8].view(np.int64)[0])
