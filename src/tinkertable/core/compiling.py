"""Turns plain Python functions into compiled kernels, and binds generic ones to a game.

A *kernel* is compiled into whatever calls it, and is still a plain function when Python calls
it. An *entry* is a kernel that Python calls at full speed: cached on disk, and free of the GIL.
A *generic* kernel calls *hooks*, which `bind` replaces with one game's kernels.
"""

import types
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from tinkertable.core.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])
Bindings = Mapping[Callable[..., Any], Callable[..., Any]]
Hooks = tuple[tuple[Callable[..., Any], Callable[..., Any]], ...]  # each with its kernel

# Kernels never allocate, so they do without reference counts and checks for division by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_generics: dict[Callable[..., Any], Callable[..., Any]] = {}  # and how each is compiled


def compiled_as(body: Callable[..., Any], *, inline: bool = True) -> Callable[[F], F]:
    """Give a function another body for compiled code, where Python's cannot be compiled."""

    def register(function: F) -> F:
        if not numba.config.DISABLE_JIT:
            _redirect(function, body, inline)
        return function

    return register


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code, which waits to be optimised and assembled with the entry that calls it.

    Numba would do both for every function, with all that it calls, and so many times over.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _compile_part(body: Callable[..., Any], arguments: tuple[Any, ...], inline: bool) -> Any:
    flags, target = Flags(), cpu_target.target_context
    options = {"nopython": True, "no_cpython_wrapper": True, "forceinline": inline, **_OPTIONS}
    cpu_target.options.parse_as_flags(flags, options)
    flags.no_compile = True
    part = _Part(target.codegen(), body.__qualname__)
    return compile_extra(cpu_target.typing_context, target, body, arguments, None, flags, {}, part)


def _redirect(function: Callable[..., Any], body: Callable[..., Any], inline: bool) -> None:
    """Make compiled calls of a function go to a body, compiled once for each list of types.

    Numba's own `overload` would compile it again for each kind of caller, and a dispatcher again
    for each constant argument. Either makes the first start much slower.
    """
    parts: dict[tuple[Any, ...], Any] = {}

    def signature_for(template: Any, arguments: Any, keywords: Any) -> Any:
        kinds = tuple(map(_widened, arguments))
        if kinds not in parts:
            parts[kinds] = _compile_part(body, kinds, inline)
        return parts[kinds].signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = parts[signature.args]
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, signature, arguments)

    typing = type(
        "Kernel", (AbstractTemplate,), {"key": staticmethod(function), "generic": signature_for}
    )
    infer_global(function, numba.types.Function(typing))
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(call)


def _widened(kind: Any) -> Any:
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


def kernel(function: F) -> F:
    return compiled_as(function, inline=False)(function)


def inlined(function: F) -> F:
    """A kernel on a hot path, which is always merged into its callers."""
    return compiled_as(function)(function)


def entry(function: F) -> F:
    if numba.config.DISABLE_JIT:
        return function
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    compiled._cache = KernelCache(function)
    return cast(F, compiled)


def shortcut(compiled: F, keep: Callable[[F], None]) -> F:
    """Wrap an entry so that its first call hands `keep` a quicker way in.

    That way does not look at its arguments' types, which is half the cost of a call. So they must
    be the same every time.
    """

    def first_call(*arguments: Any) -> Any:
        dispatcher: Any = compiled
        result = dispatcher(*arguments)
        if not numba.config.DISABLE_JIT:
            keep(dispatcher.get_overload(tuple(map(numba.typeof, arguments))))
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
        duplicate = types.FunctionType(original.__code__, names)
        duplicate.__qualname__ = f"{original.__qualname__}_{label}"
        return duplicate

    return cast(F, entry(copy(function)))
