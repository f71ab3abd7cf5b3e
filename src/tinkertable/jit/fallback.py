"""What `internals.py` does, by Numba's public interface alone. It compiles at every start."""

from collections.abc import Callable
from typing import Any

import numba
from numba.extending import overload


def register_kernel(function: Callable[..., Any], body: Callable[..., Any], inline: bool) -> None:
    options = {"error_model": "numpy", "forceinline": inline}
    overload(function, jit_options=options, strict=False)(lambda *arguments: body)


def new_entry(function: Callable[..., Any]) -> Any:
    return numba.njit(function, nogil=True, error_model="numpy")


def unchecked(dispatcher: Any, arguments: tuple[Any, ...]) -> Any:
    return dispatcher
