"""The generic kernels behind the learning environments."""

from typing import Any

from tinkertable.jit.decorators import generic
from tinkertable.jit.memory import Bytes, wipe
from tinkertable.jit.random import Stream, next_random, reseed, splitmix
from tinkertable.jit.structs import Floats, Grid, Ints, Structs, clear
from tinkertable.spec.encoding import (
    BaseLayout,
    Scratch,
    prefetch_mask,
    seat_after,
    write_mask,
    write_observation,
)
from tinkertable.spec.hooks import (
    CHANCE,
    LEGAL,
    OVER,
    PLAYER,
    BaseRules,
    BaseState,
    apply,
    check_event,
    observe,
    public_info,
    random_move,
    rank_key,
    sample_chance,
    score,
    start,
)
from tinkertable.spec.referee import GAME_OVER

FORFEIT = -1.0  # the reward for an illegal action

# What a step of a batch fills in: observations, masks, seats, rewards, scores, done and illegal.
Outputs = tuple[Structs[Bytes], Structs[Bytes], Ints, Structs[Floats], Grid, Ints, Ints]


@generic
def fill_observation(
    view: BaseState, rules: BaseRules, layout: BaseLayout, scratch: Scratch, seat: int, out: Bytes
) -> None:
    wipe(out)
    out[layout.seat + seat] = 1
    if view.waiting == PLAYER:
        out[layout.to_move + seat_after(rules, view.seat, rules.players - seat)] = 1
    write_observation(view, rules, layout, scratch, seat, out)


@generic
def fill_rewards(state: BaseState, rules: BaseRules, layout: BaseLayout, rewards: Floats) -> None:
    """Give the share of its rivals that a seat beat, less the share that beat it."""
    if layout.rivals == 0:
        rewards[0] = score(state, rules, 0)
        return
    for seat in range(rules.players):
        own, lead = rank_key(state, rules, seat), 0
        for other in range(rules.players):
            theirs = rank_key(state, rules, other)
            lead += int(own > theirs) - int(own < theirs)
        rewards[seat] = lead / layout.rivals


@generic
def observation_of(
    states: Structs[BaseState],
    all_rules: Structs[BaseRules],
    layouts: Structs[BaseLayout],
    seat: int,
    views: Structs[BaseState],
    scratches: Structs[Scratch],
    out: Bytes,
) -> None:
    observe(states[0], all_rules[0], seat, views[0])
    fill_observation(views[0], all_rules[0], layouts[0], scratches[0], seat, out)


@generic
def mask_of(
    states: Structs[BaseState],
    all_rules: Structs[BaseRules],
    layouts: Structs[BaseLayout],
    scratches: Structs[Scratch],
    out: Bytes,
) -> None:
    write_mask(states[0], all_rules[0], layouts[0], scratches[0], out, 0)


@generic
def rewards_of(
    states: Structs[BaseState],
    all_rules: Structs[BaseRules],
    layouts: Structs[BaseLayout],
    out: Floats,
) -> None:
    fill_rewards(states[0], all_rules[0], layouts[0], out)


@generic
def set_up(states: Structs[BaseState], all_rules: Structs[BaseRules]) -> None:
    start(states[0], all_rules[0])


@generic
def take_event(
    states: Structs[BaseState], all_rules: Structs[BaseRules], event: int
) -> tuple[int, int, int, int]:
    """Check and apply one event. Give its violation and public info, then `waiting` and `seat`."""
    state, rules = states[0], all_rules[0]
    violation = GAME_OVER if state.waiting == OVER else check_event(state, rules, event)
    if violation != LEGAL:
        return violation, 0, state.waiting, state.seat
    apply(state, rules, event)
    return LEGAL, public_info(state, rules, event), state.waiting, state.seat


@generic
def let_chance_play(state: BaseState, rules: BaseRules, stream: Stream) -> None:
    while state.waiting == CHANCE:
        apply(state, rules, sample_chance(state, rules, next_random(stream)))


@generic
def on_new_game(rules: BaseRules, key: int, at: int, seating: Any) -> None:
    """The hook that hears of each game of a batch before it starts."""


@generic
def let_others_play(
    state: BaseState, all_rules: Structs[BaseRules], stream: Stream, at: int, seating: Any
) -> None:
    """The hook that moves for the seats that are not the caller's. By default there are none."""


@generic
def step_games(
    states: Structs[BaseState],
    all_rules: Structs[BaseRules],
    layouts: Structs[BaseLayout],
    streams: Structs[Stream],
    upcoming: Ints,
    run: int,
    events: Ints,
    views: Structs[BaseState],
    scratches: Structs[Scratch],
    marks: Ints,
    outputs: Outputs,
    seating: Any,
    first: int,
    last: int,
) -> None:
    """Make a move in some games, and replace those that end. With no events, replace them all.

    `upcoming` has the number in the run of each row's next game, which alone decides its luck.
    """
    observations, masks, seats, rewards, scores, done, illegal = outputs
    rules, layout, view = all_rules[0], layouts[0], views[0]
    for at in range(first, last):
        state, stream = states[at], streams[at]
        prefetch_mask(layout, masks[at], marks[at])
        if len(events) > 0:
            if check_event(state, rules, events[at]) == LEGAL:
                apply(state, rules, events[at])
                let_chance_play(state, rules, stream)
                let_others_play(state, all_rules, stream, at, seating)
            else:
                illegal[at] = done[at] = True
                rewards[at][state.seat] = FORFEIT
            if state.waiting == OVER:
                done[at] = True
                fill_rewards(state, rules, layout, rewards[at])
                for seat in range(rules.players):
                    scores[at, seat] = score(state, rules, seat)
        replace = done[at] or len(events) == 0
        while replace:
            reseed(stream, splitmix(run, upcoming[at]))
            upcoming[at] += len(states)
            clear(state)
            start(state, rules)
            let_chance_play(state, rules, stream)
            on_new_game(rules, stream.key, at, seating)
            let_others_play(state, all_rules, stream, at, seating)
            replace = state.waiting == OVER  # The caller never had a move in it.
        seats[at] = state.seat
        observe(state, rules, state.seat, view)
        fill_observation(view, rules, layout, scratches[0], state.seat, observations[at])
        marks[at] = write_mask(view, rules, layout, scratches[0], masks[at], marks[at])


@generic
def random_moves(
    states: Structs[BaseState], all_rules: Structs[BaseRules], streams: Structs[Stream], out: Ints
) -> None:
    for at in range(len(states)):
        out[at] = random_move(states[at], all_rules[0], streams[0])
