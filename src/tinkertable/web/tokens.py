"""Secrets: how they are made, what is stored in their place, and the host's own."""

import base64
import hashlib
import hmac
import os
import re
import secrets

from tinkertable.base.errors import OptionError
from tinkertable.base.files import data_root

TABLE_ID = re.compile(r"[0-9a-f]{24}")
MIN_SECRET_LENGTH = 22  # of one that a client makes: 128 bits in Base64


def new_table_id() -> str:
    return secrets.token_hex(12)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def unknown_token() -> str:
    """Give the digest of a token that nobody has, for a seat that is taken without one."""
    return digest(new_secret())


def derived_table_id(key: str) -> str:
    return _derive(key, "id")[:12].hex()


def derived_secret(key: str | None, purpose: str) -> str:
    """Give a secret that the same key gives again, with nothing stored. No key gives a new one."""
    if key is None:
        return new_secret()
    return base64.urlsafe_b64encode(_derive(key, purpose)[:18]).decode()


def _derive(key: str, purpose: str) -> bytes:
    return hmac.digest(key.encode(), purpose.encode(), "sha256")


def digest(secret: str) -> str:
    """Hash a secret for storing. With 144 random bits it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def host_key() -> str:
    """Give the key that marks the host's browser, kept where only this user can read it.

    An address proves nothing: through a proxy or a tunnel, every visitor comes from loopback.
    """
    path = data_root() / "host-key"
    try:
        key = path.read_text("utf-8-sig", errors="replace").strip() if path.exists() else ""
        if not key:
            key = new_secret()
            path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
            with os.fdopen(descriptor, "w") as file:
                file.write(key)
    except OSError as error:
        raise OptionError(
            "cannot_keep_host_key",
            "Cannot use the host key {path}: {why}. Give it and its folder to the user who runs "
            "the server, or set TINKERTABLE_DATA_DIR to another folder.",
            path=path,
            why=error.strerror,
        ) from error
    if not re.fullmatch(r"[\w-]{20,}", key, re.ASCII):
        raise OptionError(
            "bad_host_key",
            "{path} must hold 20 or more letters, digits, - and _. Delete it to get a new key.",
            path=path,
        )
    return key
