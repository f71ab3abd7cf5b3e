"""The generic kernels behind the learning environments."""

from tinkertable.jit.decorators import generic
from tinkertable.jit.memory import Line, wipe
from tinkertable.jit.random import Stream, restart, roll, scramble
from tinkertable.jit.structs import Floats, Grid, Ints, Records, clear
from tinkertable.spec.encoding import (
    BaseKey,
    Desk,
    expect_mask,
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
    draw,
    fault,
    observe,
    random_move,
    remark,
    score,
    standing,
    start,
)
from tinkertable.spec.referee import GAME_OVER

FORFEIT = -1.0  # the reward for an illegal action

# What a step of a batch fills in: observations, masks, seats, rewards, scores, done and illegal.
Sheets = tuple[Records[Line], Records[Line], Ints, Records[Floats], Grid, Ints, Ints]


@generic
def fill_observation(
    view: BaseState, rules: BaseRules, key: BaseKey, desk: Desk, seat: int, out: Line
) -> None:
    wipe(out)
    out[key.seat + seat] = 1
    if view.waiting == PLAYER:
        out[key.to_move + seat_after(rules, view.seat, rules.players - seat)] = 1
    write_observation(view, rules, key, desk, seat, out)


@generic
def fill_rewards(state: BaseState, rules: BaseRules, key: BaseKey, rewards: Floats) -> None:
    """Give the share of its rivals that a seat beat, less the share that beat it."""
    if key.rivals == 0:
        rewards[0] = score(state, rules, 0)
        return
    for seat in range(rules.players):
        own, lead = standing(state, rules, seat), 0
        for other in range(rules.players):
            theirs = standing(state, rules, other)
            lead += int(own > theirs) - int(own < theirs)
        rewards[seat] = lead / key.rivals


@generic
def observation_of(
    states: Records[BaseState],
    all_rules: Records[BaseRules],
    keys: Records[BaseKey],
    seat: int,
    views: Records[BaseState],
    desks: Records[Desk],
    out: Line,
) -> None:
    observe(states[0], all_rules[0], seat, views[0])
    fill_observation(views[0], all_rules[0], keys[0], desks[0], seat, out)


@generic
def mask_of(
    states: Records[BaseState],
    all_rules: Records[BaseRules],
    keys: Records[BaseKey],
    desks: Records[Desk],
    out: Line,
) -> None:
    write_mask(states[0], all_rules[0], keys[0], desks[0], out, 0)


@generic
def rewards_of(
    states: Records[BaseState], all_rules: Records[BaseRules], keys: Records[BaseKey], out: Floats
) -> None:
    fill_rewards(states[0], all_rules[0], keys[0], out)


@generic
def set_up(states: Records[BaseState], all_rules: Records[BaseRules]) -> None:
    start(states[0], all_rules[0])


@generic
def take_event(
    states: Records[BaseState], all_rules: Records[BaseRules], event: int
) -> tuple[int, int, int, int]:
    """Check and apply one event alone. Give its fault and remark, then `waiting` and `seat`."""
    state, rules = states[0], all_rules[0]
    broken = GAME_OVER if state.waiting == OVER else fault(state, rules, event)
    if broken != LEGAL:
        return broken, 0, state.waiting, state.seat
    apply(state, rules, event)
    return LEGAL, remark(state, rules, event), state.waiting, state.seat


@generic
def let_chance_play(state: BaseState, rules: BaseRules, stream: Stream) -> None:
    while state.waiting == CHANCE:
        apply(state, rules, draw(state, rules, roll(stream)))


@generic
def step_games(
    states: Records[BaseState],
    all_rules: Records[BaseRules],
    keys: Records[BaseKey],
    streams: Records[Stream],
    upcoming: Ints,
    run: int,
    events: Ints,
    views: Records[BaseState],
    desks: Records[Desk],
    marks: Ints,
    sheets: Sheets,
) -> None:
    """Make a move in each game, and replace those that end. With no events, replace them all.

    `upcoming` has the number in the run of each row's next game, which alone decides its luck.
    """
    observations, masks, seats, rewards, scores, done, illegal = sheets
    rules, key, view = all_rules[0], keys[0], views[0]
    for at in range(len(states)):
        state, stream = states[at], streams[at]
        expect_mask(key, masks[at], marks[at])
        if len(events) > 0:
            if fault(state, rules, events[at]) == LEGAL:
                apply(state, rules, events[at])
                let_chance_play(state, rules, stream)
            else:
                illegal[at] = done[at] = True
                rewards[at][state.seat] = FORFEIT
            if state.waiting == OVER:
                done[at] = True
                fill_rewards(state, rules, key, rewards[at])
                for seat in range(rules.players):
                    scores[at, seat] = score(state, rules, seat)
        if done[at] or len(events) == 0:
            restart(stream, scramble(run, upcoming[at]))
            upcoming[at] += len(states)
            clear(state)
            start(state, rules)
            let_chance_play(state, rules, stream)
        seats[at] = state.seat
        observe(state, rules, state.seat, view)
        fill_observation(view, rules, key, desks[0], state.seat, observations[at])
        marks[at] = write_mask(view, rules, key, desks[0], masks[at], marks[at])


@generic
def random_moves(
    states: Records[BaseState], all_rules: Records[BaseRules], streams: Records[Stream], out: Ints
) -> None:
    for at in range(len(states)):
        out[at] = random_move(states[at], all_rules[0], streams[0])
