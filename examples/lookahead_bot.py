"""A bot for Gizmos that tries its moves in sampled games, and lets `greedy` play them out.

tinkertable arena gizmos examples/lookahead_bot.py:Bot greedy --until-settled
"""

import random

import tinkertable as tt
from tinkertable.games.gizmos import Position


class Bot:
    def __init__(self, samples: int = 3, last: int = 4) -> None:
        self.samples = samples  # for each move, in each heat
        self.last = last  # It looks ahead once somebody is within so many gizmos of the end.
        self.greedy = tt.new_bot("greedy")

    def choose(self, view: tt.View) -> tt.Move:
        usual = self.greedy.choose(view)
        built = max(len(player.machine) for player in Position.of(view).players)
        if built < view.options["target"] - self.last:
            return usual
        # Greedy's own move starts ahead. After each heat, the worse half of the moves drop out.
        totals = {move: 2.0 * self.samples * (move == usual) for move in view.legal_moves()}
        while len(totals) > 1:
            for _ in range(self.samples):
                game = view.sample(seed=random.getrandbits(32))  # Each move meets the same luck.
                for move in totals:
                    totals[move] += self.lead_after(move, game.copy())
            best = sorted(totals, key=totals.__getitem__, reverse=True)[: len(totals) // 2]
            totals = {move: totals[move] for move in best}
        return next(iter(totals))

    def lead_after(self, move: tt.Move, game: tt.Game) -> int:
        seat = game.to_move
        game.play(move)
        while not game.is_over:
            game.play(self.greedy.choose(game.view(game.to_move)))
        rivals = [score for at, score in enumerate(game.scores) if at != seat]
        return game.scores[seat] - max(rivals)
