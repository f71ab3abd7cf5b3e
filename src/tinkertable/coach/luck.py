"""Luck, measured as in backgammon: what a draw is worth, less what the average draw would be.

The same yardstick measures the real draw and others from the same bag. So however good or bad it
is, luck comes to nothing over many games, whoever plays them.
"""

import zlib

import numpy as np

from tinkertable.bots.master import analyse
from tinkertable.coach.decisions import Prospects, final_prospects, outcome_prospects
from tinkertable.coach.lines import best_move
from tinkertable.core.game import Game
from tinkertable.core.partial import whole_game
from tinkertable.core.replay import game_after, moves_of
from tinkertable.core.snapshot import log_of, variant_of

_GLANCE = 40  # nodes, for each move of the yardstick
_NODES_TO_A_DRAW, _FEWEST_DRAWS, _MOST_DRAWS = 2000, 2, 24
_MAX_MOVES = 16  # until a secret draw's owner moves again


def luck_after(game: Game, made: int, nodes: int) -> Prospects:
    """Give by seat the luck of the draws that followed the move after `made` others."""
    before, after = game_after(game, made), game_after(game, made + 1)
    if len(log_of(after)) == len(log_of(before)) + 1:
        return (0.0,) * game.players
    seed, seat, move = zlib.crc32(log_of(before).tobytes()), before.to_move, moves_of(after)[-1]
    worths = []
    for draw in range(min(max(nodes // _NODES_TO_A_DRAW, _FEWEST_DRAWS), _MOST_DRAWS)):
        other = whole_game(before, seed + 1 + draw)
        other.play(move)
        worths.append(_worth(whole_game(other, seed), seat))
    return tuple((_worth(whole_game(after, seed), seat) - np.mean(worths, axis=0)).tolist())


def _worth(game: Game, seat: int | None) -> Prospects:
    """Only the seat that drew a secret can tell its worth, so play goes on to its next turn."""
    waited = game.players == 1
    for _ in range(_MAX_MOVES * variant_of(game).has_secrets):
        waited |= game.to_move != seat
        if game.is_over or (waited and game.to_move == seat):
            break
        game.play(best_move(game, _GLANCE))
    if game.is_over:
        return final_prospects(game)
    view = game.view(game.to_move)
    return outcome_prospects(view, analyse(view, _GLANCE)[0])
