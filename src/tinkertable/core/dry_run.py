"""Tries moves on copies of a view's state, for whoever must tell what they would do."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tinkertable.core.history import new_log
from tinkertable.core.view import View
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import new_structs
from tinkertable.spec.hooks import LEGAL
from tinkertable.spec.referee import EVENT, MAX_CHANCE_RUN


def try_moves(view: View, events: Sequence[int]) -> tuple[Any, list[int]]:
    """Give an array of the state after each move, and who is then to move, or NOBODY.

    It raises for the first move that breaks a rule. Chance plays on with made-up luck, so tell
    nobody what it drew.
    """
    variant, before = view._variant, np.asarray(view._states)
    copies: Any = np.frombuffer(bytearray(before.tobytes() * len(events)), before.dtype)
    random_bits, log = new_structs(Stream), new_log(2 + MAX_CHANCE_RUN)
    movers = []
    for at, event in enumerate(events):
        log[1, EVENT] = event  # A log with nothing done would start a new game.
        _, violation, to_move = variant.advance(
            copies[at : at + 1], variant.rules, random_bits, log, 1, 2
        )
        if violation != LEGAL:
            raise variant.error_for(violation, view._states[0], event)
        movers.append(to_move)
    return copies, movers
