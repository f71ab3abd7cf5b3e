"""Uploads are read in a child process."""

import asyncio
import os

import pytest

from tinkertable.web.errors import RequestError
from tinkertable.web.workers import parsing


def test_a_reader_is_kept_until_it_dies_or_is_idle(monkeypatch):
    async def check():
        readers = parsing.FileReaders()
        first = await readers.read(os.getpid)
        await readers.close_idle()
        assert os.getpid() != first == await readers.read(os.getpid)
        with pytest.raises(RequestError) as refused:
            await readers.read(os._exit, 1)
        assert refused.value.code == "file_too_costly"
        second = await readers.read(os.getpid)
        monkeypatch.setattr(parsing, "_IDLE_SECONDS", -1)
        await readers.close_idle()
        assert await readers.read(os.getpid) not in (first, second)
        await readers.close_idle()

    asyncio.run(check())
