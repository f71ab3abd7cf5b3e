"""Where Tinkertable keeps a user's files."""

import os
from pathlib import Path

import platformdirs


def data_root() -> Path:
    chosen = os.environ.get("TINKERTABLE_DATA_DIR")
    return Path(chosen or platformdirs.user_data_dir("tinkertable", appauthor=False))


def cache_root() -> Path:
    chosen = os.environ.get("TINKERTABLE_CACHE_DIR")
    return Path(chosen or platformdirs.user_cache_dir("tinkertable", appauthor=False))
