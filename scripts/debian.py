"""Installs a missing program from Debian's packages, where that is allowed."""

import os
import shutil
import subprocess
import sys


def install_from_debian(packages: list[str]) -> None:
    """Only root may, since a check must never stop to ask for a password."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return
    print(f"Installing Debian's {' and '.join(packages)}...", file=sys.stderr)
    quiet = dict(os.environ, DEBIAN_FRONTEND="noninteractive")
    subprocess.call(["apt-get", "update", "-qq"], env=quiet)
    subprocess.call(["apt-get", "install", "-qqy", "--no-install-recommends", *packages], env=quiet)
