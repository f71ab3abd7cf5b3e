"""Finds the browsers and Node for the checks, and installs them or says how where missing."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from scripts.debian import install_from_debian

ROOT = Path(__file__).resolve().parent.parent
MODULES = ROOT / "node_modules"
SETTING = "TINKERTABLE_CHROMIUM"
OLDEST_NODE = 20

# The headless shell comes first, since it opens a page for a third of the whole browser's work.
_NAMES = (
    *("chromium-headless-shell", "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable", "chrome"),
)
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# For the full check: each program's names, and Debian's package of it.
_OTHERS = {
    "Firefox": (("firefox-esr", "firefox"), "firefox-esr"),
    "WebKit": (("WebKitWebDriver",), "webkit2gtk-driver"),
    "Xvfb": (("Xvfb",), "xvfb"),
}
_COMMANDS = {
    **{
        name: {"linux": f"sudo apt-get install {package}"} for name, (_, package) in _OTHERS.items()
    },
    "Chromium": {
        "linux": "sudo apt-get install chromium-headless-shell",
        "darwin": "brew install --cask google-chrome",
        "win32": "winget install Google.Chrome",
    },
    "Node": {
        "linux": "sudo apt-get install nodejs npm",
        "darwin": "brew install node",
        "win32": "winget install OpenJS.NodeJS.LTS",
    },
}


def find_chromium() -> str | None:
    if chosen := os.environ.get(SETTING):
        return shutil.which(chosen) or sys.exit(f"{SETTING} names {chosen}, which is no program.")
    return next(filter(None, map(shutil.which, _NAMES + _PLACES)), None)


def find_node() -> str | None:
    """Give Node's path, if it is recent enough and has npm beside it."""
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        return None
    said = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    version = re.match(r"v(\d+)", said)
    return node if version and int(version[1]) >= OLDEST_NODE else None


def find_program(program: str) -> str:
    """Give the path of Firefox, WebKit's driver or Xvfb."""
    return _find_other(program) or sys.exit(how_to_install(program))


def how_to_install(program: str) -> str:
    command = _COMMANDS[program].get(sys.platform, _COMMANDS[program]["linux"])
    return f"The checks need {program}. Install it with:\n    {command}"


def prepare() -> None:
    """Make Chromium, Node and the locked npm packages ready, or exit with what to run."""
    _require("Chromium", find_chromium, ["chromium-headless-shell"], ["chromium"])
    _require("Node", find_node, ["nodejs", "npm"])
    _install_npm_packages()


def prepare_other_browsers() -> None:
    for program, (_, package) in _OTHERS.items():
        _require(program, partial(_find_other, program), [package])


def npm_program(name: str) -> str:
    return str(MODULES / ".bin" / (f"{name}.cmd" if os.name == "nt" else name))


def _find_other(program: str) -> str | None:
    return next(filter(None, map(shutil.which, _OTHERS[program][0])), None)


def _require(program: str, find: Callable[[], str | None], *choices: list[str]) -> None:
    if find():
        return
    print(f"{program} is missing.", file=sys.stderr)
    for packages in choices:
        install_from_debian(packages)
        if find():
            return
    sys.exit(how_to_install(program))


def _install_npm_packages() -> None:
    locked, installed = (ROOT / "package-lock.json").read_bytes(), MODULES / ".installed-from"
    if installed.exists() and installed.read_bytes() == locked:
        return
    print("Installing the browser app's checkers into node_modules...", file=sys.stderr)
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
    if subprocess.call([shutil.which("npm") or "npm", "ci", *flags], cwd=ROOT):
        sys.exit("Cannot install the npm packages. Check the network connection, and try again.")
    installed.write_bytes(locked)
