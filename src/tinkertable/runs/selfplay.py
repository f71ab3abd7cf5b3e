"""The compiled loop that plays whole games between built-in bots."""

from typing import Annotated, Any

from tinkertable.bots.builtin import GREEDY, LEVEL, RANDOM
from tinkertable.bots.master.root import ask
from tinkertable.bots.master.search import ponder
from tinkertable.bots.rollout import SPARE, WORKING_STATES, WORKING_STREAMS, think
from tinkertable.bots.simple import best_rated
from tinkertable.jit.decorators import generic, inlined
from tinkertable.jit.random import Stream, restart, roll, scramble
from tinkertable.jit.structs import Floats, Grid, Ints, Records, clear
from tinkertable.spec.hooks import (
    CHANCE,
    MOST_PLAYERS,
    OVER,
    BaseRules,
    BaseState,
    Pad,
    apply,
    draw,
    observe,
    random_move,
    rate_moves,
    start,
)
from tinkertable.spec.referee import write_results

# After the states and streams that a search works in come those of the game itself.
GAME = WORKING_STATES
STATES = GAME + 1
DRAWS, FIRST_BOT = WORKING_STREAMS, WORKING_STREAMS + 1
STREAMS = FIRST_BOT + MOST_PLAYERS


class Plan:
    key: Annotated[int, "i8"]
    kind: Annotated[Ints, f"{MOST_PLAYERS}i8"]
    nodes: Annotated[Ints, f"{MOST_PLAYERS}i8"]
    blur: Annotated[Floats, f"{MOST_PLAYERS}f8"]
    stopped: Annotated[int, "i8"]  # Another thread sets this, to give the batch up.


def choose(
    all_rules: Records[BaseRules],
    plan: Plan,
    minds: Any,
    pads: Records[Pad],
    views: Records[BaseState],
    states: Records[BaseState],
    streams: Records[Stream],
) -> int:
    """The hook for the mover's bot. A batch binds the least that its bots need compiled."""
    raise NotImplementedError


@generic
def at_random(
    all_rules: Records[BaseRules],
    plan: Plan,
    minds: Any,
    pads: Records[Pad],
    views: Records[BaseState],
    states: Records[BaseState],
    streams: Records[Stream],
) -> int:
    return random_move(states[GAME], all_rules[0], streams[FIRST_BOT + states[GAME].seat])


@generic
def by_kind(
    all_rules: Records[BaseRules],
    plan: Plan,
    minds: Any,
    pads: Records[Pad],
    views: Records[BaseState],
    states: Records[BaseState],
    streams: Records[Stream],
) -> int:
    seat = states[GAME].seat
    stream = streams[FIRST_BOT + seat]
    if plan.kind[seat] == RANDOM:
        return random_move(states[GAME], all_rules[0], stream)
    observe(states[GAME], all_rules[0], seat, views[0])
    if plan.kind[seat] == GREEDY:
        count = rate_moves(views[0], all_rules[0], pads[0], states[SPARE])
        return int(pads[0].moves[best_rated(pads[0], count, stream)])
    key, nodes = roll(stream), plan.nodes[seat]
    return think(views, all_rules, minds[0], pads, states, streams, key, nodes)


@generic
def by_kind_or_level(
    all_rules: Records[BaseRules],
    plan: Plan,
    minds: Any,
    pads: Records[Pad],
    views: Records[BaseState],
    states: Records[BaseState],
    streams: Records[Stream],
) -> int:
    seat = states[GAME].seat
    if plan.kind[seat] != LEVEL:
        return by_kind(all_rules, plan, minds, pads, views, states, streams)
    _, desk, room = minds
    observe(states[GAME], all_rules[0], seat, views[0])
    field = room.fields[0]
    ask(field, roll(streams[FIRST_BOT + seat]), plan.nodes[seat], plan.blur[seat])
    ponder(desk, views, room, plan.nodes[seat])
    return int(field.move[field.answer])


def watch(state: BaseState, rules: BaseRules, event: int, ledger: Any) -> None:
    """The hook that sees each event before it is applied."""
    raise NotImplementedError


@inlined
def look_away(state: BaseState, rules: BaseRules, event: int, ledger: Any) -> None:
    return


def keep(state: BaseState, rules: BaseRules, game: int, moves: int, ledger: Any) -> None:
    """The hook that enters a finished game in the batch's ledger, whatever that is."""
    raise NotImplementedError


@generic
def keep_results(
    state: BaseState, rules: BaseRules, game: int, moves: int, ledger: tuple[Grid, Grid, Ints]
) -> None:
    write_results(state, rules, ledger[0][game], ledger[1][game])
    ledger[2][game] = moves


@generic
def play_games(
    all_rules: Records[BaseRules],
    plans: Records[Plan],
    minds: Any,
    pads: Records[Pad],
    views: Records[BaseState],
    states: Records[BaseState],
    streams: Records[Stream],
    first: int,
    last: int,
    ledger: Any,
) -> None:
    """Play the games from `first` up to `last`. Each one's luck depends on its number alone."""
    state, rules, plan = states[GAME], all_rules[0], plans[0]
    for game in range(first, last):
        key = scramble(plan.key, game)
        for stream in range(DRAWS, FIRST_BOT + rules.players):
            restart(streams[stream], scramble(key, stream))
        clear(state)
        start(state, rules)
        made = 0
        while state.waiting != OVER:
            if state.waiting == CHANCE:
                event = draw(state, rules, roll(streams[DRAWS]))
            elif plan.stopped:
                return
            else:
                event = choose(all_rules, plan, minds, pads, views, states, streams)
                made += 1
            watch(state, rules, event, ledger)
            apply(state, rules, event)
        keep(state, rules, game, made, ledger)
