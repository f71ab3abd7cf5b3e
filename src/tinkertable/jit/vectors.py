"""Many small whole numbers as one value, which lives in the processor's vector registers.

A vector is a *plane* of 256 bytes, such as one for each cell of a board, or a *block* of sixteen
numbers of two bytes. It has `+`, `-`, `*`, `&` and `|`, with another or with a number, and they
wrap around. A *mask* is a vector of -1 and 0. In plain Python a vector is a NumPy array.
"""

import operator
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from tinkertable.jit.decorators import compiled_as
from tinkertable.jit.structs import Ints

PLANE, BLOCK = 256, 16  # numbers
Vector = NDArray[np.signedinteger[Any]]

_LANE, _WORD = ir.IntType(32), ir.IntType(64)


class _VectorType(types.Type):  # type: ignore[misc]
    operators: ClassVar = {
        operator.add: "add",
        operator.sub: "sub",
        operator.mul: "mul",
        operator.and_: "and_",
        operator.or_: "or_",
    }

    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"vector{bits}")

    def lanes(self, bits: int | None = None) -> Any:
        return ir.VectorType(ir.IntType(bits or self.bits), PLANE if self.bits == 8 else BLOCK)


register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, kind.lanes())
)


def address_of(context: Any, builder: Any, kind: Any, row: Any, at: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, row).data, [at])


def load_at(builder: Any, kind: Any, address: Any) -> Any:
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=1)


def store_at(builder: Any, value: Any, address: Any) -> None:
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=1)


def spread(builder: Any, number: Any, kind: Any) -> Any:
    one = builder.insert_element(kind(None), number, _LANE(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_LANE, kind.count)(None))


def pick(builder: Any, comparison: str, one: Any, other: Any) -> Any:
    return builder.select(builder.icmp_signed(comparison, one, other), one, other)


def _operands(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, Any]:
    (vector, kind), (one, other) = signature.args, arguments
    if not isinstance(kind, _VectorType):
        number = context.cast(builder, other, kind, types.Integer.from_bitwidth(vector.bits))
        other = spread(builder, number, one.type)
    return one, other


def _register_operator(symbol: Any, instruction: str) -> None:
    type_callable(symbol)(
        lambda _: lambda one, other: one if isinstance(one, _VectorType) else None
    )
    lower_builtin(symbol, _VectorType, types.Any)(
        lambda *call: getattr(call[1], instruction)(*_operands(*call))
    )


for _symbol, _instruction in _VectorType.operators.items():
    _register_operator(_symbol, _instruction)


def _of_two(operation: Callable[[Any, Any, Any], Any]) -> Any:
    return intrinsic(
        lambda _, one, other: (one(one, other), lambda *call: operation(call[1], *_operands(*call)))
    )


def _mask(comparison: str) -> Any:
    return _of_two(
        lambda builder, one, other: builder.sext(
            builder.icmp_signed(comparison, one, other), one.type
        )
    )


def _reduced(name: str, bits: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = builder.zext(arguments[0], signature.args[0].lanes(bits))
        function = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(lanes.type.element, [lanes.type]),
            f"llvm.vector.reduce.{name}.v{lanes.type.count}i{bits}",
        )
        return builder.zext(builder.call(function, [lanes]), _WORD)

    return intrinsic(lambda _, plane: (types.int64(plane), generate))


