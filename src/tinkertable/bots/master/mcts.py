"""The search for a game without secrets: a tree that grows where a choice is still in doubt.

A *fork* is a position where someone moves, and a *branch* one of its moves. Where chance follows a
move, the branch leads to several forks, more of them the more often it is visited. Verdicts come
up the tree as in expectimax, with a fading share of the first glance, which evens out the
network's errors. A line that reaches the end of the game is exact, and is not visited again.

Only a few of chance's outcomes are ever seen, so each is cleared of its luck: of how much better
the network likes the position after the outcome than before it.
"""

import math
from typing import Annotated, NamedTuple

from tinkertable.bots.master.evaluate import (
    LINE,
    NO_MOVE,
    Desk,
    copy_verdict,
    judge,
    judge_moves,
    let_chance_play,
    step,
    take_best,
    worth,
)
from tinkertable.bots.master.network import VERDICT
from tinkertable.bots.master.root import MOST_RUNNERS, Field, enter_runners
from tinkertable.jit.decorators import generic, inlined, kernel, large_generic
from tinkertable.jit.random import scramble
from tinkertable.jit.structs import Floats, Ints, Records, copy, new_records
from tinkertable.spec.hooks import CHANCE, BaseState

RUNNERS = 16
BRANCHES = 8  # of a fork below the root
MOST_OUTCOMES = 34
DEEPEST = 64
MOST_FORKS = 100_000  # With their branches, 70 MB.
NONE = -1

DOUBT = 0.06  # how far off a first glance may be, in an even game
LEAST_DOUBT = 0.15  # the share of that which is left in a decided one
GLANCE = 0.7  # its share in a verdict, at first

_NODES_A_FORK = 3  # at the very least
_GOLDEN = 0x4F1BBCDCBFA53E0B  # Steps of this spread rolls evenly, so outcomes seldom repeat.
_ROLL = (1 << 63) - 1


class Branch:
    verdict: Annotated[Floats, f"{VERDICT}f4"]
    glance: Annotated[Floats, f"{VERDICT}f4"]
    move: Annotated[int, "i4"]
    visits: Annotated[int, "i4"]
    fork: Annotated[int, "i4"]  # the newest that it leads to
    outcomes: Annotated[int, "i2"]
    closed: Annotated[bool, "?"]
    by_chance: Annotated[bool, "?"]


class Fork:
    verdict: Annotated[Floats, f"{VERDICT}f4"]
    luck: Annotated[Floats, f"{VERDICT}f4"]
    first: Annotated[int, "i4"]  # branch
    visits: Annotated[int, "i4"]
    older: Annotated[int, "i4"]  # another outcome of the same move
    outcome: Annotated[int, "i2"]
    branches: Annotated[int, "i1"]
    team: Annotated[int, "i1"]
    closed: Annotated[bool, "?"]


class Trunk(Field):
    forks: Annotated[int, "i8"]  # in use
    branches: Annotated[int, "i8"]
    path_forks: Annotated[Ints, f"{DEEPEST}i8"]
    path_branches: Annotated[Ints, f"{DEEPEST}i8"]


class Tree(NamedTuple):
    fields: Records[Trunk]
    forks: Records[Fork]
    branches: Records[Branch]


