"""Whether the puzzles stand up to ten times their search: `python -m benchmarks.puzzles`.

It agrees with a puzzle if its best move is an answer, or is no better than the first answer.
"""

import argparse
import random
from collections import Counter

from scipy.stats import binomtest

from tinkertable.coach.decisions import compare
from tinkertable.coach.puzzles import AS_GOOD, NODES, Puzzle, puzzles_of
from tinkertable.core.registry import GAMES
from training.puzzles import band_of


def is_confirmed(puzzle: Puzzle) -> bool:
    view = puzzle.view
    own, best = compare(view, puzzle.answers[:1], 10 * NODES)
    cost = best.outcome.chances[view.to_move or 0] - own.outcome.chances[view.to_move or 0]
    return str(best.moves[0]) in puzzle.answers or cost < AS_GOOD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--puzzles", type=int, default=400, help="of each game, taken at random")
    asked = parser.parse_args()
    for name in asked.games:
        every = list(puzzles_of(name).values())
        print(f"{name}: {len(every)} puzzles")
        print(" ", Counter(theme for each in every for theme in each.themes).most_common())
        print(" ", sorted(Counter(band_of(each.rating or 0) for each in every).items()))
        sample = random.Random(1).sample(every, min(asked.puzzles, len(every)))
        doubted = [each.id for each in sample if not is_confirmed(each)]
        low, high = binomtest(len(sample) - len(doubted), len(sample)).proportion_ci()
        share = f"{1 - len(doubted) / len(sample):.1%} ({low:.1%} to {high:.1%})"
        print(f"  It agrees with {share} of {len(sample)}, and not with {doubted}", flush=True)


if __name__ == "__main__":
    main()
