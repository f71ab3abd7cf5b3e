"""Runs a real server in another process, for the tests and the benchmarks."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, Self

_START_SECONDS = 120


class Server:
    """Start one with `with`. It keeps its port and its data through `kill` and `start`."""

    def __init__(self, folder: Path, *arguments: str, environment: Mapping[str, str] = {}) -> None:
        self.folder = folder
        self.port = 0
        self.log = folder / f"server-{id(self)}.log"
        self.command = [sys.executable, "-m", "tinkertable", "serve", "--no-browser", *arguments]
        self.environment = {
            **os.environ,
            "TINKERTABLE_DATA_DIR": str(folder),
            "TINKERTABLE_HOME_ADDRESSES": "127.0.0.2",  # so that no real network is ever opened
            **environment,
        }
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def host_key(self) -> str:
        return (self.folder / "host-key").read_text()

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process is not None, "The server has not been started."
        return self._process

    def start(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            earlier = log.tell()
            self._process = self.spawn([*self.command, "--port", str(self.port)], log)
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if found := re.search(rb"is at http://[\d.]+:(\d+)/", self.log.read_bytes()[earlier:]):
                self.port = int(found[1])
                return self
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def spawn(self, command: list[str], log: BinaryIO) -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
