"""A child process that runs functions for its parent, and that never outlives it.

`multiprocessing` would import the user's main script again, share the terminal's Ctrl-C and
standard output with the child, and leave the child behind if the parent were killed.
"""

import io
import logging
import math
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any, NoReturn, TypeVar

from tinkertable.base.errors import TinkertableError

Answer = TypeVar("Answer")

COMPILING_SECONDS = 180  # added to a call's time, if the child has to compile the engine

_STEPS = 20  # in a call's time, at least. A pause costs the call one of them.
_MIN_STEP_SECONDS = 0.01
_EXIT_SECONDS = 1  # for a child that is on its way out
_WAKE_SECONDS = 0.2  # Windows hears Ctrl-C only between waits.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# A child that never lets go of the GIL cannot see that its parent has gone, so a guard does.
_GUARD = "import os, sys; sys.stdin.read(); getattr(os, 'killpg', os.kill)(int(sys.argv[1]), 9)"

_compile_log = logging.getLogger("tinkertable.compile")


class ChildEndedError(Exception):
    """The child ended in the middle of a call. The message says how."""


class ChildProcess:
    """One call at a time. A call that does not come back, for whatever reason, ends the child."""

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self._process = _start_python(
            ["-u", "-c", _START, *map(str, sys.path)],
            subprocess.PIPE,
            {**os.environ, "PYTHONIOENCODING": "utf-8:replace", **(environment or {})},
        )
        self._guard: subprocess.Popen[bytes] | None = None  # from the first call with a limit
        assert self._process.stdin
        self._requests = self._process.stdin
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._printing: object = None  # stands for the line that is being passed on
        self._relay = _start_thread(self._relay_output, self._process.stderr)
        _start_thread(_listen, self._process.stdout, self._replies, lambda: None)
        self.closed = False

    def call(
        self, function: Callable[..., Answer], *arguments: object, seconds: float | None = None
    ) -> Answer:
        """Give the function's answer, or raise its error, TimeoutError or ChildEndedError."""
        try:
            if seconds is not None and self._guard is None and not self.closed:
                guard = ["-I", "-S", "-c", _GUARD, str(self._process.pid)]
                self._guard = _start_python(guard, subprocess.DEVNULL)
            with suppress(OSError, ValueError):  # The wait finds out how the child ended.
                _send(self._requests, (function, arguments))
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
        if self._guard:
            with self._guard:
                self._guard.kill()
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()
        self._relay.join(_EXIT_SECONDS)

    def _wait(self, seconds: float | None) -> tuple[str, Any]:
        """Count short waits, and not the clock, which runs on through Ctrl-Z and sleep."""
        left, more = math.inf if seconds is None else seconds, COMPILING_SECONDS
        step = min(max(left / _STEPS, _MIN_STEP_SECONDS), _WAKE_SECONDS)
        while left > 0:
            printing = self._printing
            try:
                reply = self._replies.get(timeout=step)
            except queue.Empty:
                # While whoever reads its output is paused, a child that prints has to wait too.
                if printing is None or printing is not self._printing:
                    left -= step
                continue
            if reply is None:
                raise ChildEndedError(self._describe_exit())
            kind, content = pickle.loads(reply)
            if kind != "compiling":
                return kind, content
            _compile_log.info(content)
            left, more = left + more, 0
        raise TimeoutError

    def _relay_output(self, pipe: IO[bytes]) -> None:
        """Print through `sys.stderr`, which a live display or a notebook may have replaced."""
        with io.TextIOWrapper(pipe, encoding="utf-8", errors="replace") as lines:
            while line := lines.readline(10_000):
                self._printing = object()
                with suppress(Exception):  # Were this to stop, the child would block on printing.
                    sys.stderr.write(line)
                self._printing = None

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
    _compile_log.setLevel(logging.INFO)
    _compile_log.handlers, _compile_log.propagate = [_CompileNotices(replies)], False
    while request := waiting.get():
        try:
            function, arguments = pickle.loads(request)
            reply = "answer", function(*arguments)
        except TinkertableError as error:
            reply = "error", error
        except Exception:
            reply = "error", RuntimeError(f"In a child process: {traceback.format_exc()}")
        _send(replies, reply)
    _exit_now()


class _CompileNotices(logging.Handler):
    """Tells the parent that the child is compiling."""

    def __init__(self, replies: IO[bytes]) -> None:
        super().__init__(logging.INFO)
        self._replies = replies

    def emit(self, record: logging.LogRecord) -> None:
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


def _start_python(
    arguments: list[str], output: int, environment: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _start_thread(function: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _exit_now() -> NoReturn:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
