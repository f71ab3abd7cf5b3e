"""Whether the coach's promises hold one move later: `python -m benchmarks.promises [GAME ...]`.

Each position is from the second half of a game between two bots of any strength. The coach's
chance for its best move is set against the average of what it finds in many guesses at the secrets
and the draws: at the rival's turn, and again once the rival has made the reply that it found there.

The rival cannot see the mover's rack, so the first gap also holds what that secret is worth.
"""

import argparse
import random
from statistics import fmean

from scipy.stats import binomtest

import tinkertable as tt
from tinkertable.bots.master import analyse
from tinkertable.coach.decisions import final_prospects
from tinkertable.coach.review import REVIEW_NODES
from tinkertable.core.registry import GAMES

PLAYERS = ("greedy", "beginner", "casual", "club", "expert")
OPTIONS = {"ingenious": ("rules", "basic", "published"), "gizmos": ("start", "even", "rising")}
TOO_FAR = 0.15
LATER_NODES = 3000
FIRST_GUESSES, MORE_GUESSES = 6, 34  # More are made only where the first leave a doubt.


def position(name: str, seed: int) -> tt.View:
    rng, (option, *values) = random.Random(seed), OPTIONS[name]
    game, views = tt.new_game(name, 2, seed, **{option: values[seed % 2]}), []
    bots = [tt.new_bot(rng.choice(PLAYERS), seed) for _ in range(2)]
    while game.to_move is not None:
        views.append(game.view(game.to_move))
        game.play(bots[game.to_move].choose(views[-1]))
    return rng.choice(views[len(views) // 2 :])


def chance_at_turn(game: tt.Game, seat: int, mover: int, seed: int) -> float:
    """Play on by the coach until `mover` has to move, then give `seat`'s chance and play that."""
    while (to_move := game.to_move) is not None:
        best = analyse(game.view(to_move), LATER_NODES, seed)[0]
        game.play(best.move)
        if to_move == mover:
            return best.chances[seat]
    return final_prospects(game)[seat]


def gaps(view: tt.View, nodes: int) -> tuple[float, float]:
    seat, best = view.to_move or 0, analyse(view, nodes)[0]
    found: list[tuple[float, ...]] = []
    for guess in range(FIRST_GUESSES + MORE_GUESSES):
        game = view.sample(guess)
        game.play(best.move)
        found.append(tuple(chance_at_turn(game, seat, at, guess) for at in (1 - seat, seat)))
        at_reply, after_reply = (
            best.chances[seat] - fmean(each) for each in zip(*found, strict=True)
        )
        if guess + 1 == FIRST_GUESSES and max(abs(at_reply), abs(after_reply)) < TOO_FAR / 2:
            break
    return at_reply, after_reply


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--positions", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=REVIEW_NODES)
    asked = parser.parse_args()
    for name in asked.games:
        found = [gaps(position(name, seed), asked.nodes) for seed in range(asked.positions)]
        labels = ("at the rival's turn", "after the reply")
        for label, column in zip(labels, zip(*found, strict=True), strict=True):
            far = sum(abs(gap) > TOO_FAR for gap in column)
            low, high = binomtest(far, len(column)).proportion_ci()
            print(
                f"{name}, {label}: {far} of {len(column)} are over {TOO_FAR:.0%} away "
                f"({low:.1%} to {high:.1%}); the mean gap is {fmean(column):+.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
