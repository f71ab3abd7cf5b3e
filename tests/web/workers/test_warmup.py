"""Compiling ahead of the event loop."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.web.client import TIMEOUT


@pytest.mark.full
def test_the_warm_up_leaves_nothing_for_the_event_loop_to_compile():
    script = Path(__file__).with_name("after_warmup.py")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=TIMEOUT)
    assert done.stdout.split() == ["some", "none"], done.stderr
