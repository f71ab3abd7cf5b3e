"""What reviews make of `greedy` against `beginner`: `python -m benchmarks.luck [GAME ...]`.

The figures are `greedy`'s, in each seat by turns. The graph's *swing* is how far it moves after a
move, on average, beyond that move's cost.
"""

import argparse

import numpy as np

import tinkertable as tt
from tinkertable.core.registry import GAMES

LABELS = ("own moves", "others' moves", "of which revisions", "luck", "swing")


def figures(name: str, seed: int, nodes: int) -> tuple[float, ...]:
    game, seat = tt.new_game(name, 2, seed), seed % 2
    bots = [tt.new_bot("greedy" if at == seat else "beginner", seed) for at in range(2)]
    while game.to_move is not None:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    review = tt.review(game, nodes=nodes)
    swings = [review.curve[at.number][at.seat] - (at.played.chance or 0) for at in review.moves]
    mine = review.accounts[seat]
    return mine.own_moves, mine.other_moves, mine.revisions, mine.luck, np.abs(swings).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--reviews", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=4000)
    asked = parser.parse_args()
    for name in asked.games:
        rows = np.array([figures(name, seed, asked.nodes) for seed in range(asked.reviews)])
        for label, column in zip(LABELS, rows.T, strict=True):
            mean, spread = column.mean(), column.std(ddof=1)
            margin = 1.96 * spread / len(column) ** 0.5
            print(
                f"{name}, {label}: {mean:+.1%} ± {margin:.1%}; a game's deviation is {spread:.0%}"
            )


if __name__ == "__main__":
    main()
