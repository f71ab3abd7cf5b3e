"""Time and memory as a batch grows: `python -m benchmarks.scale` (not on Windows)."""

import multiprocessing
import resource
import sys
import time

import tinkertable as tt
from tinkertable.core.registry import GAMES


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def measure(name: str) -> None:
    tt.simulate(name, games=1)
    loaded, times = peak_megabytes(), []
    for games in (100_000, 1_000_000):
        started = time.perf_counter()
        tt.simulate(name, games=games, seed=1)
        times.append(time.perf_counter() - started)
    print(
        f"{name:<10} 100,000 games {times[0]:.2f} s; a million {times[1]:.2f} s "
        f"({times[1] / times[0]:.1f} times), "
        f"and {peak_megabytes() - loaded:.0f} MB beyond the {loaded:.0f} MB of the loaded engine"
    )


def main() -> None:
    for name in GAMES:
        # Compiling takes memory that would hide the batch's, so it gets a process of its own.
        for work in (compile_for, measure):
            process = multiprocessing.get_context("spawn").Process(target=work, args=(name,))
            process.start()
            process.join()


def compile_for(name: str) -> None:
    tt.simulate(name, games=1)


if __name__ == "__main__":
    main()
