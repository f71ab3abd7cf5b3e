"""Runs programs that like to call out in a network namespace that has only loopback."""

import os
import shutil
import subprocess
import sys
import warnings
from collections.abc import Sequence

from scripts.debian import install_from_debian

SETTING = "TINKERTABLE_WITHOUT_NAMESPACE"

_INSIDE = "TINKERTABLE_IN_NAMESPACE"
_SYSTEM_FOLDERS = ("/usr/sbin", "/sbin")  # where `ip` may be, off an ordinary user's PATH
_OR_WITHOUT = f"Set {SETTING}=1 to run them all the same, held back by their settings alone."


class NamespaceError(RuntimeError):
    pass


def find_ip() -> str | None:
    return shutil.which("ip", path=os.pathsep.join([*os.get_exec_path(), *_SYSTEM_FOLDERS]))


def prepare() -> None:
    """Install `ip` if it is missing, and exit with the cause if there can be no namespace."""
    if sys.platform == "linux" and not find_ip():
        print("ip is missing.", file=sys.stderr)
        install_from_debian(["iproute2"])
    try:
        isolated([])
    except NamespaceError as error:
        sys.exit(str(error))


def isolated(command: Sequence[str]) -> list[str]:
    """Give a command that runs with no network but loopback."""
    if os.environ.get(SETTING):
        warnings.warn(f"{SETTING} is set, so programs can reach the network.", stacklevel=2)
        return list(command)
    ip, unshare = find_ip(), shutil.which("unshare")
    if ip and unshare:
        script = f'"$0" link set lo up && {_INSIDE}=1 exec "$@"'
        enter = [unshare, "--map-root-user", "--net", "/bin/sh", "-c", script, ip]
        tried = subprocess.run(enter, capture_output=True, text=True)
        if tried.returncode == 0:
            return [*enter, *command]
        cause = f"this system refuses one:\n    {tried.stderr.strip()}"
    else:
        cause = "that needs Linux, with:\n    sudo apt-get install iproute2 util-linux"
    raise NamespaceError(
        f"Ray, Firefox and WebKit run in a network namespace, and {cause}\n{_OR_WITHOUT}"
    )


def require_isolation(program: str) -> None:
    """Refuse to go on in a process that `isolated` did not start."""
    if not os.environ.get(_INSIDE) and not os.environ.get(SETTING):
        raise NamespaceError(f"{program} may start only in a command that `isolated` gave.")
