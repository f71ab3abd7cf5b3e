"""The search for a game without secrets: Monte Carlo tree search, with values for rollouts.

A node is a position where someone moves, and an edge one of its moves. Where chance follows a
move, the edge leads to several nodes, more of them the more often it is visited. Values come
up the tree as in expectimax, with a fading share of the prior, which evens out the network's
errors. A line that reaches the end of the game is exact, and is not visited again.

Only a few of chance's outcomes are ever seen, so each is cleared of its luck: of how much better
the network likes the position after the outcome than before it.
"""

import math
from typing import Annotated, NamedTuple

from tinkertable.bots.master.evaluate import (
    LINE,
    NO_MOVE,
    Workspace,
    copy_value,
    evaluate_move,
    evaluate_moves,
    evaluate_terminal,
    evenness,
    let_chance_play,
    step,
    take_best,
    utility,
)
from tinkertable.bots.master.network import VALUE_SIZE
from tinkertable.bots.master.root import MAX_ROOT_MOVES, Root, expand_root
from tinkertable.jit.decorators import generic, inlined, kernel, large_generic
from tinkertable.jit.random import splitmix
from tinkertable.jit.structs import Floats, Ints, Structs, copy, new_structs
from tinkertable.spec.hooks import CHANCE, OVER, BaseState

ROOT_MOVES = 16
MAX_EDGES = 8  # of a node below the root
MAX_OUTCOMES = 34
MAX_DEPTH = 64
MAX_TREE_NODES = 100_000  # With their edges, 70 MB.
NONE = -1

EXPLORATION = 0.06  # how far off a prior may be, in an even game
PRIOR_WEIGHT = 0.7  # its share in a value, at first
# Below the root, a policy drops the moves that are as much less likely as the budget is above this.
POLICY_BUDGET, LEAST_MARGIN = 600, 2.0

_COST_OF_A_NODE = 3  # in evaluations, at the very least
_GOLDEN = 0x4F1BBCDCBFA53E0B  # Steps of this spread random bits evenly, so outcomes seldom repeat.
_63_BITS = (1 << 63) - 1


class Edge:
    value: Annotated[Floats, f"{VALUE_SIZE}f4"]
    prior: Annotated[Floats, f"{VALUE_SIZE}f4"]
    move: Annotated[int, "i4"]
    visits: Annotated[int, "i4"]
    node: Annotated[int, "i4"]  # the newest that it leads to
    outcomes: Annotated[int, "i2"]
    closed: Annotated[bool, "?"]
    by_chance: Annotated[bool, "?"]


class Node:
    value: Annotated[Floats, f"{VALUE_SIZE}f4"]
    luck: Annotated[Floats, f"{VALUE_SIZE}f4"]
    first: Annotated[int, "i4"]  # edge
    visits: Annotated[int, "i4"]
    older: Annotated[int, "i4"]  # another outcome of the same move
    outcome: Annotated[int, "i2"]
    edges: Annotated[int, "i1"]
    team: Annotated[int, "i1"]
    closed: Annotated[bool, "?"]


class TreeRoot(Root):
    node_count: Annotated[int, "i8"]  # in use
    edge_count: Annotated[int, "i8"]
    path_nodes: Annotated[Ints, f"{MAX_DEPTH}i8"]
    path_edges: Annotated[Ints, f"{MAX_DEPTH}i8"]


class Tree(NamedTuple):
    roots: Structs[TreeRoot]
    nodes: Structs[Node]
    edges: Structs[Edge]


