"""Prepares the project's environment for `run` and `check`, with nothing but Python itself.

Any Python 3 must be able to read this file, in order to be told that it is too old.
"""

import os
import shutil
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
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
    if subprocess.call([sys.executable, "-m", "venv", os.path.join(ROOT, ".tools")]):
        sys.exit("Python cannot make a virtual environment. On Debian: apt install python3-venv")
    if subprocess.call([program(".tools", "python"), "-m", "pip", "install", "--quiet", "uv"]):
        sys.exit("Cannot install uv. Check the network connection, and try again.")
    return program(".tools", "uv")


def install(*groups: str, extras: "tuple[str, ...]" = ()) -> str:
    """Bring `.venv` up to the lock file, and give the path of the uv that did it."""
    require_recent_python()
    uv = find_uv()
    command = [uv, "sync", "--quiet", "--frozen", "--inexact", "--no-default-groups"]
    for group in groups:
        command += ["--group", group]
    for extra in extras:
        command += ["--extra", extra]
    if not os.path.exists(program(".venv", "python")):
        print("Installing Tinkertable's libraries into .venv...", file=sys.stderr)
        command += ["--python", sys.executable]
    environment = dict(os.environ, UV_PROJECT_ENVIRONMENT=os.path.join(ROOT, ".venv"))
    if subprocess.call(command, cwd=ROOT, env=environment):
        sys.exit("Cannot install the libraries. Check the network connection, and try again.")
    return uv
