"""Every use of Numba's private parts. They buy a short first start, and a cache that is safe.

Importing this raises ImportError if they are not as expected, and `fallback.py` then stands in.
"""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompileResult, Flags, compile_extra
from numba.core.dispatcher import Dispatcher
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from tinkertable.jit import cache
from tinkertable.jit.fingerprint import fingerprint

_EXPECTED = {
    JITCodeLibrary: ("_optimize_final_module", "_finalize_final_module"),
    CompileResult: ("_reduce", "_rebuild"),
    Dispatcher: ("get_overload",),
    NullCache: ("load_overload", "save_overload"),
    Flags: ("no_compile",),
    cpu_target.options: ("_nrt", "parse_as_flags"),
}
_COMPILE_EXTRA = "typingctx targetctx func args return_type flags locals library"
if not (
    all(hasattr(owner, name) for owner, names in _EXPECTED.items() for name in names)
    and " ".join(inspect.signature(compile_extra).parameters).startswith(_COMPILE_EXTRA)
):
    raise ImportError("Numba's private parts have changed.")

# Kernels never allocate, so they do without reference counts and checks for division by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_VERSIONS = sys.version, np.__version__, numba.__version__, llvmlite.__version__
_COMPILER = _VERSIONS, hashlib.sha256(Path(__file__).read_bytes()).digest()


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


def register_kernel(function: Callable[..., Any], body: Callable[..., Any], inline: bool) -> None:
    """Make compiled calls of a function go to a body, compiled once for each list of types.

    Numba's own `overload` compiles it again for each kind of caller, and a dispatcher again
    for each constant argument. Either makes the first start much slower.
    """
    parts: dict[tuple[Any, ...], Any] = {}

    def signature_for(template: Any, arguments: Any, keywords: Any) -> Any:
        kinds = tuple(map(_widen, arguments))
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


def _widen(kind: Any) -> Any:
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


class _Cache(NullCache):  # type: ignore[misc]
    """Unlike Numba's, it does not first import all of Numba's NumPy support, and SciPy with it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        code = cache.load(self._name(signature))
        return code and CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # Those are addresses in this process.
            cache.save(self._name(signature), dumps(compiled._reduce()))

    def _name(self, signature: Any) -> str:
        machine = cpu_target.target_context.codegen().magic_tuple(), numba.config.BOUNDSCHECK
        made_from = fingerprint(self._function, _describe(signature), _COMPILER, machine)
        return f"{self._function.__name__.strip('<>')}-{made_from[:32]}"


def _describe(kind: Any) -> object:
    """Spell out a type. A struct's name has its fields and offsets, but a named tuple's has not."""
    if not isinstance(kind, tuple | numba.types.BaseTuple):
        return str(kind)
    return getattr(kind, "instance_class", None), [_describe(each) for each in kind]


def new_entry(function: Callable[..., Any]) -> Any:
    dispatcher = numba.njit(function, nogil=True, **_OPTIONS)
    dispatcher._cache = _Cache(function)
    return dispatcher


def unchecked(dispatcher: Any, arguments: tuple[Any, ...]) -> Any:
    """Give an entry's code for arguments like these, which does not look at their types."""
    return dispatcher.get_overload(tuple(map(numba.typeof, arguments)))
