"""Runs a file of tests in a process that is cut off from the network."""

import subprocess
import sys

from scripts.namespace import isolated


def run_isolated(tests):
    command = isolated([sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(tests)])
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
