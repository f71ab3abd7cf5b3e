"""Whether winning chances come true: `python -m benchmarks.calibration [GAME ...]`.

Each of 10,000 fresh two-player games between `club` bots gives one position, at random. The chance
of the player to move, as the coach gives it, is set against how that player did.
"""

import random
import sys

import numpy as np

import tinkertable as tt
from tinkertable.bots.master import analyse
from tinkertable.core.registry import GAMES

POSITIONS = 10_000
NODES = 1500
OPTIONS = {
    "ingenious": [{"rules": "basic"}, {"rules": "published"}],
    "gizmos": [{"start": "even"}, {"start": "rising"}],
}


def predicted_and_observed(name: str, seed: int) -> tuple[float, float]:
    game, bot = tt.new_game(name, 2, seed, **OPTIONS[name][seed % 2]), tt.new_bot("club", seed)
    views = []
    while game.to_move is not None:
        views.append((game.to_move, game.view(game.to_move)))
        game.play(bot.choose(views[-1][1]))
    seat, view = random.Random(seed).choice(views)
    return analyse(view, NODES)[0].chances[seat], (1 + game.ranks[1 - seat] - game.ranks[seat]) / 2


def main(names: list[str]) -> None:
    for name in names:
        pairs = np.array(
            sorted(
                (predicted_and_observed(name, seed) for seed in range(POSITIONS)),
                key=lambda pair: pair[0],
            )
        )
        tenths = np.array([tenth.mean(axis=0) for tenth in np.array_split(pairs, 10)])
        print(name)
        for label, row in zip(("predicted", "observed"), tenths.T, strict=True):
            print(f"  {label:<10}" + "".join(f"{share:7.1%}" for share in row))
        print(f"  widest gap {np.abs(tenths[:, 0] - tenths[:, 1]).max():.1%}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(GAMES))
