"""Whether winning chances come true: `python -m benchmarks.calibration [GAME ...]`.

Fresh two-player games give one position each, at random. The chance of the player to move, as the
coach gives it, is set against how that player did.
"""

import argparse
import random

import numpy as np

import tinkertable as tt
from tinkertable.bots.master import analyse
from tinkertable.coach.decisions import final_prospects
from tinkertable.coach.puzzles import puzzle_spec
from tinkertable.core.registry import GAMES

NODES = 1500
PAIRS = {
    "strong": ("master:nodes=12", "master:nodes=12"),
    "club": ("club", "club"),
    "unequal": ("club", "casual"),
}


def predicted_and_observed(name: str, pair: tuple[str, str], seed: int) -> tuple[float, ...]:
    """Also give 1 if the mover is the first of the pair."""
    rng, options = random.Random(seed), puzzle_spec(name).options
    game, first = tt.new_game(name, 2, seed, **rng.choice(options)), seed % 2
    bots, views = [tt.new_bot(pair[seat != first], seed) for seat in range(2)], []
    while game.to_move is not None:
        views.append((game.to_move, game.view(game.to_move)))
        game.play(bots[game.to_move].choose(views[-1][1]))
    seat, view = rng.choice(views)
    return analyse(view, NODES)[0].chances[seat], final_prospects(game)[seat], seat == first


def report(title: str, rows: np.ndarray) -> None:
    tenths = np.array_split(rows[np.argsort(rows[:, 0])], 10)
    predicted, observed = np.array([tenth.mean(axis=0)[:2] for tenth in tenths]).T
    error = max(1.96 * tenth[:, 1].std() / len(tenth) ** 0.5 for tenth in tenths)
    print(title)
    for label, row in (("predicted", predicted), ("observed", observed)):
        print(f"  {label:<10}" + "".join(f"{share:7.1%}" for share in row))
    print(f"  widest gap {np.abs(predicted - observed).max():.1%}, ± {error:.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--pairs", nargs="+", choices=PAIRS, default=list(PAIRS))
    parser.add_argument("--positions", type=int, default=10_000)
    asked = parser.parse_args()
    for name in asked.games:
        for label in asked.pairs:
            pair, seeds = PAIRS[label], range(asked.positions)
            rows = np.array([predicted_and_observed(name, pair, seed) for seed in seeds])
            if pair[0] == pair[1]:
                report(f"{name}, {label}", rows)
                continue
            for is_first, bot in zip((1, 0), pair, strict=True):
                report(f"{name}, {label}, {bot} to move", rows[rows[:, 2] == is_first])


if __name__ == "__main__":
    main()