def _of_bits(operation: Callable[[Any, Any], Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        truths = builder.icmp_signed("<", arguments[0], arguments[0].type(None))
        return builder.trunc(operation(builder, builder.bitcast(truths, ir.IntType(PLANE))), _WORD)

    return intrinsic(lambda _, mask: (types.int64(mask), generate))


def _loader(bits: int | None, read: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(_: Any, row: Any, at: Any) -> tuple[Any, Any]:
        vector = _VectorType(bits or row.dtype.bitwidth)

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return read(builder, vector, address_of(context, builder, row, *arguments))

        return vector(row, types.intp), generate

    return intrinsic(typed)


def _extended(bits: int) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, vector, address: builder.sext(
        load_at(builder, vector.lanes(bits), address), vector.lanes()
    )


def _storer(_: Any, row: Any, at: Any, vector: Any) -> tuple[Any, Any]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        store_at(builder, arguments[2], address_of(context, builder, row, *arguments[:2]))

    return types.none(row, types.intp, vector), generate


def _word(_: Any, row: Any, at: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return load_at(builder, _WORD, address_of(context, builder, row, *arguments))

    return types.int64(row, types.intp), generate


_load = _loader(None, lambda builder, vector, address: load_at(builder, vector.lanes(), address))
_widened, _from_bits = _loader(16, _extended(8)), _loader(8, _extended(1))
_store, _eight_bytes = intrinsic(_storer), intrinsic(_word)
_larger = _of_two(lambda builder, one, other: pick(builder, ">", one, other))
_smaller = _of_two(lambda builder, one, other: pick(builder, "<", one, other))
_above, _equal = _mask(">"), _mask("==")
_largest, _total = _reduced("umax", 8), _reduced("add", 32)
_count = _of_bits(lambda builder, bits: builder.ctpop(bits))
_first = _of_bits(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))


@compiled_as(lambda row, at: _load(row, at))
def load(row: Ints, at: int) -> Vector:
    """Read a plane from a row of bytes, or a block from a row of two-byte numbers."""
    numbers = np.asarray(row)
    return numbers[at + np.arange(PLANE if numbers.itemsize == 1 else BLOCK)]


@compiled_as(lambda row, at: _widened(row, at))
def widened(row: Ints, at: int) -> Vector:
    """Read a block from a row of bytes."""
    return np.asarray(row)[at + np.arange(BLOCK)].astype(np.int16)


@compiled_as(lambda words: _from_bits(words, 0))
def mask_of(words: Ints) -> Vector:
    """Turn four words into a plane. It has a place for each one's top bit, which sets leave out."""
    return -np.unpackbits(np.asarray(words).view(np.uint8), bitorder="little").astype(np.int8)


@compiled_as(lambda row, at, vector: _store(row, at, vector))
def store(row: Ints, at: int, vector: Vector) -> None:
    np.asarray(row)[at : at + len(vector)] = vector


@compiled_as(lambda one, other: _larger(one, other))
def larger(one: Vector, other: Vector | int) -> Vector:
    return np.asarray(np.maximum(one, other))


@compiled_as(lambda one, other: _smaller(one, other))
def smaller(one: Vector, other: Vector | int) -> Vector:
    return np.asarray(np.minimum(one, other))


@compiled_as(lambda one, other: _above(one, other))
def above(one: Vector, other: Vector | int) -> Vector:
    return -np.greater(one, other).astype(one.dtype)


@compiled_as(lambda one, other: _equal(one, other))
def equal(one: Vector, other: Vector | int) -> Vector:
    return -np.equal(one, other).astype(one.dtype)


@compiled_as(lambda plane: _largest(plane))
def largest(plane: Vector) -> int:
    """No number may be below 0."""
    return int(plane.max())


@compiled_as(lambda plane: _total(plane))
def total(plane: Vector) -> int:
    """No number may be below 0."""
    return int(plane.sum())


@compiled_as(lambda mask: _count(mask))
def count(mask: Vector) -> int:
    return int(np.count_nonzero(mask))


@compiled_as(lambda mask: _first(mask))
def first(mask: Vector) -> int:
    """Find the first place that is set in a plane which has one."""
    return int(np.flatnonzero(mask)[0])


@compiled_as(lambda row, at: _eight_bytes(row, at))
def eight_bytes(row: Ints, at: int) -> int:
    """Read eight neighbours in a row of bytes as one number, to compare them at once."""
    return int(np.asarray(row)[at : at + 8].view(np.int64)[0])