def new_scratch(budget: int) -> Tree:
    nodes = min(budget // _COST_OF_A_NODE + 2, MAX_TREE_NODES)
    edges = new_structs(Edge, nodes * MAX_EDGES + MAX_ROOT_MOVES)
    return Tree(new_structs(TreeRoot), new_structs(Node, nodes), edges)


@inlined
def new_node(tree: Tree, team: int) -> int:
    root = tree.roots[0]
    node = tree.nodes[root.node_count]
    node.first, node.edges, node.visits, node.team = root.edge_count, 0, 0, team
    node.older, node.outcome, node.closed = NONE, 0, False
    for at in range(VALUE_SIZE):
        node.luck[at] = 0
    root.node_count += 1
    return root.node_count - 1


@kernel
def add_edge(tree: Tree, move: int, value: Floats, final: int) -> None:
    """Add a move to the newest node."""
    root = tree.roots[0]
    edge = tree.edges[root.edge_count]
    root.edge_count += 1
    tree.nodes[root.node_count - 1].edges += 1
    copy_value(edge.value, value)
    copy_value(edge.prior, value)
    edge.move, edge.closed = move, final != 0
    edge.visits, edge.node, edge.outcomes, edge.by_chance = 0, NONE, 0, False


@kernel
def select_edge(tree: Tree, node: Node) -> int:
    """Choose the open edge whose utility could be highest."""
    team = int(node.team)
    doubt = EXPLORATION * evenness(float(node.value[team]))
    exploration = doubt * math.sqrt(math.sqrt(int(node.visits) + 1))
    chosen, highest = NONE, -math.inf
    for at in range(node.first, node.first + node.edges):
        edge = tree.edges[at]
        bound = utility(edge.value, team) + exploration / math.sqrt(int(edge.visits) + 1)
        if not edge.closed and bound > highest:
            chosen, highest = at, bound
    return chosen


@kernel
def next_candidate(tree: Tree) -> int:
    """Choose at the root, where the moves that were asked about get a fair share of visits."""
    root, top = tree.roots[0], tree.nodes[0]
    asked = root.keep + int(root.also != NO_MOVE)
    for candidate in range(root.candidates * (asked > 1)):
        edge, better = tree.edges[candidate], 0
        for other in range(root.candidates):
            theirs = utility(tree.edges[other].value, root.team)
            better += int(theirs > utility(edge.value, root.team))
        wanted = better < root.keep or edge.move == root.also
        if wanted and not edge.closed and 2 * asked * int(edge.visits) < top.visits:
            return candidate
    return select_edge(tree, top)


@kernel
def next_outcome(tree: Tree, edge: Edge) -> int:
    """Choose the least visited open node that an edge leads to, or NONE for a new one."""
    outcomes, chosen, at = int(edge.outcomes), NONE, int(edge.node)
    wider = outcomes * outcomes <= edge.visits
    if edge.by_chance and wider and outcomes < MAX_OUTCOMES:
        return NONE
    while at != NONE:
        node = tree.nodes[at]
        if not node.closed and (chosen == NONE or node.visits < tree.nodes[chosen].visits):
            chosen = at
        at = int(node.older)
    return chosen


@kernel
def update_node(tree: Tree, node: Node) -> None:
    team, best, closed = int(node.team), tree.edges[node.first], True
    for at in range(node.first, node.first + node.edges):
        edge = tree.edges[at]
        closed &= edge.closed
        if utility(edge.value, team) > utility(best.value, team):
            best = edge
    copy_value(node.value, best.value)
    node.visits += 1
    node.closed = closed or (best.closed and best.value[team] == 1)


@kernel
def update_edge(tree: Tree, edge: Edge) -> None:
    edge.visits += 1
    closed, at, weight = not edge.by_chance or edge.outcomes == MAX_OUTCOMES, edge.node, 0.0
    while at != NONE:
        closed &= tree.nodes[at].closed
        weight += math.sqrt(int(tree.nodes[at].visits))
        at = tree.nodes[at].older
    prior = 0.0 if closed else PRIOR_WEIGHT / math.sqrt(1 + int(edge.visits))
    lucky = 1 - int(edge.outcomes) / MAX_OUTCOMES
    for each in range(VALUE_SIZE):
        total, at = 0.0, edge.node
        while at != NONE:
            node = tree.nodes[at]
            total += math.sqrt(int(node.visits)) * (node.value[each] - lucky * node.luck[each])
            at = node.older
        edge.value[each] = prior * edge.prior[each] + (1 - prior) * total / weight
    edge.closed = closed


@generic
def expand(work: Workspace, tree: Tree, edge: Edge) -> None:
    """Make a node of the position that an edge has just led to."""
    line, found = work.states[LINE], work.evaluations[0]
    number = new_node(tree, work.rules[0].team[line.seat])
    node = tree.nodes[number]
    node.older, node.outcome = edge.node, edge.outcomes
    edge.node = number
    edge.outcomes += 1
    if line.waiting == OVER:  # Chance has ended the game.
        evaluate_terminal(work, line, found.values[0])
        add_edge(tree, NO_MOVE, found.values[0], 1)
    else:
        margin = max(math.log(tree.roots[0].budget / POLICY_BUDGET), LEAST_MARGIN)
        count = evaluate_moves(work, line, MAX_EDGES, margin)
        for _ in range(min(count, MAX_EDGES)):
            best = take_best(found, count)
            add_edge(tree, work.buffers[0].moves[best], found.values[best], found.final[best])
    if edge.by_chance:
        if line.waiting == OVER or not work.networks[0].has_policy:
            evaluate_move(work, line, NO_MOVE, found.standing)
        for at in range(VALUE_SIZE):
            node.luck[at] = found.standing[at] - edge.prior[at]
    update_node(tree, node)


@generic
def simulate(work: Workspace, tree: Tree, view: BaseState) -> None:
    """Walk down to a new node, and bring its value back up."""
    root, rules, line = tree.roots[0], work.rules[0], work.states[LINE]
    copy(line, view)
    work.evaluations[0].nodes += 1
    depth = node = deals = 0
    while node != NONE and depth < MAX_DEPTH:
        chosen = next_candidate(tree) if depth == 0 else select_edge(tree, tree.nodes[node])
        root.path_nodes[depth], root.path_edges[depth] = node, chosen
        depth += 1
        edge = tree.edges[chosen]
        step(line, rules, int(edge.move))
        edge.by_chance = line.waiting == CHANCE
        node = next_outcome(tree, edge)
        if edge.by_chance:
            outcome = int(edge.outcomes if node == NONE else tree.nodes[node].outcome)
            let_chance_play(line, rules, (splitmix(root.key, deals) + outcome * _GOLDEN) & _63_BITS)
            deals += 1
        if node == NONE:
            expand(work, tree, edge)
    for level in range(depth - 1, -1, -1):
        update_edge(tree, tree.edges[root.path_edges[level]])
        update_node(tree, tree.nodes[root.path_nodes[level]])


@kernel
def choose_answer(tree: Tree) -> None:
    """Name the answer: the candidate that is best even if it is somewhat overrated."""
    root, highest = tree.roots[0], -math.inf
    for candidate in range(root.candidates):
        edge = tree.edges[candidate]
        copy_value(root.value[candidate], edge.value)
        exploration = 0.0 if edge.closed else EXPLORATION / math.sqrt(int(edge.visits) + 1)
        if utility(edge.value, root.team) - exploration > highest:
            root.answer, highest = candidate, utility(edge.value, root.team) - exploration


@large_generic
def run_mcts(work: Workspace, views: Structs[BaseState], tree: Tree, limit: int) -> None:
    """Begin, or go on until so many evaluations are spent in all."""
    root = tree.roots[0]
    if root.candidates == 0:
        expand_root(work, views[0], root, ROOT_MOVES)
        if root.settled:
            return
        root.node_count = root.edge_count = 0
        new_node(tree, root.team)
        for candidate in range(root.candidates):
            add_edge(tree, root.move[candidate], root.prior[candidate], root.final[candidate])
        update_node(tree, tree.nodes[0])
    while work.evaluations[0].nodes < limit and not root.settled:
        root.settled = tree.nodes[0].closed or root.node_count == len(tree.nodes)
        if not root.settled:
            simulate(work, tree, views[0])
    if root.noise == 0:
        choose_answer(tree)
