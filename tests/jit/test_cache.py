"""The cache of compiled entries: never stale, checked when read, and no wider than needed."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

import tinkertable
from tinkertable.jit import cache
from tinkertable.jit.fingerprint import fingerprint

# An entry whose callee, constant and argument's type each live in another file, in no package.
FILES = {
    "main.py": """
import logging
from callee import add
from shapes import Pair
from tinkertable.jit.decorators import entry

logging.basicConfig(level=logging.INFO)
print(entry(lambda pair: add(pair.first))(Pair(7, 15)))
""",
    "callee.py": """
import table
from tinkertable.jit.bits import ones
from tinkertable.jit.decorators import kernel

@kernel
def add(word):
    return ones(word) + table.BONUS

def unused():
    return "one"
""",
    "table.py": "BONUS = 10",
    "shapes.py": "import collections; Pair = collections.namedtuple('Pair', 'first second')",
}


@pytest.fixture
def start(tmp_path):
    """Give a function that starts the program, and says what it printed and if it compiled."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(folder=tmp_path / "cache"):
        settings = {"TINKERTABLE_CACHE_DIR": str(folder), "NUMBA_DISABLE_JIT": "0"}
        command = [sys.executable, "-B", tmp_path / "main.py"]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        run.stderr = done.stderr
        return int(done.stdout), "Compiling" in done.stderr

    return run


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.full
def test_entry_compiles_again_only_when_what_it_is_made_from_changes(start, tmp_path):
    assert start() == (13, True)
    edit(tmp_path / "callee.py", '"one"', '"two"')
    assert start() == (13, False)
    edit(tmp_path / "table.py", "10", "20")
    assert start() == (23, True)
    edit(tmp_path / "callee.py", "+", "*")
    assert start() == (60, True)
    edit(tmp_path / "shapes.py", "first second", "second first")
    assert start() == (80, True)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: data[:40], marks=pytest.mark.full),
        lambda data: data[:2000] + bytes(1000) + data[3000:],
    ],
    ids=["cut short", "zeroed"],
)
def test_damaged_entry_is_compiled_again(start, tmp_path, damage):
    start()
    (path,) = (tmp_path / "cache" / "kernels").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [start(), start()] == [(13, True), (13, False)]


def test_a_whole_entry_under_another_name_is_not_taken_for_that(tmp_path, monkeypatch):
    monkeypatch.setenv("TINKERTABLE_CACHE_DIR", str(tmp_path))
    for name in ("advance-1", "advance-2"):
        cache.save(name, b"code")
    shutil.copy(tmp_path / "kernels" / "advance-1", tmp_path / "kernels" / "advance-2")
    assert (cache.load("advance-1"), cache.load("advance-2")) == (b"code", None)


@pytest.mark.full
def test_cache_that_cannot_be_written_costs_only_time(start, tmp_path):
    assert start(tmp_path / "main.py" / "cache") == (13, True)
    assert "Cannot write" in start.stderr


def test_what_has_not_been_used_for_a_month_is_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("TINKERTABLE_CACHE_DIR", str(tmp_path))
    for name in ("used", "unused"):
        cache.save(name, b"code")
    for name in ("kernels-0123456789abcdef", "kernels-of-mine"):
        (tmp_path / name).mkdir()
    for path in tmp_path.rglob("*"):
        os.utime(path, (time.time() - 31 * 24 * 3600,) * 2)
    assert cache.load("used") == b"code"
    cache.save("new", b"code")
    left = {path.name for path in tmp_path.rglob("*")}
    assert left == {"kernels", "used", "new", "kernels-of-mine"}


def test_fingerprint_follows_closures_defaults_and_tables():

    def make(enclosed=1, default=1, table=(1, 2)):
        cells = np.array(table)
        return lambda number=default: (lambda: number + enclosed + cells[0])()

    changed = [make(), make(enclosed=1.0), make(default=2), make(table=(1, 3))]
    assert fingerprint(make()) == fingerprint(make())
    assert len(set(map(fingerprint, changed))) == len(changed)


def test_fingerprint_follows_an_enclosed_module_and_all_of_a_large_struct():
    module, structs = ModuleType("table"), np.zeros(1, [("cells", "i8", 2000)])
    struct, module.BONUS = structs[0], 10

    def add(word):
        return word + module.BONUS + struct.cells[600]

    seen = [fingerprint(add), fingerprint(add)]
    module.BONUS = 20
    seen.append(fingerprint(add))
    structs["cells"][0, 600] = 1
    assert [*map(seen.count, seen), fingerprint(add) in seen] == [2, 2, 1, False]


# Prints the name under which each game's main entries would be cached, without compiling them.
NAMES = """
from tinkertable.bots.master.search import evaluation_hooks, method_for
from tinkertable.jit.fingerprint import fingerprint
from tinkertable.core.registry import find_variant
from tinkertable.spec import referee

for name in ("ingenious", "gizmos"):
    variant = find_variant(name, 2, {})
    search = variant.entry(method_for(variant).run_search, *evaluation_hooks(variant))
    print(fingerprint(variant.entry(referee.advance)), fingerprint(search))
"""


def test_edit_to_one_game_recompiles_nothing_of_the_other(tmp_path):
    package = tmp_path / "tinkertable"
    shutil.copytree(
        Path(tinkertable.__file__).parent, package, ignore=shutil.ignore_patterns("web")
    )

    def names():
        command = [sys.executable, "-B", "-c", NAMES]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    before = names()
    edit(package / "games/gizmos/cards/reading/workbook.py", "import ", "import  ")
    edit(package / "games/gizmos/rules/state.py", "IDLE_ROUNDS = 10", "IDLE_ROUNDS = 11")
    edit(package / "games/ingenious/display/terminal.py", "def prompt(", "def  prompt(")
    assert [old == new for old, new in zip(before, names(), strict=True)] == [True] * 2 + [
        False
    ] * 2
