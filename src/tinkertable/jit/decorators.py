"""Turns plain Python functions into compiled kernels, and binds generic ones to a game.

A *kernel* is compiled into whatever calls it, and is still a plain function when Python calls
it. An *entry* is a kernel that Python calls at full speed: cached on disk, and free of the GIL.
A *generic* kernel calls *hooks*, which `bind` replaces with one game's kernels.
"""

import types
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import numba

from tinkertable.jit.cache import log

try:
    from tinkertable.jit.internals import new_entry, register_kernel, unchecked
except ImportError:
    from tinkertable.jit.fallback import new_entry, register_kernel, unchecked

    log.warning("Numba %s is untested here, so every start compiles afresh.", numba.__version__)

F = TypeVar("F", bound=Callable[..., Any])
Bindings = Mapping[Callable[..., Any], Callable[..., Any]]
Hooks = tuple[tuple[Callable[..., Any], Callable[..., Any]], ...]  # each with its kernel

_generics: dict[Callable[..., Any], Callable[..., Any]] = {}  # and how each is compiled


def compiled_as(body: Callable[..., Any], *, inline: bool = True) -> Callable[[F], F]:
    """Give a function another body for compiled code, where Python's cannot be compiled."""

    def register(function: F) -> F:
        if not numba.config.DISABLE_JIT:
            vars(function).update(body=body, inline=inline)  # where `fingerprint` finds them
            register_kernel(function, body, inline)
        return function

    return register


def kernel(function: F) -> F:
    return compiled_as(function, inline=False)(function)


def inlined(function: F) -> F:
    """A kernel on a hot path, which is always merged into its callers."""
    return compiled_as(function)(function)


def entry(function: F) -> F:
    return function if numba.config.DISABLE_JIT else cast(F, new_entry(function))


def skip_type_checks(compiled: F, keep: Callable[[F], None]) -> F:
    """Wrap an entry so that its first call hands `keep` a quicker way in.

    That way does not look at its arguments' types, which is half the cost of a call. So they must
    be the same every time.
    """

    def first_call(*arguments: Any) -> Any:
        result = compiled(*arguments)
        if not numba.config.DISABLE_JIT:
            keep(unchecked(compiled, arguments))
        return result

    return cast(F, first_call)


def generic(function: F) -> F:
    _generics[function] = inlined
    return function


def large_generic(function: F) -> F:
    """A generic kernel that is compiled once, however many places call it."""
    _generics[function] = kernel
    return function


def bind(function: F, bindings: Bindings, label: str) -> F:
    """Make an entry of a generic kernel, with each hook that it reaches replaced.

    The copies are named after `label`. Numba names machine code by function and by a number
    that differs from run to run, so one name for two games could mix up their cached code.
    """
    bound: dict[Callable[..., Any], Callable[..., Any]] = {}

    def resolve(callee: Callable[..., Any]) -> Callable[..., Any]:
        callee = bindings.get(callee, callee)
        if callee in _generics and callee not in bound:
            bound[callee] = _generics[callee](copy(callee))
        return bound.get(callee, callee)

    def copy(original: Callable[..., Any]) -> Callable[..., Any]:
        names = dict(original.__globals__)
        for name in original.__code__.co_names:
            if isinstance(names.get(name), types.FunctionType):
                names[name] = resolve(names[name])
        clone = types.FunctionType(original.__code__, names)
        clone.__qualname__ = f"{original.__qualname__}_{label}"
        return clone

    return cast(F, entry(copy(function)))
