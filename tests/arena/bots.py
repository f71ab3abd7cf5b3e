"""Users' bots, good and bad. The tests name them by this file, and by its module."""

import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import tinkertable as tt


class First:
    def choose(self, view):
        return str(view.legal_moves()[0]).upper()


class Randomised:
    """Draws on each source of luck that the arena promises to seed."""

    def __init__(self, seed):
        self.own = random.Random(seed)
        self.inner = tt.new_bot("random")

    def choose(self, view):
        moves, game = view.legal_moves(), view.sample()
        game.play(self.inner.choose(view))
        luck = random.random(), np.random.random(), self.own.random(), str(game.record())
        return moves[hash(luck) % len(moves)]


class Failing:
    """Goes wrong in seat 0, and plays properly in the others."""

    def __init__(self, how):
        self.how = how
        if how == "unmade":
            raise KeyError("weights")

    def choose(self, view):
        if view.seat == 0:
            return eval(FAILURES[self.how])
        return view.legal_moves()[0]


FAILURES = {
    "raise": "1 / 0",
    "read": "input()",
    "exit": "sys.exit(4)",
    "die": "os._exit(3)",
    "sleep": "time.sleep(600)",
    "spin": "re.match('(a+)+b', 'a' * 99)",  # which never lets go of the GIL
    "none": "None",
    "nonsense": "'\\x1b[2Jfly'",
    "illegal": "'place R:a1 G:k6'",
    "chance": "'draw RG'",
}
_FOR_FAILURES = re, sys


class Printing(First):
    def choose(self, view):
        print("thinking")
        os.write(1, b"\xff raw\n")
        return super().choose(view)


class RackChecker(First):
    def choose(self, view):
        racks = [player["rack"] for player in view.to_json()["position"]["players"]]
        assert [rack is not None for rack in racks] == [at == view.seat for at in range(len(racks))]
        return super().choose(view)


class Stuck:
    """Says which processes are its own, and never answers."""

    def choose(self, view):
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        print("stuck", os.getpid(), os.getppid(), helper.pid)
        time.sleep(600)


class WorkerKiller(First):
    """Kills the worker that runs it, once, if the test has left a file to ask for that."""

    def __init__(self, folder):
        self.order = Path(folder.replace("|", ":")) / "kill"

    def choose(self, view):
        if view.seat == 1 and len(view.events) > 30:
            try:
                self.order.unlink()
            except FileNotFoundError:
                pass
            else:
                os.kill(os.getppid(), getattr(signal, "SIGKILL", signal.SIGTERM))
                time.sleep(600)
        return super().choose(view)


def worker_killer_in(folder):
    return f"{__file__}:WorkerKiller:folder={str(folder).replace(':', '|')}"
