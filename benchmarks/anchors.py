"""Measures the levels' ratings, to which players' are anchored: `python -m benchmarks.anchors`.

Each level plays the next at its full budget, and the differences are summed outwards from `club`.
It prints the `level_ratings` that each game declares. A run that was stopped resumes.
"""

import argparse
import itertools
import math

import tinkertable as tt
from tinkertable.base.files import cache_root
from tinkertable.bots.builtin import LEVELS
from tinkertable.core.registry import GAMES

CENTRE, CENTRE_RATING = "club", 1500


def difference(game: str, lower: str, higher: str, games: int, workers: int) -> tuple[float, float]:
    """Give how many points one level is above another, and half of the 95% interval."""
    results = cache_root() / f"anchors-{tt.__version__}-{game}-{higher}-{games}.jsonl"
    arena = tt.run_arena(game, [higher, lower], games=games, workers=workers, results=results)
    first, second = arena.bots
    print(f"{game}: {higher} scores {first.score:.1%} against {lower} in {games} games", flush=True)
    # The two ratings lie either side of 0, so their difference is twice as uncertain as one.
    return first.rating - second.rating, first.rating_high - first.rating_low


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--master-games", type=int, default=40, help="of half a minute each")
    parser.add_argument("--game", choices=list(GAMES))
    parser.add_argument("--workers", type=int, default=1)
    asked = parser.parse_args()
    cache_root().mkdir(parents=True, exist_ok=True)
    centre = LEVELS.index(CENTRE)
    for game in [asked.game] if asked.game else GAMES:
        counts = [asked.games] * (len(LEVELS) - 2) + [asked.master_games]
        steps = [
            difference(game, *pair, games, asked.workers)
            for pair, games in zip(itertools.pairwise(LEVELS), counts, strict=True)
        ]
        for at, level in enumerate(LEVELS):
            between = steps[min(at, centre) : max(at, centre)]
            rating = CENTRE_RATING + math.copysign(sum(gap for gap, _ in between), at - centre)
            margin = math.hypot(*(margin for _, margin in between))
            print(f"{game}: {level} is {rating:.0f} ± {margin:.0f}", flush=True)


if __name__ == "__main__":
    main()
