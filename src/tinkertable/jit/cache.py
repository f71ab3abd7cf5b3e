"""The disk cache of compiled entries, which makes only the first start slow.

Each file is named by the fingerprint of what it was compiled from, so none can be stale. A cache
that is damaged or cannot be written costs time, and never a game.
"""

import hashlib
import logging
import os
import shutil
import time
from contextlib import suppress

from tinkertable.base.errors import TinkertableError
from tinkertable.base.files import cache_root, save_bytes

log = logging.getLogger("tinkertable.compile")

_KEPT_SECONDS = 30 * 24 * 60 * 60  # since it was last used
_CHECKSUM = hashlib.sha256().digest_size


def load(name: str) -> bytes | None:
    path = cache_root() / "kernels" / name
    with suppress(OSError):
        stored = path.read_bytes()
        checksum, content = stored[:_CHECKSUM], stored[_CHECKSUM:]
        if hashlib.sha256(content).digest() == checksum and content.endswith(name.encode()):
            with suppress(OSError):
                os.utime(path)
            return content.removesuffix(name.encode())
    log.info("Compiling for this machine. This takes some seconds, the first time only.")
    return None


def save(name: str, code: bytes) -> None:
    folder = cache_root() / "kernels"
    content = code + name.encode()  # A whole file under another's name would be the wrong code.
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save_bytes(folder / name, hashlib.sha256(content).digest() + content)
    except (OSError, TinkertableError):
        log.warning(
            "Cannot write to %s, so the next start will compile again. "
            "Set TINKERTABLE_CACHE_DIR to a folder that can be written.",
            cache_root(),
        )
        return
    # Earlier releases kept a folder for each version of the sources.
    for path in (*folder.iterdir(), *cache_root().glob("kernels-" + "[0-9a-f]" * 16)):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
