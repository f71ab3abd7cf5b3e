"""How long the command line takes to start: `python -m benchmarks.startup`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from tinkertable.core.registry import GAMES


def seconds_for(arguments: str, folder: str, runs: int = 1) -> float:
    """Time a whole process. With nothing to read, `play` stops at the person's first prompt."""
    environment = os.environ | {"TINKERTABLE_CACHE_DIR": folder, "TINKERTABLE_DATA_DIR": folder}
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        command = [sys.executable, *arguments.split()]
        subprocess.run(command, env=environment, input=b"", capture_output=True, check=True)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(f"{'Python alone':<44}{seconds_for('-c pass', folder, 9):6.2f} s")
        print(f"{'--help':<44}{seconds_for('-m tinkertable --help', folder, 9):6.2f} s")
        for name in GAMES:
            # The bot moves first, so that the time includes compiling its network.
            play = f"-m tinkertable play {name} beginner person"
            print(f"{name + ', the very first time':<44}{seconds_for(play, folder):6.2f} s")
            print(f"{name + ', once compiled':<44}{seconds_for(play, folder, 5):6.2f} s")


if __name__ == "__main__":
    main()
