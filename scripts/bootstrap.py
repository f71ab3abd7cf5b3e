"""Prepares the project's environment for `run` and `check`, with nothing but Python itself.

Any Python 3 must be able to read this file, in order to be told that it is too old.
"""

import os
import platform
import shutil
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
# The last Python for which the lock file has wheels: in general, and where that is earlier.
NEWEST_PYTHON = (3, 15)
NEWEST_ON_INTEL_MAC = (3, 13)
NEWEST_FOR_EXTRA = {"cluster": (3, 14), "openspiel": (3, 14)}
ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def program(environment: str, name: str) -> str:
    """Give the path of a program in one of the project's virtual environments."""
    if os.name == "nt":
        return os.path.join(ROOT, environment, "Scripts", name + ".exe")
    return os.path.join(ROOT, environment, "bin", name)


def require_recent_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "Tinkertable needs Python %d.%d or later, and this is Python %d.%d.\n"
            "Get one from https://www.python.org/downloads/ and try again."
            % (OLDEST_PYTHON + tuple(sys.version_info[:2]))
        )


def find_uv() -> str:
    """Use the machine's uv, or else install one for the project alone."""
    found = shutil.which("uv") or shutil.which(program(".tools", "uv"))
    if found:
        return found
    print("Installing uv, which installs the rest...", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", os.path.join(ROOT, ".tools")]):
        sys.exit("Python cannot make a virtual environment. On Debian: apt install python3-venv")
    if subprocess.call([program(".tools", "python"), "-m", "pip", "install", "--quiet", "uv"]):
        sys.exit("Cannot install uv. Check the network connection, and try again.")
    return program(".tools", "uv")


def newest_python(extras: "tuple[str, ...]") -> "tuple[int, int]":
    intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    newest = NEWEST_ON_INTEL_MAC if intel_mac else NEWEST_PYTHON
    return min([newest] + [NEWEST_FOR_EXTRA.get(extra, newest) for extra in extras])


def remove_broken_environment() -> None:
    """uv replaces an environment of another Python, but stops at one that does not start."""
    folder = os.path.join(ROOT, ".venv")
    if not os.path.isdir(folder):
        return
    python = shutil.which(program(".venv", "python"))
    inside = "import sys; sys.exit(sys.prefix == sys.base_prefix)"
    if not python or subprocess.call([python, "-c", inside], stderr=subprocess.DEVNULL):
        print("The environment in .venv is broken, and is made again.", file=sys.stderr)
        shutil.rmtree(folder)


def install(*groups: str, extras: "tuple[str, ...]" = ()) -> str:
    """Bring `.venv` up to the lock file, on this Python if it can. Give the path of uv."""
    require_recent_python()
    uv = find_uv()
    remove_broken_environment()
    python, advice = sys.executable, "Check the network connection, and try again."
    newest = newest_python(extras)
    if sys.version_info[:2] > newest:
        python = ">=%d.%d,<%d.%d" % (OLDEST_PYTHON + (newest[0], newest[1] + 1))
        print(
            "Some libraries have no build for Python %d.%d on this machine, so uv will find or "
            "fetch Python %d.%d or earlier." % (tuple(sys.version_info[:2]) + newest),
            file=sys.stderr,
        )
        advice = "Get Python %d.%d from https://www.python.org/downloads/ and try again." % newest
    command = [uv, "sync", "--quiet", "--frozen", "--inexact", "--no-default-groups"]
    command += ["--python", python]
    for group in groups:
        command += ["--group", group]
    for extra in extras:
        command += ["--extra", extra]
    if not os.path.exists(program(".venv", "python")):
        print("Installing Tinkertable's libraries into .venv...", file=sys.stderr)
    environment = dict(os.environ, UV_PROJECT_ENVIRONMENT=os.path.join(ROOT, ".venv"))
    if subprocess.call(command, cwd=ROOT, env=environment):
        sys.exit("Cannot install the libraries. " + advice)
    return uv
