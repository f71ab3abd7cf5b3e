"""Finds PostgreSQL for the checks, installs it or says how, and runs a throwaway server."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

from scripts.debian import install_from_debian

SETTING = "TINKERTABLE_POSTGRES_BIN"

_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Program Files/PostgreSQL/*/bin",
)
_COMMANDS = {
    "darwin": "brew install postgresql",
    "win32": "winget install PostgreSQL.PostgreSQL.17",
}
_START_SECONDS = 60


def find_programs() -> Path | None:
    """Give the folder that holds `initdb`. Debian keeps it off the PATH."""
    root = Path(Path.cwd().anchor)
    places = [str(folder) for place in _PLACES for folder in sorted(root.glob(place), reverse=True)]
    search = os.environ.get(SETTING) or os.pathsep.join([os.environ.get("PATH", ""), *places])
    found = shutil.which("initdb", path=search)
    return Path(found).resolve().parent if found else None


def how_to_install() -> str:
    command = _COMMANDS.get(sys.platform, "sudo apt-get install postgresql")
    return f"The checks need PostgreSQL. Install it with:\n    {command}\nor set {SETTING}."


def prepare() -> None:
    if not find_programs():
        print("PostgreSQL is missing.", file=sys.stderr)
        install_from_debian(["postgresql"])
        if not find_programs():
            sys.exit(how_to_install())


class Cluster:
    """A server on loopback, in a folder that goes when the `with` ends."""

    def __enter__(self) -> Self:
        programs = find_programs()
        if programs is None:
            raise RuntimeError(how_to_install())
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="tinkertable-postgres-"))
        self._password = secrets.token_hex(12)
        self._as_user: dict[str, Any] = {"cwd": self._folder}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self._initialise()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self) -> str:
        """Make an empty database, and give its URL."""
        import psycopg

        name = f"tables_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def start(self) -> None:
        log = self._folder / "log"
        settings = ["-h", "127.0.0.1", "-p", str(self._port), "-k", ""]
        with log.open("ab") as output:
            command = [str(self._programs / "postgres"), "-D", "data", *settings]
            self._process = subprocess.Popen(command, stdout=output, stderr=output, **self._as_user)
        ready = [str(self._programs / "pg_isready"), "-q", *settings[:4]]
        deadline = time.monotonic() + _START_SECONDS
        while subprocess.call(ready):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self) -> None:
        # On SIGTERM it would wait for its clients to leave.
        self._process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        self._process.wait()

    def _initialise(self) -> None:
        (self._folder / "password").write_text(self._password)
        if sys.platform != "win32" and os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            import pwd

            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            os.chown(self._folder / "password", nobody.pw_uid, nobody.pw_gid)
            self._as_user |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        command = [str(self._programs / "initdb"), "-D", "data", "-U", "tinkertable", "--no-sync"]
        command += ["--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        made = subprocess.run(command, capture_output=True, text=True, **self._as_user)
        if made.returncode:
            raise RuntimeError(f"initdb failed:\n{made.stderr}")

    def _url(self, name: str) -> str:
        return f"postgresql://tinkertable:{self._password}@127.0.0.1:{self._port}/{name}"
