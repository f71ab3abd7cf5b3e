"""A child's time limit, which only counts the time in which it could work."""

import subprocess
import sys
import threading

import psutil
import pytest

from tests.arena.test_user_bots import is_alive
from tests.web.client import eventually
from tinkertable.runs.process import ChildProcess

pytestmark = pytest.mark.full

PARENT = """
import sys
from tinkertable.runs.process import ChildProcess

child = ChildProcess()
child.call(int)
code = "import os, re, time; print(os.getpid()); " + sys.argv[1]
child.call(exec, code, {}, seconds=float(sys.argv[2]))
child.close()
"""


def start_parent(code, seconds):
    command = [sys.executable, "-c", PARENT, code, str(seconds)]
    parent = subprocess.Popen(command, stderr=subprocess.PIPE)
    return parent, psutil.Process(int(parent.stderr.readline()))


def test_a_pause_longer_than_the_limit_is_not_counted(tmp_path):
    go = tmp_path / "go"
    waiting = f"[time.sleep(0.01) for _ in iter(lambda: os.path.exists({str(go)!r}), True)]"
    parent, child = start_parent(f"{waiting}; time.sleep(0.3)", 3)
    with parent:
        family = [psutil.Process(parent.pid), child]
        for each in family:
            each.suspend()
        go.touch()
        threading.Event().wait(3.1)  # the pause itself
        for each in family:
            each.resume()
        assert (parent.stderr.read(), parent.wait()) == (b"", 0)


def test_waiting_for_a_paused_reader_of_its_output_is_not_counted(monkeypatch):
    released, child = threading.Event(), ChildProcess()
    child.call(int)
    monkeypatch.setattr(sys.stderr, "write", lambda _: released.wait())
    child.call(print, "held")
    eventually(lambda: child._printing)
    threading.Timer(2.2, released.set).start()
    child.call(print, "x" * 500_000, seconds=2)
    child.close()
    assert released.is_set()


def test_a_child_that_holds_the_gil_does_not_outlive_its_parent():
    parent, child = start_parent("re.match('(a+)+b', 'a' * 99)", 600)
    with parent:
        busy = child.cpu_times().user + 0.05
        eventually(lambda: child.cpu_times().user > busy)
        parent.kill()
    assert eventually(lambda: not is_alive(child))
