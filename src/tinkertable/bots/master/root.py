"""The moves that a search chooses among, and what it has found of each so far."""

import math
from typing import Annotated, Any

from tinkertable.bots.master.evaluate import (
    ANY_ODDS,
    NO_MOVE,
    Evaluations,
    Workspace,
    add_move,
    copy_value,
    evaluate_listed,
    index_of,
    list_promising,
    take_best,
)
from tinkertable.bots.master.network import LEAD, VALUE_SIZE
from tinkertable.jit.decorators import generic, inlined, kernel
from tinkertable.jit.random import splitmix
from tinkertable.jit.structs import FloatGrid, Floats, Ints, Structs
from tinkertable.spec.features import MAX_CANDIDATES
from tinkertable.spec.hooks import BaseState, MoveBuffer

MAX_ROOT_MOVES = 32
NOISY_SHARE = 3  # A player who misjudges still picks from the best third of the moves.


class Root:
    # What the search is asked.
    key: Annotated[int, "i8"]
    budget: Annotated[int, "i8"]  # nodes; where time is the limit, the latest guess
    keep: Annotated[int, "i8"]  # how many of the best moves must be searched to the end
    also: Annotated[int, "i8"]  # and one more that must, or NO_MOVE
    noise: Annotated[float, "f8"]  # by which each lead is misjudged, in typical leads
    partial: Annotated[bool, "?"]  # The mover has unknown pieces, so a prior is a poor guide.
    # What it has found.
    team: Annotated[int, "i8"]  # the mover's
    candidates: Annotated[int, "i8"]  # 0 until the search has begun
    settled: Annotated[bool, "?"]  # more nodes would change nothing
    answer: Annotated[int, "i8"]  # the candidate to play
    move: Annotated[Ints, f"{MAX_ROOT_MOVES}i8"]
    final: Annotated[Ints, f"{MAX_ROOT_MOVES}i8"]  # whether it ends the game
    prior: Annotated[FloatGrid, f"({MAX_ROOT_MOVES},{VALUE_SIZE})f4"]  # before any search
    value: Annotated[FloatGrid, f"({MAX_ROOT_MOVES},{VALUE_SIZE})f4"]
    # In a determinized search, the sum of the mover's chances as the replier saw them, and a count.
    rivals_view: Annotated[Floats, f"{MAX_ROOT_MOVES}f8"]
    rivals_views: Annotated[Ints, f"{MAX_ROOT_MOVES}i8"]


@inlined
def reset_root(root: Root, key: int, budget: int, noise: float) -> None:
    """Make a root ready for a new search."""
    root.key, root.budget, root.noise = key, budget, noise
    root.keep, root.also, root.candidates = 0, NO_MOVE, 0


@generic
def expand_root(work: Workspace, view: BaseState, root: Root, most: int) -> None:
    """Evaluate the position's moves, and make the best of them the root's candidates."""
    evaluations, buffer = work.evaluations[0], work.buffers[0]
    evaluations.nodes, root.team, root.answer = 0, work.rules[0].team[view.seat], 0
    share = root.budget // (96 if work.networks[0].has_policy else 32)
    width = min(root.budget, max(share, 48), MAX_CANDIDATES)
    count = add_move(buffer, list_promising(work, view, width, ANY_ODDS), root.also)
    evaluate_listed(work, view, count)
    if root.noise > 0:
        most = max(count // NOISY_SHARE, 2)
    choose_candidates(
        root, evaluations, buffer, count, min(count, max(most, root.keep), MAX_ROOT_MOVES - 1)
    )
    root.settled = root.candidates == 1 and root.keep == 0
    if root.noise > 0:
        add_noise(root, root.noise)


@generic
def run_glance(work: Workspace, views: Structs[BaseState], scratch: Any, nodes: int) -> None:
    """Do all that a search with noise does: choose among the first values."""
    expand_root(work, views[0], scratch.roots[0], 2)


@kernel
def choose_candidates(
    root: Root, evaluations: Evaluations, buffer: MoveBuffer, count: int, wanted: int
) -> None:
    root.candidates = 0
    for _ in range(wanted):
        add_candidate(root, evaluations, buffer, take_best(evaluations, count))
    if root.also != NO_MOVE:
        at = index_of(buffer, count, root.also)
        if evaluations.utilities[at] > -math.inf:
            add_candidate(root, evaluations, buffer, at)


@kernel
def add_candidate(root: Root, evaluations: Evaluations, buffer: MoveBuffer, at: int) -> None:
    candidate = root.candidates
    root.candidates += 1
    root.move[candidate], root.final[candidate] = buffer.moves[at], evaluations.final[at]
    copy_value(root.prior[candidate], evaluations.values[at])
    copy_value(root.value[candidate], evaluations.values[at])


@kernel
def add_noise(root: Root, noise: float) -> None:
    """Answer as someone would who sees the good moves, but not which of them is best."""
    best = -math.inf
    for candidate in range(root.candidates):
        chance = (splitmix(root.key, -1 - candidate) + 1.0) / (2.0**63 + 2.0**12)
        lead = root.prior[candidate, LEAD + root.team] - noise * math.log(-math.log(chance))
        if lead > best:
            best, root.answer = lead, candidate
    root.settled = True
