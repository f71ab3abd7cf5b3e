"""Tries moves on copies of a view's state, for whoever must tell what they would do."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tinkertable.core.game import View
from tinkertable.core.moves import Move
from tinkertable.core.snapshot import results_of, states_of, variant_of
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import new_structs
from tinkertable.spec.display import Reason
from tinkertable.spec.hooks import LEGAL
from tinkertable.spec.referee import EVENT, LOG_FULL, new_log


def try_moves(view: View, events: Sequence[int]) -> tuple[Any, list[int]]:
    """Give an array of the state after each move, and who is then to move, or NOBODY.

    It raises for the first move that breaks a rule. Chance plays on with made-up luck, so tell
    nobody what it drew.
    """
    variant, before = variant_of(view), np.asarray(states_of(view))
    copies: Any = np.frombuffer(bytearray(before.tobytes() * len(events)), before.dtype)
    chance, log, movers = new_structs(Stream), new_log(32), []
    for at, event in enumerate(events):
        log[0, EVENT] = event
        after = copies[at : at + 1]
        _, violation, to_move = variant.advance(after, variant.rules, chance, log, 0, 1)
        while violation == LOG_FULL:
            _, violation, to_move = variant.advance(after, variant.rules, chance, log, 0, 0)
        if violation != LEGAL:
            raise variant.error_for(violation, before[0], event)
        movers.append(to_move)
    return copies, movers


def view_after(view: View, moves: Sequence[Move]) -> View:
    """Give the same seat's view after some moves, which must leave nothing to chance."""
    if not moves:
        return view
    game = view.sample(seed=0)
    for move in moves:
        game.play(move)
    return game.view(view.seat)


def ending_reason(view: View, afters: Any, seat: int) -> Reason:
    """Say that a move is the game's last, given what `try_moves` made of it."""
    variant = variant_of(view)
    ranks = results_of(variant, afters)[1][: variant.teams]
    if variant.teams > 1 and ranks[variant.rules[0].team[seat]] == 1 == ranks.count(1):
        return Reason("wins", {}, "wins the game")
    return Reason("ends", {}, "ends the game")
