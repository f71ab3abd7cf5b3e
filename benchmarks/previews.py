"""A turn of a Python bot that weighs every move: `python -m benchmarks.previews`.

Both bots play the Ingenious move that gains most, in the same positions from games of `greedy`.
"""

import itertools
import time

import numpy as np

import tinkertable as tt
from benchmarks.thinking import positions
from tinkertable.games.ingenious import Preview, Previews

POSITIONS = 400


def one_by_one(view: tt.View) -> tt.Move:
    return max(view.legal_moves(), key=lambda move: sum(Preview.of(view, move).gains.values()))


def all_at_once(view: tt.View) -> tt.Move:
    every = Previews.of(view)
    return every.moves[int(every.gains.sum(axis=1).argmax())]


def main() -> None:
    every = (view for seed in itertools.count() for view in positions("ingenious", seed))
    views = list(itertools.islice(every, POSITIONS))
    for choose in (one_by_one, all_at_once):
        choose(views[0])
        times = []
        for view in views:
            started = time.perf_counter()
            choose(view)
            times.append(1000 * (time.perf_counter() - started))
        margin = 1.96 * np.std(times) / POSITIONS**0.5
        print(
            f"{choose.__name__}: {np.mean(times):.3f} ± {margin:.3f} ms, longest {max(times):.3f}"
        )


if __name__ == "__main__":
    main()
