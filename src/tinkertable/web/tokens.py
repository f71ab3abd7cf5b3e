"""Secrets: how they are made, what is stored in their place, and the host's own."""

import hashlib
import os
import re
import secrets
from contextlib import suppress

from tinkertable.base.files import data_root

TABLE_ID = re.compile(r"[0-9a-f]{24}")


def new_table_id() -> str:
    return secrets.token_hex(12)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def digest(secret: str) -> str:
    """Hash a secret for storing. With 144 random bits it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def host_key() -> str:
    """Give the key that marks the host's browser, kept where only this user can read it.

    An address proves nothing: through a proxy or a tunnel, every visitor comes from loopback.
    """
    path = data_root() / "host-key"
    with suppress(OSError, UnicodeError):
        if re.fullmatch(r"[\w-]{20,}", kept := path.read_text("ascii").strip()):
            return kept
    key = new_secret()
    with suppress(OSError):  # With nowhere to keep it, it lasts for this run.
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(key)
    return key
