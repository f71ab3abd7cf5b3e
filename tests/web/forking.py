"""A server that starts again at once, as a fork of a process that has loaded all that it needs."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

from scripts.serving import Server


class ForkedServer(Server):
    """Each life opens the database afresh, and shares nothing with the last but loaded code."""

    _parent = None

    def spawn(self, command, log):
        if self._parent is None:
            self._parent = subprocess.Popen(
                [sys.executable, "-m", __spec__.name],
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        print(*command[command.index("serve") :], sep="\0", file=self._parent.stdin, flush=True)
        return _Fork(self._parent.stdout)

    def __exit__(self, *_):
        self.stop()
        self._parent.communicate()


class _Fork:
    """Its parent writes a line when it starts, and one when it has ended."""

    def __init__(self, reports):
        self._reports, self.pid, self.returncode = reports, int(reports.readline()), None

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        if self.returncode is None:
            self.returncode = int(self._reports.readline())

    def kill(self):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    terminate = kill


def _fork_for_each_line():
    import tinkertable.web.server.run  # noqa: F401
    from tests.games.parts import WITH_BOARD
    from tests.warm_up import warm_up
    from tinkertable.cli import main

    for game in WITH_BOARD:
        warm_up(game)
    # The server sets its streams up, which it cannot do with one that has been read from.
    for line in os.fdopen(os.dup(sys.stdin.fileno())):
        if not (child := os.fork()):
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            sys.argv[1:] = line.removesuffix("\n").split("\0")
            return main()
        print(child, flush=True)
        print(os.waitpid(child, 0)[1], flush=True)
    return None


if __name__ == "__main__":
    _fork_for_each_line()
