"""The compiled loop that plays whole games between built-in bots."""

from typing import Annotated, Any, NamedTuple

from tinkertable.bots.builtin import GREEDY, LEVEL, RANDOM
from tinkertable.bots.master.root import reset_root
from tinkertable.bots.master.search import run_search
from tinkertable.bots.rollout import SPARE, WORKING_STATES, WORKING_STREAMS, run_rollouts
from tinkertable.bots.simple import best_rated
from tinkertable.jit.decorators import generic, inlined
from tinkertable.jit.random import Stream, next_random, reseed, splitmix
from tinkertable.jit.structs import Floats, Grid, Ints, Structs, clear
from tinkertable.spec.hooks import (
    CHANCE,
    MAX_PLAYERS,
    OVER,
    BaseRules,
    BaseState,
    MoveBuffer,
    apply,
    observe,
    random_move,
    rate_moves,
    sample_chance,
    start,
)
from tinkertable.spec.referee import write_results

# After the states and streams that a search works in come those of the game itself.
GAME = WORKING_STATES
STATES = GAME + 1
DRAWS, FIRST_BOT = WORKING_STREAMS, WORKING_STREAMS + 1
STREAMS = FIRST_BOT + MAX_PLAYERS


class Plan:
    key: Annotated[int, "i8"]
    kind: Annotated[Ints, f"{MAX_PLAYERS}i8"]
    nodes: Annotated[Ints, f"{MAX_PLAYERS}i8"]
    noise: Annotated[Floats, f"{MAX_PLAYERS}f8"]
    is_master: Annotated[Ints, f"{MAX_PLAYERS}i8"]
    horizon: Annotated[int, "i8"]
    stopped: Annotated[int, "i8"]  # Another thread sets this, to give the batch up.


class Scratch(NamedTuple):
    """The structs that one thread's games are played in."""

    bot_state: Any  # `search`'s race; if a level plays, a scratch and each network's workspace
    buffers: Structs[MoveBuffer]
    views: Structs[BaseState]
    states: Structs[BaseState]
    streams: Structs[Stream]


def choose(all_rules: Structs[BaseRules], plan: Plan, scratch: Scratch) -> int:
    """The hook for the mover's bot. A batch binds the least that its bots need compiled."""
    raise NotImplementedError


@generic
def choose_randomly(all_rules: Structs[BaseRules], plan: Plan, scratch: Scratch) -> int:
    state = scratch.states[GAME]
    return random_move(state, all_rules[0], scratch.streams[FIRST_BOT + state.seat])


@generic
def choose_by_kind(all_rules: Structs[BaseRules], plan: Plan, scratch: Scratch) -> int:
    bot_state, buffers, views, states, streams = scratch
    seat = states[GAME].seat
    stream = streams[FIRST_BOT + seat]
    if plan.kind[seat] == RANDOM:
        return random_move(states[GAME], all_rules[0], stream)
    observe(states[GAME], all_rules[0], seat, views[0])
    if plan.kind[seat] == GREEDY:
        count = rate_moves(views[0], all_rules[0], buffers[0], states[SPARE])
        return int(buffers[0].moves[best_rated(buffers[0], count, stream)])
    races, key, nodes = bot_state[0], next_random(stream), plan.nodes[seat]
    return run_rollouts(views, all_rules, races, buffers, states, streams, plan.horizon, key, nodes)


@generic
def choose_by_kind_or_level(all_rules: Structs[BaseRules], plan: Plan, scratch: Scratch) -> int:
    bot_state, _, views, states, streams = scratch
    seat, search = states[GAME].seat, bot_state[1]
    work, root = bot_state[3] if plan.is_master[seat] else bot_state[2], search.roots[0]
    if plan.kind[seat] != LEVEL:
        return choose_by_kind(all_rules, plan, scratch)
    observe(states[GAME], all_rules[0], seat, views[0])
    reset_root(root, next_random(streams[FIRST_BOT + seat]), plan.nodes[seat], plan.noise[seat])
    run_search(work, views, search, plan.nodes[seat])
    return int(root.move[root.answer])


def on_event(state: BaseState, rules: BaseRules, event: int, results: Any) -> None:
    """The hook that sees each event before it is applied."""
    raise NotImplementedError


@inlined
def ignore_event(state: BaseState, rules: BaseRules, event: int, results: Any) -> None:
    return


def on_game_end(state: BaseState, rules: BaseRules, game: int, moves: int, results: Any) -> None:
    """The hook that enters a finished game in the batch's results, whatever those are."""
    raise NotImplementedError


@generic
def store_results(
    state: BaseState, rules: BaseRules, game: int, moves: int, results: tuple[Grid, Grid, Ints]
) -> None:
    write_results(state, rules, results[0][game], results[1][game])
    results[2][game] = moves


@generic
def play_games(
    all_rules: Structs[BaseRules],
    plans: Structs[Plan],
    scratch: Scratch,
    first: int,
    last: int,
    results: Any,
) -> None:
    """Play the games from `first` up to `last`. Each one's luck depends on its number alone."""
    state, rules, plan, streams = scratch.states[GAME], all_rules[0], plans[0], scratch.streams
    for game in range(first, last):
        key = splitmix(plan.key, game)
        for stream in range(DRAWS, FIRST_BOT + rules.players):
            reseed(streams[stream], splitmix(key, stream))
        clear(state)
        start(state, rules)
        made = 0
        while state.waiting != OVER:
            if state.waiting == CHANCE:
                event = sample_chance(state, rules, next_random(streams[DRAWS]))
            elif plan.stopped:
                return
            else:
                event = choose(all_rules, plan, scratch)
                made += 1
            on_event(state, rules, event, results)
            apply(state, rules, event)
        on_game_end(state, rules, game, made, results)