def new_room(budget: int) -> Tree:
    forks = min(budget // _NODES_A_FORK + 2, MOST_FORKS)
    branches = new_records(Branch, forks * BRANCHES + MOST_RUNNERS)
    return Tree(new_records(Trunk), new_records(Fork, forks), branches)


@inlined
def new_fork(tree: Tree, team: int) -> int:
    trunk = tree.fields[0]
    fork = tree.forks[trunk.forks]
    fork.first, fork.branches, fork.visits, fork.team = trunk.branches, 0, 0, team
    fork.older, fork.outcome, fork.closed = NONE, 0, False
    for at in range(VERDICT):
        fork.luck[at] = 0
    trunk.forks += 1
    return trunk.forks - 1


@kernel
def add_branch(tree: Tree, move: int, verdict: Floats, final: int) -> None:
    """Add a move to the newest fork."""
    trunk = tree.fields[0]
    branch = tree.branches[trunk.branches]
    trunk.branches += 1
    tree.forks[trunk.forks - 1].branches += 1
    copy_verdict(branch.verdict, verdict)
    copy_verdict(branch.glance, verdict)
    branch.move, branch.closed = move, final != 0
    branch.visits, branch.fork, branch.outcomes, branch.by_chance = 0, NONE, 0, False


@kernel
def most_promising(tree: Tree, fork: Fork) -> int:
    """Choose the open branch whose worth could be highest."""
    team = int(fork.team)
    chance = min(max(float(fork.verdict[team]), 0.0), 1.0)
    evenness = LEAST_DOUBT + (1 - LEAST_DOUBT) * 4 * chance * (1 - chance)
    doubt = DOUBT * evenness * math.sqrt(math.sqrt(int(fork.visits) + 1))
    chosen, highest = NONE, -math.inf
    for at in range(fork.first, fork.first + fork.branches):
        branch = tree.branches[at]
        hope = worth(branch.verdict, team) + doubt / math.sqrt(int(branch.visits) + 1)
        if not branch.closed and hope > highest:
            chosen, highest = at, hope
    return chosen


@kernel
def next_runner(tree: Tree) -> int:
    """Choose at the root, where the moves that were asked about get a fair share of visits."""
    trunk, root = tree.fields[0], tree.forks[0]
    asked = trunk.keep + int(trunk.also != NO_MOVE)
    for runner in range(trunk.runners * (asked > 1)):
        branch, better = tree.branches[runner], 0
        for other in range(trunk.runners):
            theirs = worth(tree.branches[other].verdict, trunk.team)
            better += int(theirs > worth(branch.verdict, trunk.team))
        wanted = better < trunk.keep or branch.move == trunk.also
        if wanted and not branch.closed and 2 * asked * int(branch.visits) < root.visits:
            return runner
    return most_promising(tree, root)


@kernel
def next_outcome(tree: Tree, branch: Branch) -> int:
    """Choose the least visited open fork that a branch leads to, or NONE for a new one."""
    outcomes, chosen, at = int(branch.outcomes), NONE, int(branch.fork)
    wider = outcomes * outcomes <= branch.visits
    if branch.by_chance and wider and outcomes < MOST_OUTCOMES:
        return NONE
    while at != NONE:
        fork = tree.forks[at]
        if not fork.closed and (chosen == NONE or fork.visits < tree.forks[chosen].visits):
            chosen = at
        at = int(fork.older)
    return chosen


@kernel
def settle_fork(tree: Tree, fork: Fork) -> None:
    team, best, closed = int(fork.team), tree.branches[fork.first], True
    for at in range(fork.first, fork.first + fork.branches):
        branch = tree.branches[at]
        closed &= branch.closed
        if worth(branch.verdict, team) > worth(best.verdict, team):
            best = branch
    copy_verdict(fork.verdict, best.verdict)
    fork.visits += 1
    fork.closed = closed or (best.closed and best.verdict[team] == 1)


@kernel
def settle_branch(tree: Tree, branch: Branch) -> None:
    branch.visits += 1
    closed, at, weight = not branch.by_chance or branch.outcomes == MOST_OUTCOMES, branch.fork, 0.0
    while at != NONE:
        closed &= tree.forks[at].closed
        weight += math.sqrt(int(tree.forks[at].visits))
        at = tree.forks[at].older
    glance = 0.0 if closed else GLANCE / math.sqrt(1 + int(branch.visits))
    lucky = 1 - int(branch.outcomes) / MOST_OUTCOMES
    for each in range(VERDICT):
        total, at = 0.0, branch.fork
        while at != NONE:
            fork = tree.forks[at]
            total += math.sqrt(int(fork.visits)) * (fork.verdict[each] - lucky * fork.luck[each])
            at = fork.older
        branch.verdict[each] = glance * branch.glance[each] + (1 - glance) * total / weight
    branch.closed = closed


@generic
def sprout(desk: Desk, tree: Tree, branch: Branch) -> None:
    """Make a fork of the position that a branch has just led to."""
    line, judged = desk.states[LINE], desk.judged[0]
    number = new_fork(tree, desk.rules[0].team[line.seat])
    fork = tree.forks[number]
    fork.older, fork.outcome = branch.fork, branch.outcomes
    branch.fork = number
    branch.outcomes += 1
    if branch.by_chance:
        judge(desk, line, NO_MOVE, fork.luck)
        for at in range(VERDICT):
            fork.luck[at] -= branch.glance[at]
    count = judge_moves(desk, line, RUNNERS, NO_MOVE)
    for _ in range(min(count, BRANCHES)):
        best = take_best(judged, count)
        add_branch(tree, desk.pads[0].moves[best], judged.verdicts[best], judged.final[best])
    settle_fork(tree, fork)


@generic
def grow(desk: Desk, tree: Tree, view: BaseState) -> None:
    """Walk down to a new fork, and bring its verdict back up."""
    trunk, rules, line = tree.fields[0], desk.rules[0], desk.states[LINE]
    copy(line, view)
    desk.judged[0].nodes += 1
    depth = fork = deals = 0
    while fork != NONE and depth < DEEPEST:
        chosen = next_runner(tree) if depth == 0 else most_promising(tree, tree.forks[fork])
        trunk.path_forks[depth], trunk.path_branches[depth] = fork, chosen
        depth += 1
        branch = tree.branches[chosen]
        step(line, rules, int(branch.move))
        branch.by_chance = line.waiting == CHANCE
        fork = next_outcome(tree, branch)
        if branch.by_chance:
            outcome = int(branch.outcomes if fork == NONE else tree.forks[fork].outcome)
            let_chance_play(line, rules, (scramble(trunk.key, deals) + outcome * _GOLDEN) & _ROLL)
            deals += 1
        if fork == NONE:
            sprout(desk, tree, branch)
    for level in range(depth - 1, -1, -1):
        settle_branch(tree, tree.branches[trunk.path_branches[level]])
        settle_fork(tree, tree.forks[trunk.path_forks[level]])


@kernel
def report(tree: Tree) -> None:
    """Name the answer: the runner that is best even if it is somewhat overrated."""
    trunk, highest = tree.fields[0], -math.inf
    for runner in range(trunk.runners):
        branch = tree.branches[runner]
        copy_verdict(trunk.verdict[runner], branch.verdict)
        doubt = 0.0 if branch.closed else DOUBT / math.sqrt(int(branch.visits) + 1)
        if worth(branch.verdict, trunk.team) - doubt > highest:
            trunk.answer, highest = runner, worth(branch.verdict, trunk.team) - doubt


@large_generic
def grow_tree(desk: Desk, views: Records[BaseState], tree: Tree, nodes: int) -> None:
    """Begin, or go on until so many nodes are spent in all."""
    trunk = tree.fields[0]
    if trunk.runners == 0:
        enter_runners(desk, views[0], trunk, RUNNERS)
        if trunk.settled:
            return
        trunk.forks = trunk.branches = 0
        new_fork(tree, trunk.team)
        for runner in range(trunk.runners):
            add_branch(tree, trunk.move[runner], trunk.glance[runner], trunk.final[runner])
        settle_fork(tree, tree.forks[0])
    while desk.judged[0].nodes < nodes and not trunk.settled:
        trunk.settled = tree.forks[0].closed or trunk.forks == len(tree.forks)
        if not trunk.settled:
            grow(desk, tree, views[0])
    if trunk.blur == 0:
        report(tree)
