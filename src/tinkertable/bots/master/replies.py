"""What a search has learnt of the replies to each candidate, beyond the network's first glance.

The same reply comes up in many samples. So each sample *studies* one, by a line from the replier's
own view, and all later samples correct that reply's value by what its studies have found.
"""

import math
from typing import Annotated

from tinkertable.bots.master.evaluate import Evaluations
from tinkertable.bots.master.root import MAX_ROOT_MOVES
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.random import splitmix
from tinkertable.jit.structs import Floats, Ints
from tinkertable.spec.hooks import MoveBuffer

MAX_REPLIES = 32
GLANCE_WEIGHT = 3.0  # studies that the first glance counts for
CURIOSITY = 0.15  # how far off a glance may be

_SLOTS = 4096  # A reply that finds its slot taken starts afresh in it.


class Replies:
    # Those in this sample.
    replies: Annotated[int, "i8"]
    reply: Annotated[Ints, f"{MAX_REPLIES}i8"]
    glance: Annotated[Floats, f"{MAX_REPLIES}f8"]  # its utility to the replier
    slot: Annotated[Ints, f"{MAX_REPLIES}i8"]
    # By slot, and then by candidate for all its replies together.
    owner: Annotated[Ints, f"{_SLOTS}i8"]
    studies: Annotated[Floats, f"{_SLOTS + MAX_ROOT_MOVES}f4"]
    surprise: Annotated[Floats, f"{_SLOTS + MAX_ROOT_MOVES}f4"]  # the sum of results less glances


@kernel
def forget_replies(known: Replies) -> None:
    for at in range(_SLOTS + MAX_ROOT_MOVES):
        known.studies[at] = known.surprise[at] = 0


@kernel
def note_replies(
    known: Replies, candidate: int, found: Evaluations, buffer: MoveBuffer, count: int
) -> None:
    known.replies = min(count, MAX_REPLIES)
    for at in range(known.replies):
        owner = int(buffer.moves[at]) * MAX_ROOT_MOVES + candidate
        slot = splitmix(owner, 0) % _SLOTS
        if known.owner[slot] != owner:
            known.owner[slot], known.studies[slot], known.surprise[slot] = owner, 0, 0
        known.reply[at], known.glance[at], known.slot[at] = (
            buffer.moves[at],
            found.utilities[at],
            slot,
        )


@inlined
def correction(known: Replies, candidate: int, at: int) -> float:
    """A reply that has had few studies is taken to be as surprising as the candidate's others."""
    usual = known.surprise[_SLOTS + candidate] / (known.studies[_SLOTS + candidate] + 1)
    studies, surprise = known.studies[known.slot[at]], known.surprise[known.slot[at]]
    return (surprise + GLANCE_WEIGHT * usual) / (studies + GLANCE_WEIGHT)


@kernel
def best_reply(known: Replies, candidate: int, curiosity: float) -> int:
    best, highest = 0, -math.inf
    for at in range(known.replies):
        worth = known.glance[at] + correction(known, candidate, at)
        worth += curiosity / math.sqrt(known.studies[known.slot[at]] + 1)
        if worth > highest:
            best, highest = at, worth
    return best


@inlined
def note_study(known: Replies, candidate: int, at: int, utility: float) -> None:
    for slot in (known.slot[at], _SLOTS + candidate):
        known.studies[slot] += 1
        known.surprise[slot] += utility - known.glance[at]
