"""Judges the moves of one position by the network. A *node* is one position so judged."""

import math
from typing import Annotated, NamedTuple

from tinkertable.bots.master.network import LEAD, VALUE_SIZE, Activations, Network, infer
from tinkertable.jit.decorators import generic, inlined, kernel, large_generic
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
    list_candidates,
    skip_chance,
    write_features,
)
from tinkertable.spec.hooks import (
    CHANCE,
    OVER,
    BaseRules,
    BaseState,
    MoveBuffer,
    apply,
    rank_key,
    sample_chance,
    score,
)
from tinkertable.spec.variant import Variant

# Where all moves win, or all lose, the lead still tells them apart.
LEAD_UTILITY = 0.04
NO_MOVE = -1

# The states that a workspace has. Those from DEEPER on are for an endgame.
SPARE, SAMPLE, LINE, DEEPER = range(4)
STATES = DEEPER + 16


class Evaluations:
    """The moves of the position last judged. The moves themselves are on the pad."""

    values: Annotated[FloatGrid, f"({MAX_CANDIDATES + 1},{VALUE_SIZE})f4"]
    utilities: Annotated[Floats, f"{MAX_CANDIDATES + 1}f8"]  # to the mover
    final: Annotated[Ints, f"{MAX_CANDIDATES + 1}i1"]  # whether the move ends the game
    nodes: Annotated[int, "i8"]  # spent so far


class Workspace(NamedTuple):
    """All that one thread needs to judge the positions of one variant."""

    rules: Structs[BaseRules]
    networks: Structs[Network]
    activations: Structs[Activations]
    features: Structs[BaseFeatures]
    evaluations: Structs[Evaluations]
    buffers: Structs[MoveBuffer]
    states: Structs[BaseState]
    streams: Structs[Stream]


def new_workspace(variant: Variant, networks: Structs[Network]) -> Workspace:
    return Workspace(
        variant.rules,
        networks,
        aligned_struct(Activations),
        aligned_struct(variant.network_spec().features_struct),
        new_structs(Evaluations),
        new_structs(MoveBuffer),
        new_structs(variant.state_struct, STATES),
        new_structs(Stream),
    )


@inlined
def utility(value: Floats, team: int) -> float:
    return value[team] + LEAD_UTILITY * value[LEAD + team]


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
def evaluate_terminal(state: BaseState, rules: BaseRules, value: Floats) -> None:
    best, winners = -1, 0
    for team in range(rules.teams):  # A team's number is that of its first seat.
        own = rank_key(state, rules, team)
        value[LEAD + team] = score(state, rules, team)
        if own > best:
            best, winners = own, 0
        winners |= int(own == best) << team
    share_win(value, rules.teams, winners, rules.typical_lead)


@kernel
def share_win(value: Floats, teams: int, winners: int, typical_lead: int) -> None:
    """Finish a value that holds the scores, given the winners as bits."""
    first = second = 0.0
    count = 0
    for team in range(teams):
        points = float(value[LEAD + team])
        first, second = max(first, points), max(second, min(first, points))
        count += winners >> team & 1
    for team in range(teams):
        points = float(value[LEAD + team])
        value[team] = (winners >> team & 1) / count
        value[LEAD + team] = (points - (second if points == first else first)) / typical_lead


@large_generic
def evaluate_move(work: Workspace, state: BaseState, move: int, value: Floats) -> bool:
    """Judge a move as its player sees it, or with NO_MOVE the state. Say if the game is over."""
    rules, after, features = (work.rules[0], work.states[SPARE], work.features[0])
    work.evaluations[0].nodes += 1
    copy(after, state)
    if move != NO_MOVE:
        step(after, rules, move)
    skip_chance(after, rules)
    if after.waiting == OVER:
        evaluate_terminal(after, rules, value)
        return True
    write_features(after, rules, state.seat, features)
    infer(work.networks[0], features, work.activations[0], rules.teams, value)
    return False


@generic
def evaluate_moves(work: Workspace, state: BaseState, width: int, also: int) -> int:
    """Judge and count a shortlist of moves, with `also` among them unless it is NO_MOVE."""
    rules, buffer, evaluations = work.rules[0], work.buffers[0], work.evaluations[0]
    count = list_candidates(state, rules, work.features[0], buffer, width)
    if also != NO_MOVE and index_of(buffer, count, also) == count:
        buffer.moves[count] = also
        count += 1
    for at in range(count):
        evaluations.final[at] = evaluate_move(
            work, state, int(buffer.moves[at]), evaluations.values[at]
        )
        evaluations.utilities[at] = utility(evaluations.values[at], rules.team[state.seat])
    return count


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
