"""Evaluates the moves of one position. A budget counts each position so evaluated as a *node*."""

import math
from typing import Annotated, NamedTuple

from tinkertable.bots.master.network import (
    LEAD,
    VALUE_SIZE,
    Activations,
    Network,
    infer,
    infer_policy,
)
from tinkertable.jit.decorators import generic, inlined, kernel, large_generic
from tinkertable.jit.layers import FINE_ONE
from tinkertable.jit.random import Stream, splitmix
from tinkertable.jit.structs import (
    FloatGrid,
    Floats,
    Ints,
    Structs,
    aligned_struct,
    copy,
    new_structs,
)
from tinkertable.spec.features import (
    MAX_CANDIDATES,
    BaseFeatures,
    list_by_policy,
    list_candidates,
    skip_chance,
    write_extra_features,
    write_features,
)
from tinkertable.spec.hooks import (
    CHANCE,
    LOWEST,
    OVER,
    BaseRules,
    BaseState,
    MoveBuffer,
    apply,
    evaluate,
    rank_key,
    sample_chance,
    score,
)
from tinkertable.spec.variant import Variant

# Where all moves win, or all lose, the lead still tells them apart.
LEAD_UTILITY = 0.04
DECIDED = 0.15  # the evenness that is left in a game that is as good as over
NO_MOVE = -1
ANY_ODDS = 1e6  # as a margin, it leaves no move out

# The states that a workspace has. Those from DEEPER on are for an endgame.
SPARE, SAMPLE, LINE, STUDY, DEEPER = range(5)
STATES = DEEPER + 16


class Evaluations:
    """The moves of the position last evaluated. The moves themselves are in the buffer."""

    values: Annotated[FloatGrid, f"({MAX_CANDIDATES + 1},{VALUE_SIZE})f4"]
    utilities: Annotated[Floats, f"{MAX_CANDIDATES + 1}f8"]  # to the mover
    final: Annotated[Ints, f"{MAX_CANDIDATES + 1}i1"]  # whether the move ends the game
    standing: Annotated[Floats, f"{VALUE_SIZE}f4"]  # the position's own, by a policy
    nodes: Annotated[int, "i8"]  # spent so far


class Workspace(NamedTuple):
    """All that one thread needs to evaluate the positions of one variant."""

    rules: Structs[BaseRules]
    networks: Structs[Network]
    activations: Structs[Activations]
    features: Structs[BaseFeatures]
    evaluations: Structs[Evaluations]
    buffers: Structs[MoveBuffer]
    states: Structs[BaseState]
    streams: Structs[Stream]
    typical_lead: int


def new_workspace(variant: Variant, networks: Structs[Network]) -> Workspace:
    spec = variant.network_spec()
    features = aligned_struct(spec.features_struct if spec else BaseFeatures)
    features[0].extra = networks[0].extra
    return Workspace(
        variant.rules,
        networks,
        aligned_struct(Activations),
        features,
        new_structs(Evaluations),
        new_structs(MoveBuffer),
        new_structs(variant.state_struct, STATES),
        new_structs(Stream),
        variant.bot_tuning().typical_lead,
    )


@inlined
def utility(value: Floats, team: int) -> float:
    return value[team] + LEAD_UTILITY * value[LEAD + team]


@inlined
def evenness(chance: float) -> float:
    """Say how much moves can differ at such a chance of winning: 1 in an even game."""
    chance = min(max(chance, 0.0), 1.0)
    return DECIDED + (1 - DECIDED) * 4 * chance * (1 - chance)


@inlined
def copy_value(target: Floats, source: Floats) -> None:
    for at in range(VALUE_SIZE):
        target[at] = source[at]


@large_generic
def step(state: BaseState, rules: BaseRules, event: int) -> None:
    apply(state, rules, event)


@large_generic
def let_chance_play(state: BaseState, rules: BaseRules, random_bits: int) -> None:
    while state.waiting == CHANCE:
        step(state, rules, sample_chance(state, rules, random_bits))
        random_bits = splitmix(random_bits, 1)


@large_generic
def evaluate_terminal(work: Workspace, state: BaseState, value: Floats) -> None:
    rules, best, winners = work.rules[0], LOWEST, 0
    for team in range(rules.teams):
        own = rank_key(state, rules, team)
        value[LEAD + team] = score(state, rules, team)
        if own > best:
            best, winners = own, 0
        winners |= int(own == best) << team
    share_win(value, rules.teams, winners, work.typical_lead)


