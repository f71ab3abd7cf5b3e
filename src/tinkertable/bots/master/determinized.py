"""The search for a game with secrets: expectimax over determinizations, pruned hard.

Each iteration samples what is hidden, and tries every candidate in that same sample with the same
luck. Everyone replies with what the network likes best from their own seat, and the line ends in
the value of a later move of the mover's own. In a thorough search the first reply is itself
searched, as `replies.py` tells. The worst candidates drop out as the budget runs down, as in
sequential halving. Near the end each sample is solved instead.
"""

import math
from typing import Annotated, NamedTuple

from tinkertable.bots.master.endgame import Endgame, solve
from tinkertable.bots.master.evaluate import (
    LINE,
    NO_MOVE,
    SAMPLE,
    SPARE,
    STUDY,
    Workspace,
    copy_value,
    evaluate_moves,
    evaluate_terminal,
    let_chance_play,
    step,
    take_best,
    utility,
)
from tinkertable.bots.master.network import VALUE_SIZE
from tinkertable.bots.master.replies import (
    CURIOSITY,
    MAX_REPLIES,
    Replies,
    best_reply,
    correction,
    forget_replies,
    note_replies,
    note_study,
)
from tinkertable.bots.master.root import MAX_ROOT_MOVES, Root, expand_root
from tinkertable.jit.decorators import generic, kernel, large_generic
from tinkertable.jit.random import reseed, splitmix
from tinkertable.jit.structs import FloatGrid, Floats, Ints, Structs, copy, new_structs
from tinkertable.spec.features import is_endgame
from tinkertable.spec.hooks import MAX_PLAYERS, OVER, BaseState, observe, sample

PRIOR_WEIGHT, LOW_PRIOR_WEIGHT = 12.0, 0.5  # iterations that a candidate's first value counts for
TWO_TURNS, THREE_TURNS = 12_000, 400_000  # budgets that repay longer, and so noisier, lines
EARLIER = 0.35  # the share of a longer line's result that is the value a turn before
THOROUGH = 4000  # the budget from which a policy's search studies replies and plays endgames out

_MAX_LINE_LENGTH = 200  # moves
_TRIAL_ITERATIONS = 3  # An endgame that is too large in one of these is played out in all.


class SampledRoot(Root, Endgame, Replies):
    width: Annotated[int, "i8"]  # of the lists of candidates in a line
    margin: Annotated[float, "f8"]  # as for `evaluate_moves`
    turns: Annotated[int, "i8"]  # of the mover's, after this one, that a line reaches
    thorough: Annotated[bool, "?"]
    found: Annotated[Floats, f"{VALUE_SIZE}f4"]  # by the last line
    solving: Annotated[bool, "?"]
    iterations: Annotated[int, "i8"]  # that are finished
    candidate: Annotated[int, "i8"]  # whose line is next
    running: Annotated[int, "i8"]
    out: Annotated[Ints, f"{MAX_ROOT_MOVES}i8"]
    result: Annotated[FloatGrid, f"({MAX_ROOT_MOVES},{VALUE_SIZE})f4"]  # in this iteration
    total: Annotated[FloatGrid, f"({MAX_ROOT_MOVES},{VALUE_SIZE})f8"]
    behind: Annotated[
        FloatGrid, f"({MAX_ROOT_MOVES},{VALUE_SIZE})f8"
    ]  # the leader, on dropping out


class Scratch(NamedTuple):
    roots: Structs[SampledRoot]


def new_scratch(budget: int) -> Scratch:
    return Scratch(new_structs(SampledRoot))


