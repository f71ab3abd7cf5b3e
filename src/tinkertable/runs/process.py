"""A child process that runs functions for its parent, and that never outlives it.

`multiprocessing` would import the user's main script again, share the terminal's Ctrl-C and
standard output with the child, and leave the child behind if the parent were killed.
"""

import faulthandler
import io
import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any, NoReturn, TypeVar

from tinkertable.base.errors import TinkertableError

Answer = TypeVar("Answer")

COMPILING_SECONDS = 180  # added to a call's time, if the child has to compile the engine

_ORPHAN_SECONDS = 10  # past a call's time, after which the child ends itself
_EXIT_SECONDS = 1  # for a child that is on its way out
_WAKE_SECONDS = 0.2  # Windows hears Ctrl-C only between waits.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

_compile_log = logging.getLogger("tinkertable.compile")


class ChildEndedError(Exception):
    """The child ended in the middle of a call. The message says how."""


class ChildProcess:
    """One call at a time. A call that does not come back, for whatever reason, ends the child."""

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONIOENCODING": "utf-8:replace", **(environment or {})},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin
        self._requests = self._process.stdin
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._relay = _start_thread(_relay, self._process.stderr)
        _start_thread(_listen, self._process.stdout, self._replies, lambda: None)
        self.closed = False

    def call(
        self, function: Callable[..., Answer], *arguments: object, seconds: float | None = None
    ) -> Answer:
        """Give the function's answer, or raise its error, TimeoutError or ChildEndedError."""
        try:
            with suppress(OSError, ValueError):  # The wait finds out how the child ended.
                _send(self._requests, (function, arguments, seconds))
            kind, content = self._wait(seconds)
        except BaseException:
            self.close()
            raise
        if kind == "error":
            raise content
        answer: Answer = content
        return answer

    def close(self) -> None:
        """End the child, and whatever it has started."""
        if self.closed:
            return
        self.closed = True
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()
        self._relay.join(_EXIT_SECONDS)

    def _wait(self, seconds: float | None) -> tuple[str, Any]:
        started, allowed = time.monotonic(), seconds
        while True:
            left = _WAKE_SECONDS if allowed is None else started + allowed - time.monotonic()
            try:
                reply = self._replies.get(timeout=max(min(left, _WAKE_SECONDS), 0))
            except queue.Empty:
                if left <= 0:
                    raise TimeoutError from None
                continue
            if reply is None:
                raise ChildEndedError(self._describe_exit())
            kind, content = pickle.loads(reply)
            if kind != "compiling":
                return kind, content
            _compile_log.info(content)
            allowed = seconds and seconds + COMPILING_SECONDS

    def _describe_exit(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        if (code := self._process.returncode) is None:
            return "closed its connection"
        return f"exited with code {code}" if code >= 0 else f"was ended by signal {-code}"


def serve() -> NoReturn:
    """Be the child. What it prints goes to standard error, and it has nothing to read."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    devnull = os.open(os.devnull, os.O_RDWR)
    os.dup2(devnull, 0)
    os.dup2(2, 1)
    del sys.argv[1:]
    waiting: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
    _start_thread(_listen, requests, waiting, _exit_now)
    notices = _CompileNotices(replies, devnull)
    _compile_log.setLevel(logging.INFO)
    _compile_log.handlers, _compile_log.propagate = [notices], False
    while request := waiting.get():
        try:
            function, arguments, seconds = pickle.loads(request)
            notices.watch(seconds)
            reply = "answer", function(*arguments)
        except TinkertableError as error:
            reply = "error", error
        except Exception:
            reply = "error", RuntimeError(f"In a child process: {traceback.format_exc()}")
        notices.watch(None)
        _send(replies, reply)
    _exit_now()


class _CompileNotices(logging.Handler):
    """Tells the parent that the child is compiling, and keeps the child's own alarm."""

    def __init__(self, replies: IO[bytes], devnull: int) -> None:
        super().__init__(logging.INFO)
        self._replies, self._devnull = replies, devnull
        self._seconds: float | None = None

    def watch(self, seconds: float | None, more: float = 0) -> None:
        """End the child even if its parent is gone and a call never lets go of the GIL."""
        if seconds is not None:
            late = seconds + more + _ORPHAN_SECONDS
            faulthandler.dump_traceback_later(late, file=self._devnull, exit=True)
        elif self._seconds is not None:
            faulthandler.cancel_dump_traceback_later()
        self._seconds = seconds

    def emit(self, record: logging.LogRecord) -> None:
        self.watch(self._seconds, COMPILING_SECONDS)
        _send(self._replies, ("compiling", record.getMessage()))


def _send(pipe: IO[bytes], message: object) -> None:
    data = pickle.dumps(message)
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def _listen(
    pipe: IO[bytes], messages: "queue.SimpleQueue[bytes | None]", at_end: Callable[[], None]
) -> None:
    with pipe, suppress(OSError):
        while (size := int.from_bytes(pipe.read(8))) and len(data := pipe.read(size)) == size:
            messages.put(data)
    messages.put(None)
    at_end()


def _relay(pipe: IO[bytes]) -> None:
    """Print through `sys.stderr`, which a live display or a notebook may have replaced."""
    with io.TextIOWrapper(pipe, encoding="utf-8", errors="replace") as lines:
        while line := lines.readline(10_000):
            with suppress(Exception):  # Were this to stop, the child would block on printing.
                sys.stderr.write(line)


def _start_thread(function: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _exit_now() -> NoReturn:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
