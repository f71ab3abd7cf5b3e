"""The time and memory of a lab report, on Linux or macOS: `python -m benchmarks.report`.

It exits with 1 if 100,000 games take a minute, or ten times as many take 500 MB.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from tinkertable.core.registry import GAMES

TIMED_GAMES = 100_000
MAX_SECONDS = 60
MAX_MEGABYTES = 500
THREADS = 2


def run(game: str, players: int, games: int) -> tuple[float, float, float]:
    """Run the command as a user would, and give its seconds, CPU seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tinkertable", "lab", game, f"--players={players}"]
        command += [f"--games={games}", f"--threads={THREADS}", "--seed=1", "--bot=greedy"]
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(command)}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2)
    players = parser.parse_args().players
    missed = False
    for game in GAMES:
        run(game, players, 100)  # to compile untimed
        for games in (TIMED_GAMES, 10 * TIMED_GAMES):
            seconds, cpu, megabytes = run(game, players, games)
            over = megabytes >= MAX_MEGABYTES or (games == TIMED_GAMES and seconds >= MAX_SECONDS)
            missed |= over
            print(
                f"{game}, {players} players, {games:,} games: {seconds:.1f} s "
                f"({cpu:.1f} s of CPU), {megabytes:.0f} MB{' MISSED' * over}",
                flush=True,
            )
    sys.exit(missed)


if __name__ == "__main__":
    main()
