"""When the request that is being served arrived, so that its waits for the database count once."""

import asyncio
import time
import weakref
from typing import Any

_arrivals: weakref.WeakKeyDictionary[Any, float] = weakref.WeakKeyDictionary()  # by task


def note_arrival() -> None:
    _arrivals[asyncio.current_task()] = time.monotonic()


def arrival_time() -> float:
    """Give the time now to a task that serves no request, such as a bot's."""
    return _arrivals.get(asyncio.current_task()) or time.monotonic()
