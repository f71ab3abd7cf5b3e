"""Compiled kernels against plain Python, and against Numba's public interface."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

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

# Numba as it might be after a change to its private parts.
CHANGED_NUMBA = "import numba.core.compiler as compiler; del compiler.CompileResult._reduce\n"
MASTER_AGAINST_GREEDY = """
import tinkertable as tt

game = tt.new_game("gizmos", 2, 1)
bots = [tt.new_bot("master:nodes=200", 1), tt.new_bot("greedy", 1)]
while not game.is_over:
    game.play(bots[game.to_move].choose(game.view(game.to_move)))
print(game.record()["events"], game.scores)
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


@pytest.mark.full
def test_plain_python_plays_the_same_games_as_compiled_code(tmp_path):
    """Plain Python checks every index too, which compiled code does not."""
    script = tmp_path / "games.py"
    script.write_text(SEEDED_GAMES)
    compiled = run(script, NUMBA_DISABLE_JIT="0").stdout
    assert len(compiled.splitlines()) == 8
    assert run(script, NUMBA_DISABLE_JIT="1").stdout == compiled


@pytest.mark.full
def test_changed_numba_plays_the_same_games_through_its_public_interface(tmp_path):
    (tmp_path / "usual.py").write_text(MASTER_AGAINST_GREEDY)
    (tmp_path / "changed.py").write_text(CHANGED_NUMBA + MASTER_AGAINST_GREEDY)
    # Nothing is cached that way, and optimising takes far longer than the one game does.
    usual, changed = run(tmp_path / "usual.py"), run(tmp_path / "changed.py", NUMBA_OPT="0")
    assert ["untested" in done.stderr for done in (usual, changed)] == [False, True]
    assert changed.stdout == usual.stdout


def test_a_game_loads_only_itself_and_help_loads_no_engine(tmp_path):
    script = tmp_path / "imports.py"
    script.write_text(
        "import sys, tinkertable.cli\n"
        "print({'numpy', 'numba', 'fastapi'} & set(sys.modules))\n"
        "tinkertable.new_game('ingenious')\n"
        "print([name for name in sys.modules if 'gizmos' in name])\n"
    )
    assert run(script).stdout == "set()\n[]\n"