@kernel
def share_win(value: Floats, teams: int, winners: int, typical_lead: int) -> None:
    """Finish a value that holds the scores, given the winners as bits."""
    first = second = -math.inf if teams > 1 else 0.0
    count = 0
    for team in range(teams):
        points = float(value[LEAD + team])
        first, second = max(first, points), max(second, min(first, points))
        count += winners >> team & 1
    for team in range(teams):
        points = float(value[LEAD + team])
        value[team] = (winners >> team & 1) / count
        value[LEAD + team] = (points - (second if points == first else first)) / typical_lead


@generic
def estimate(work: Workspace, state: BaseState, seat: int, value: Floats) -> None:
    """Ask the network for the value of a state, as a seat knows it."""
    rules, features = work.rules[0], work.features[0]
    write_features(state, rules, seat, features)
    if features.extra != 0:
        write_extra_features(state, rules, seat, features)
    infer(work.networks[0], features, work.activations[0], rules.teams, value)


@generic
def estimate_roughly(work: Workspace, state: BaseState, seat: int, value: Floats) -> None:
    """Stand in for `estimate` in a game with no network. Nobody has calibrated these chances."""
    rules, total = work.rules[0], 0.0
    evaluate_terminal(work, state, value)  # for the leads as they stand
    for team in range(rules.teams):
        value[team] = 1.001 + evaluate(state, rules, team)
        total += value[team]
    for team in range(rules.teams):
        value[team] /= total


@large_generic
def evaluate_move(work: Workspace, state: BaseState, move: int, value: Floats) -> bool:
    """Evaluate a move as its player sees it, or with NO_MOVE the state. Say if the game is over."""
    rules, after = work.rules[0], work.states[SPARE]
    work.evaluations[0].nodes += 1
    copy(after, state)
    if move != NO_MOVE:
        step(after, rules, move)
    skip_chance(after, rules)
    if after.waiting == OVER:
        evaluate_terminal(work, after, value)
        return True
    estimate(work, after, state.seat, value)
    return False


@generic
def list_without_policy(work: Workspace, state: BaseState, width: int, margin: float) -> int:
    return list_candidates(state, work.rules[0], work.features[0], work.buffers[0], width)


@large_generic
def list_promising(work: Workspace, state: BaseState, width: int, margin: float) -> int:
    """List and count up to about `width` moves that deserve to be evaluated.

    A policy also leaves out those whose log odds of being best are `margin` below the first's.
    """
    rules, buffer, features = work.rules[0], work.buffers[0], work.features[0]
    if not work.networks[0].has_policy:
        return list_without_policy(work, state, width, margin)
    evaluate_move(work, state, NO_MOVE, work.evaluations[0].standing)
    infer_policy(
        work.networks[0], features, work.activations[0], rules.teams, rules.team[state.seat]
    )
    count = list_by_policy(state, rules, features, buffer, width)
    while buffer.ratings[count - 1] < buffer.ratings[0] - margin * FINE_ONE:
        count -= 1
    return count


@generic
def evaluate_moves(work: Workspace, state: BaseState, width: int, margin: float) -> int:
    """Evaluate and count the promising moves."""
    count = list_promising(work, state, width, margin)
    evaluate_listed(work, state, count)
    return count


@generic
def evaluate_listed(work: Workspace, state: BaseState, count: int) -> None:
    rules, buffer, evaluations = work.rules[0], work.buffers[0], work.evaluations[0]
    for at in range(count):
        evaluations.final[at] = evaluate_move(
            work, state, int(buffer.moves[at]), evaluations.values[at]
        )
        evaluations.utilities[at] = utility(evaluations.values[at], rules.team[state.seat])


@kernel
def add_move(buffer: MoveBuffer, count: int, move: int) -> int:
    """Add a move to a list that lacks it, unless it is NO_MOVE, and give the new length."""
    if move == NO_MOVE or index_of(buffer, count, move) < count:
        return count
    buffer.moves[count] = move
    return count + 1


@kernel
def index_of(buffer: MoveBuffer, count: int, move: int) -> int:
    at = 0
    while at < count and buffer.moves[at] != move:
        at += 1
    return at


@kernel
def take_best(evaluations: Evaluations, count: int) -> int:
    """Find the best move that has not been taken yet."""
    best = 0
    for at in range(1, count):
        if evaluations.utilities[at] > evaluations.utilities[best]:
            best = at
    evaluations.utilities[best] = -math.inf
    return best
