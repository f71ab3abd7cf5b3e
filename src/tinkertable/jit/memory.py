"""Raw memory: quick ways to write rows of bytes, and small arrays on the stack."""

from collections.abc import Callable
from typing import Any, Protocol, cast, overload

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic

from tinkertable.jit.decorators import compiled_as, inlined
from tinkertable.jit.structs import Ints


class Bytes(Protocol):
    @overload
    def __getitem__(self, at: int, /) -> int: ...
    @overload
    def __getitem__(self, at: slice, /) -> "Bytes": ...
    def __setitem__(self, at: int, value: int, /) -> None: ...
    def __len__(self) -> int: ...


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [index])


def _move_bytes(
    _: Any, target: Any, to: Any, source: Any, at: Any, count: Any
) -> tuple[Any, Callable[..., None]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        end = _address(context, builder, target, *arguments[:2])
        start = _address(context, builder, source, *arguments[2:4])
        cgutils.raw_memcpy(builder, end, start, arguments[4], 1)

    return types.none(target, types.intp, source, types.intp, types.intp), generate


def _prefetch_byte(_: Any, row: Any, at: Any) -> tuple[Any, Callable[..., None]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, row, *arguments)
        to_write, keep_near, data = map(cgutils.int32_t, (1, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, to_write, keep_near, data])

    return types.none(row, types.intp), generate


_memcpy, _prefetch = map(intrinsic, (_move_bytes, _prefetch_byte))


@compiled_as(lambda target, to, source, at, count: _memcpy(target, to, source, at, count))
def copy_bytes(target: Any, to: int, source: Any, at: int, count: int) -> None:
    """Copy between two arrays of bytes. For short runs, a compiled loop is several times slower."""
    target[to : to + count] = source[at : at + count]


@compiled_as(lambda row, at: _prefetch(row, at))
def prefetch(row: Bytes, at: int) -> None:
    """Have the processor start fetching a byte that will soon be written. It is only a hint."""


@inlined
def wipe(row: Bytes) -> None:
    for at in range(len(row)):
        row[at] = 0


def stack_allocator(length: int) -> Callable[[], Ints]:
    """Make a function that gives so many 32-bit numbers, unset, until its caller returns."""

    def typed(_: Any) -> tuple[Any, Callable[..., Any]]:
        def generate(context: Any, builder: Any, *_: Any) -> Any:
            return cgutils.alloca_once(builder, cgutils.int32_t, size=length)

        return types.CPointer(types.int32)(), generate

    allocate: Any = (lambda: np.empty(length, np.int32)) if config.DISABLE_JIT else intrinsic(typed)
    return cast(Callable[[], Ints], allocate)
