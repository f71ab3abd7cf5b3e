"""The time and memory that `master` takes, beside `search`: `python -m benchmarks.thinking`."""

import resource
import sys
import time

import numpy as np

import tinkertable as tt
from tinkertable.core.registry import GAMES

BUDGETS = (("search:seconds=0.02", 80), ("master:seconds=0.02", 80), ("master:seconds=0.2", 10))
LEVELS = (("expert", 40), ("master", 6))
LONG = "master:seconds=6"


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def positions(name: str, seed: int = 1) -> list[tt.View]:
    game, bot, views = tt.new_game(name, seed=seed), tt.new_bot("greedy", seed), []
    while game.to_move is not None:
        views.append(game.view(game.to_move))
        game.play(bot.choose(views[-1]))
    return views


def main() -> None:
    views = {name: positions(name) for name in GAMES}
    loaded = peak_megabytes()
    for name in GAMES:
        for bot_name, count in (*BUDGETS, *LEVELS, (LONG, 1)):
            bot, times = tt.new_bot(bot_name, 1), []
            tt.new_bot(bot_name.partition(":")[0], seconds=0.001).choose(views[name][0])
            for at in np.linspace(8, len(views[name]) - 1, count).astype(int):
                started = time.perf_counter()
                bot.choose(views[name][at])
                times.append(1000 * (time.perf_counter() - started))
            print(f"{name} {bot_name}: median {np.median(times):.1f} ms, longest {max(times):.1f}")
    print(f"Memory at its peak: {peak_megabytes() - loaded:.0f} MB beyond the loaded engine")


if __name__ == "__main__":
    main()
