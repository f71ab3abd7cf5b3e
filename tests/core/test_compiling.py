"""Compiled kernels against plain Python, and the cache that holds them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tinkertable.core.cache import sources_digest

SEEDED_GAMES = """
import tinkertable as tt
from tests.games.gizmos.scenes import at_every_limit

for name, players, options in [
    ("ingenious", 2, {}),
    ("ingenious", 4, {"rules": "published", "teams": True, "must_score": True, "two_tiles": True}),
    ("gizmos", 2, {"target": 6}),
    ("gizmos", 3, {"cards": at_every_limit(), "chain": "once", "target": 3}),
]:
    game = tt.new_game(name, players, 1, **options)
    bots = [tt.new_bot(each, 1) for each in ("search:nodes=6", "random", "greedy", "random")]
    while not game.is_over:
        view = game.view(game.to_move)
        game.play(bots[game.to_move].choose(view))
    print(game.record()["events"], game.scores, game.ranks, view.sample(1).record()["events"])
    batch = tt.simulate(name, players, 2, seed=1, **options)
    print(batch.scores.tolist(), batch.ranks.tolist(), batch.moves.tolist())
"""

SMALL_ENTRY = """
import logging
from tinkertable.core.bits import ones
from tinkertable.core.compiling import entry

logging.basicConfig(level=logging.INFO)
print(entry(lambda word: ones(word))(7))
"""


def run(script, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", str(script)],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])} | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_plain_python_plays_the_same_games_as_compiled_code(tmp_path):
    """Plain Python checks every index too, which compiled code does not."""
    script = tmp_path / "games.py"
    script.write_text(SEEDED_GAMES)
    compiled = run(script, NUMBA_DISABLE_JIT="0").stdout
    assert len(compiled.splitlines()) == 8
    assert run(script, NUMBA_DISABLE_JIT="1").stdout == compiled


@pytest.fixture
def small_entry(tmp_path):
    script = tmp_path / "entry.py"
    script.write_text(SMALL_ENTRY)
    return lambda cache: run(script, TINKERTABLE_CACHE_DIR=str(cache), NUMBA_DISABLE_JIT="0")


def test_kernel_compiles_once_and_again_if_the_cache_is_damaged(small_entry, tmp_path):
    cache = tmp_path / "cache"
    assert ["Compiling" in small_entry(cache).stderr for _ in range(2)] == [True, False]
    for path in cache.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert ["Compiling" in small_entry(cache).stderr for _ in range(2)] == [True, False]


def test_cache_that_cannot_be_written_costs_only_time(small_entry, tmp_path):
    (tmp_path / "file").touch()
    done = small_entry(tmp_path / "file" / "cache")
    assert (done.stdout, "Cannot write" in done.stderr) == ("3\n", True)


def test_change_to_any_kernels_file_changes_the_cache_folder(tmp_path):
    callee = tmp_path / "games" / "some" / "scoring.py"
    callee.parent.mkdir(parents=True)
    callee.write_text("POINTS = 1")
    before = sources_digest(tmp_path)
    callee.write_text("POINTS = 2")
    assert sources_digest(tmp_path) != before


def test_a_game_loads_only_itself_and_help_loads_no_engine(tmp_path):
    script = tmp_path / "imports.py"
    script.write_text(
        "import sys, tinkertable.cli\n"
        "print({'numpy', 'numba', 'fastapi'} & set(sys.modules))\n"
        "tinkertable.new_game('ingenious')\n"
        "print([name for name in sys.modules if 'gizmos' in name])\n"
    )
    assert run(script).stdout == "set()\n[]\n"
