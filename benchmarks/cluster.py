"""Ray against local play on the same cores, and what would limit a large cluster.

`python -m benchmarks.cluster` times the arena, and with `--lab` the lab. It exits with 1 if Ray
costs 15% more, or gives other results. The cluster is two nodes on loopback.
"""

import argparse
import json
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import tinkertable as tt
from scripts.cluster import two_nodes
from scripts.namespace import isolated
from tinkertable.base.cores import all_cores
from tinkertable.core.registry import find_variant
from tinkertable.lab.study import DEFAULT_SEARCH_BOT
from tinkertable.runs.cluster import Cluster
from tinkertable.runs.pools import play_timed
from tinkertable.runs.tally import TallyJob

GAME = "ingenious"
MAX_COST = 0.15
QUICK_BOTS = ["greedy", "greedy"]
QUICK_GAMES = 6000
BATCHES = 400


def run(arguments: Sequence[str]) -> tuple[float, object]:
    """Run the command as a user would, and give its seconds, from start to exit, and results."""
    with tempfile.TemporaryDirectory() as folder:
        out = "--out" if arguments[0] == "lab" else "--results"
        command = [sys.executable, "-m", "tinkertable", *arguments, "--seed=1", "--json"]
        started = time.perf_counter()
        printed = subprocess.check_output([*command, out, str(Path(folder) / "run")])
        return time.perf_counter() - started, json.loads(printed)


def sized(arguments: Sequence[str], seconds: float) -> list[str]:
    """Add enough games to last so long here, going by a short run and a longer one."""
    run([*arguments, "--games=20"])  # to compile untimed
    few, many = 20, 150 * all_cores()
    short, long = (run([*arguments, f"--games={games}"])[0] for games in (few, many))
    return [*arguments, f"--games={max(int(seconds * (many - few) / (long - short)), few)}"]


def arena_limits(address: str) -> None:
    """The one process that counts and writes every game is the limit, the more so if quick."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "run"
        tt.run_arena(GAME, QUICK_BOTS, games=20, cluster=address)
        started = time.process_time()
        tt.run_arena(GAME, QUICK_BOTS, games=QUICK_GAMES, cluster=address, results=path)
        driving, size = (time.process_time() - started) / QUICK_GAMES, path.stat().st_size
    print(
        f"Arena: the driver spends {driving * 1e6:.0f} µs and writes {size / QUICK_GAMES:,.0f} "
        f"bytes for a game, so it keeps up with {1 / driving:,.0f} games a second."
    )
    for bots, games in ((QUICK_BOTS, 1000), ([DEFAULT_SEARCH_BOT] * 2, 100)):
        started = time.process_time()
        tt.run_arena(GAME, bots, games=games, workers=1)
        playing = (time.process_time() - started) / games
        print(
            f"  A game of {bots[0]} takes {playing * 1e3:.1f} ms: {playing / driving:,.0f} cores."
        )


def batch_limits(cluster: Cluster) -> None:
    """Each batch costs the driver the same, however many games it holds."""
    job = TallyJob(find_variant(GAME, 2, {}), QUICK_BOTS, 1)
    total = job.play(range(1))
    list(cluster.play(job, [range(20)]))
    started = time.process_time()
    for _, tally in cluster.play(job, [range(game, game + 1) for game in range(BATCHES)]):
        total += tally
    driving = (time.process_time() - started) / BATCHES
    size = len(pickle.dumps(play_timed(job, range(1))))
    print(
        f"Lab: the driver spends {driving * 1e3:.2f} ms and is sent {size / 1e3:.0f} kB for a "
        f"batch, so it keeps up with {1 / driving:,.0f} batches a second."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of each timed run")
    parser.add_argument("--lab", action="store_true")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if not given.isolated:
        again = [sys.executable, "-m", "benchmarks.cluster", "--isolated", *sys.argv[1:]]
        sys.exit(subprocess.call(isolated(again)))
    job = (
        ["lab", GAME, f"--bot={DEFAULT_SEARCH_BOT}"]
        if given.lab
        else ["arena", GAME, DEFAULT_SEARCH_BOT, DEFAULT_SEARCH_BOT]
    )
    arguments, cores = sized(job, given.seconds), all_cores()
    local, expected = run(arguments)  # before Ray starts, so that its upkeep counts against it
    with two_nodes((cores - cores // 2, cores // 2)) as address:
        on_ray, found = run([*arguments, f"--cluster={address}"])
        cost = on_ray / local - 1
        print(
            f"{' '.join(arguments)} on {cores} cores: {local:.1f} s locally, {on_ray:.1f} s on Ray "
            f"({cost:+.1%}), {'the same' if found == expected else 'OTHER'} results."
        )
        with Cluster(address) as cluster:
            batch_limits(cluster)
            arena_limits(address)
    sys.exit(cost >= MAX_COST or found != expected)


if __name__ == "__main__":
    main()
