"""Hashes all that a kernel is made from: its code, and every function and value that it names.

Numba's own cache watches only the outermost function's file. This reads the objects in memory and
not their files, so it follows a kernel wherever it lives, sees a constant however it was computed,
and is not misled by a file that was edited after its import.
"""

import hashlib
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

# These are known by name. Their versions are part of the cache's key.
_LIBRARIES = sys.stdlib_module_names | {"llvmlite", "numba", "numpy"}
_HIDDEN = ("__", "_abc_")  # Python's own attributes of a class
_PLAIN = {int, float, bool, str, bytes, type(None)}


def fingerprint(*values: object) -> str:
    digest, pending = hashlib.sha256(), list(values)
    seen: dict[int, int] = {}
    while pending:
        value = pending.pop()
        if isinstance(value, FunctionType | type):
            if id(value) in seen:
                value = f"again {seen[id(value)]}"
            else:
                seen[id(value)] = len(seen)
        own, parts = (repr(value), []) if type(value) in _PLAIN else _split(value)
        digest.update(f"{len(parts)} {own}\n".encode())
        pending += parts
    return digest.hexdigest()


def _split(value: Any) -> tuple[object, list[Any]]:
    """Give what a value is by itself, and the values that it is made of."""
    if isinstance(value, FunctionType | type):
        name = f"{value.__module__}.{value.__qualname__}"
        if _is_library(value.__module__):
            return name, []
        if isinstance(value, type):
            return name, [part for key, part in vars(value).items() if not key.startswith(_HIDDEN)]
        return name, [value.__code__, vars(value), *_reachable(value)]
    if isinstance(value, CodeType):
        return (value.co_code, value.co_names, value.co_argcount), list(value.co_consts)
    if isinstance(value, np.ndarray | np.generic):
        return (value.dtype.descr, value.shape, hashlib.sha256(value.tobytes()).digest()), []
    if isinstance(value, tuple | list):
        return (type(value), getattr(value, "_fields", ())), list(value)
    if isinstance(value, dict):
        return dict, [part for item in value.items() for part in item]
    if isinstance(value, set | frozenset):
        return set, sorted(value, key=repr)
    if isinstance(value, ModuleType):
        return value.__name__, []
    if hasattr(value, "__wrapped__"):  # as an intrinsic and an entry have
        return type(value), [value.__wrapped__]
    return repr(value), []


def _reachable(function: FunctionType) -> list[Any]:
    """List the values that a function names, and what it may read from modules among them."""
    names, modules = _names(function.__code__), set()
    found = [cell.cell_contents for cell in function.__closure__ or ()]
    found += function.__defaults__ or ()
    found += [function.__globals__[name] for name in names if name in function.__globals__]
    for value in found:  # which grows meanwhile
        if isinstance(value, ModuleType) and not (_is_library(value.__name__) or value in modules):
            modules.add(value)
            found += [vars(value)[name] for name in names if name in vars(value)]
    return found


def _names(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each)]
    return [*code.co_names, *inner]


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
