"""Structs of named fields: declared once as an annotated class, and copied as bytes."""

from collections.abc import Callable
from operator import itemgetter, setitem
from typing import Any, Protocol, TypeVar, cast, get_args, get_type_hints, overload

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tinkertable.jit.decorators import compiled_as

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Cells(Protocol[T]):
    def __getitem__(self, at: int, /) -> T: ...
    def __setitem__(self, at: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


Ints = Cells[int]
Floats = Cells[float]


class Grid(Protocol):
    @overload
    def __getitem__(self, row: int, /) -> Ints: ...
    @overload
    def __getitem__(self, at: tuple[int, int], /) -> int: ...
    def __setitem__(self, at: tuple[int, int], value: int, /) -> None: ...
    def __len__(self) -> int: ...


class FloatGrid(Protocol):
    @overload
    def __getitem__(self, row: int, /) -> Floats: ...
    @overload
    def __getitem__(self, at: tuple[int, int], /) -> float: ...
    def __setitem__(self, at: tuple[int, int], value: float, /) -> None: ...


class Structs(Protocol[T_co]):
    """An array of structs. Python hands these to entries: a lone struct costs seven times more."""

    def __getitem__(self, at: int, /) -> T_co: ...
    def __len__(self) -> int: ...


CACHE_LINE = 64  # bytes
_SMALL_BYTES = 16_384
_dtypes: dict[type, np.dtype[Any]] = {}


def dtype_of(struct_type: type) -> np.dtype[Any]:
    if struct_type not in _dtypes:
        hints = get_type_hints(struct_type, include_extras=True)
        fields = [(name, get_args(hint)[1]) for name, hint in hints.items()]
        # As np.record does, give Python the fields as attributes, but five times as fast.
        scalar = type(struct_type.__name__, (np.void,), {name: _attribute(name) for name in hints})
        _dtypes[struct_type] = np.dtype((scalar, np.dtype(fields, align=True)))
    return _dtypes[struct_type]


def _attribute(field: str) -> property:
    return property(itemgetter(field), lambda struct, value: setitem(struct, field, value))


def new_structs(struct_type: type[T], count: int = 1) -> Structs[T]:
    dtype = dtype_of(struct_type)
    if (size := count * dtype.itemsize) > _SMALL_BYTES:
        return cast(Structs[T], np.zeros(count, dtype))  # Its pages are made only when touched.
    return cast(Structs[T], np.frombuffer(bytearray(size), dtype))  # four times as fast


def aligned_struct(struct_type: type[T]) -> Structs[T]:
    """Make one struct that starts on a line of the processor's cache, as vectors like."""
    size = dtype_of(struct_type).itemsize
    space = np.zeros(size + CACHE_LINE, np.uint8)
    start = -space.ctypes.data % CACHE_LINE
    return cast(Structs[T], space[start : start + size].view(dtype_of(struct_type)))


def clone(structs: Structs[T]) -> Structs[T]:
    """Copy structs as bytes, which is several times quicker than NumPy's copy by field."""
    array = np.asarray(structs)
    return cast(Structs[T], np.frombuffer(bytearray(array.tobytes()), array.dtype))


def constant(values: object, dtype: str = "i8") -> Any:
    """Make a table of whole numbers that kernels can read."""
    return np.array(values, dtype)


def float_constant(values: object) -> Any:
    """Make a table of fractions that kernels can read."""
    return np.array(values, np.float64)


def _move_bytes(_: Any, target: Any, source: Any, size: Any) -> tuple[Any, Callable[..., None]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, 1)

    return types.none(target, source, types.intp), generate


def _zero_bytes(_: Any, struct: Any) -> tuple[Any, Callable[..., None]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.memset(builder, arguments[0], cgutils.intp_t(struct.size), 0)

    return types.none(struct), generate


def _count_bytes(_: Any, struct: Any) -> tuple[Any, Callable[..., Any]]:
    return types.intp(struct), lambda *_: cgutils.intp_t(struct.size)


_memcpy, _memset, _sizeof = map(intrinsic, (_move_bytes, _zero_bytes, _count_bytes))


@compiled_as(lambda target, source, size: _memcpy(target, source, size))
def copy_prefix(target: Any, source: Any, size: int) -> None:
    """Copy the fields in the first `size` bytes of a struct: those of its base class."""
    for name, (_, offset) in source.dtype.fields.items():
        if offset < size:
            target[name] = source[name]


@compiled_as(lambda target, source: _memcpy(target, source, _sizeof(source)))
def copy(target: Any, source: Any) -> None:
    copy_prefix(target, source, source.dtype.itemsize)


@compiled_as(lambda struct: _memset(struct))
def clear(struct: Any) -> None:
    for name in struct.dtype.names:
        struct[name] = 0