@kernel
def plan_lines(root: SampledRoot, has_policy: bool) -> None:
    """A policy's lists hold as much in half the length."""
    root.thorough = has_policy and root.budget >= THOROUGH
    if has_policy:
        forget_replies(root)
    root.width = min(max(int(root.budget**0.25) // (1 + int(has_policy)), 3), MAX_REPLIES)
    root.margin = max(math.log(root.budget / 500), 2.0)
    root.turns = 1 + int(root.budget >= TWO_TURNS) + int(root.budget >= THREE_TURNS)


@kernel
def reset_totals(root: SampledRoot) -> None:
    root.iterations = root.candidate = 0
    root.running = root.candidates
    for candidate in range(root.candidates):
        root.out[candidate] = root.rivals_views[candidate] = 0
        root.rivals_view[candidate] = 0.0
        for at in range(VALUE_SIZE):
            root.total[candidate, at] = 0.0


@kernel
def finish_iteration(root: SampledRoot, spent: int) -> None:
    """Add up a finished iteration, name the leader, and drop whoever the budget has no room for."""
    root.iterations += 1
    weight, leader = (LOW_PRIOR_WEIGHT if root.solving or root.partial else PRIOR_WEIGHT), -1
    for candidate in range(root.candidates):
        if not root.out[candidate]:
            for at in range(VALUE_SIZE):
                root.total[candidate, at] += root.result[candidate, at]
                total = root.total[candidate, at] + weight * root.prior[candidate, at]
                root.value[candidate, at] = total / (root.iterations + weight)
            if leader < 0 or candidate_utility(root, candidate) > candidate_utility(root, leader):
                leader = candidate
    root.answer = leader
    fewest = max(root.keep, 2)
    scratch = root.candidates * (fewest / root.candidates) ** min(1.25 * spent / root.budget, 1.0)
    while root.running > max(math.ceil(scratch - 1e-9), fewest + int(root.also != NO_MOVE)):
        drop_last(root)
    for candidate in range(root.candidates):
        for at in range(VALUE_SIZE * root.out[candidate]):
            root.value[candidate, at] = root.value[leader, at] + root.behind[candidate, at]


@kernel
def candidate_utility(root: SampledRoot, candidate: int) -> float:
    return utility(root.value[candidate], root.team)


@kernel
def drop_last(root: SampledRoot) -> None:
    last = -1
    for candidate in range(root.candidates):
        may_go = (
            not root.out[candidate]
            and root.move[candidate] != root.also
            and candidate != root.answer
        )
        if may_go and (
            last < 0 or candidate_utility(root, candidate) <= candidate_utility(root, last)
        ):
            last = candidate
    root.out[last] = 1
    root.running -= 1
    for at in range(VALUE_SIZE):
        root.behind[last, at] = root.value[last, at] - root.value[root.answer, at]


@kernel
def blend(old: Floats, new: Floats, kept: float) -> None:
    for at in range(VALUE_SIZE):
        old[at] = kept * old[at] + (1 - kept) * new[at]


@large_generic
def follow(
    work: Workspace, root: SampledRoot, line: BaseState, seat: int, move: int, bits: int, turns: int
) -> bool:
    """Play a move, and go on for so many more turns of a seat's. Put their value in `root.found`.

    With no turns it stops when another seat is to move. Say whether the game is over.
    """
    rules, evaluations, done, moves = work.rules[0], work.evaluations[0], 0, 0
    for _ in range(_MAX_LINE_LENGTH):
        mover = line.seat
        step(line, rules, move)
        # Each turn has luck of its own, so that a longer one does not shift that of the rest.
        let_chance_play(line, rules, splitmix(splitmix(bits, done * MAX_PLAYERS + mover), moves))
        moves = moves + 1 if line.seat == mover else 0
        if line.waiting == OVER:
            evaluate_terminal(work, line, root.found)
            return True
        if turns == 0 and line.seat != seat:
            break
        new_turn = line.seat == seat and (mover != seat or rules.players == 1)
        best = take_best(evaluations, evaluate_moves(work, line, root.width, root.margin))
        move = int(work.buffers[0].moves[best])
        if new_turn:
            blend(root.found, evaluations.values[best], EARLIER if done > 0 else 0.0)
            done += 1
        if done >= turns > 0 and not (root.thorough and is_endgame(line, rules)):
            break
    return False


@generic
def reach_reply(work: Workspace, root: SampledRoot, seat: int, move: int, bits: int) -> int:
    """Play the mover's turn in the line, and give the next seat's move, or NO_MOVE at the end."""
    rules, guess, guesses = work.rules[0], work.states[STUDY], work.streams[0]
    line = work.states[LINE]
    if follow(work, root, line, seat, move, bits, 0):
        return NO_MOVE
    width, found = min(root.width << int(root.thorough), MAX_REPLIES), work.evaluations[0]
    count = evaluate_moves(work, line, width, root.margin + root.thorough)
    note_replies(root, root.candidate, found, work.buffers[0], count)
    chosen = best_reply(root, root.candidate, 0.0)
    dent = correction(root, root.candidate, chosen) / (rules.teams - 1)
    root.rivals_view[root.candidate] += found.values[chosen, root.team] - dent
    root.rivals_views[root.candidate] += 1
    if root.thorough and count > 1:  # It serves later samples.
        at = best_reply(root, root.candidate, CURIOSITY)
        observe(line, rules, line.seat, work.states[SPARE])
        reseed(guesses, splitmix(bits, -2))
        sample(work.states[SPARE], rules, guesses, guess)
        follow(work, root, guess, line.seat, root.reply[at], splitmix(bits, -3), 1)
        note_study(root, root.candidate, at, utility(root.found, rules.team[line.seat]))
    return root.reply[chosen]


@generic
def run_line(
    work: Workspace, root: SampledRoot, seat: int, random_bits: int, solving: bool
) -> bool:
    """Find one candidate's result in this sample. An endgame may prove too large to solve."""
    rules, line, move = work.rules[0], work.states[LINE], root.move[root.candidate]
    copy(line, work.states[SAMPLE])
    work.evaluations[0].nodes += 1
    if solving:
        step(line, rules, move)
        let_chance_play(line, rules, splitmix(splitmix(random_bits, seat), 0))
        solved = solve(work, root, line, random_bits, root.budget // (8 * root.candidates))
        copy_value(root.result[root.candidate], root.best[0])
        return solved
    if work.networks[0].has_policy and rules.players > 1:
        move = reach_reply(work, root, seat, move, random_bits)
    if move != NO_MOVE:
        follow(work, root, line, seat, move, random_bits, root.turns)
    copy_value(root.result[root.candidate], root.found)
    return True


@large_generic
def run_determinized(
    work: Workspace, views: Structs[BaseState], track: Scratch, nodes: int
) -> None:
    """Begin, or go on until so many nodes are spent in all."""
    view, rules, root, evaluations = (views[0], work.rules[0], track.roots[0], work.evaluations[0])
    if root.candidates == 0:
        root.solving = is_endgame(view, rules)
        plan_lines(root, work.networks[0].has_policy)
        expand_root(work, view, root, max(int(root.budget**0.28), 2))
        reset_totals(root)
    while evaluations.nodes < nodes and not root.settled:
        random_bits = splitmix(root.key, root.iterations)
        if root.candidate == 0:
            guesses = work.streams[0]
            reseed(guesses, splitmix(random_bits, -1))
            sample(view, rules, guesses, work.states[SAMPLE])
        done, solving = root.out[root.candidate] != 0, root.solving
        while not done:
            done, solving = run_line(work, root, view.seat, random_bits, solving), False
            if not done and root.iterations < _TRIAL_ITERATIONS:
                root.solving, done = False, True
                reset_totals(root)
                root.candidate = -1
        root.candidate += 1
        if root.candidate == root.candidates:
            root.candidate = 0
            finish_iteration(root, evaluations.nodes)
