"""The disk cache of compiled kernels, which makes only the first start slow."""

import functools
import hashlib
import logging
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching

from tinkertable.core.folders import cache_root

log = logging.getLogger("tinkertable.compile")

_PACKAGE = Path(__file__).parents[1]
_FOLDERS_WITH_KERNELS = ("core", "games", "bots", "runs")
_KEPT_SECONDS = 30 * 24 * 60 * 60


def sources_digest(package: Path) -> str:
    """Hash all that a kernel is made from. Numba watches only the file of the outermost one."""
    digest = hashlib.sha256(
        f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}".encode()
    )
    for folder in _FOLDERS_WITH_KERNELS:
        for path in sorted((package / folder).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def cache_folder() -> Path:
    return cache_root() / f"kernels-{sources_digest(_PACKAGE)}"


def _remove_old_folders() -> None:
    for folder in cache_folder().parent.glob("kernels-" + "[0-9a-f]" * 16):
        with suppress(OSError):
            if folder != cache_folder() and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)


class _Locator:
    """Tells Numba where a kernel is kept. The folder's name vouches for its being fresh."""

    @classmethod
    def from_function(cls, function: Callable[..., object], path: str) -> "_Locator":
        return cls()

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def ensure_cache_path(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache whose faults cost time, and never a game."""

    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # The public method first imports all of Numba's NumPy support, and SciPy with it.
            compiled = self._load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            compiled = None
            with suppress(OSError):
                self.flush()
        if compiled is None:
            log.info("Compiling for this machine. This takes some seconds, the first time only.")
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # A read-only or full disk, or a damaged index that cannot be replaced.
            log.warning(
                "Cannot write to %s, so the next start will compile again. "
                "Set TINKERTABLE_CACHE_DIR to a folder that can be written.",
                cache_folder().parent,
            )
        else:
            _remove_old_folders()
