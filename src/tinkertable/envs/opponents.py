"""Built-in bots in every seat of a batch's games but the learner's."""

from typing import Any, NamedTuple

import numpy as np

from tinkertable.base.errors import OptionError
from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import GREEDY, RANDOM, Bot
from tinkertable.envs import kernels
from tinkertable.envs.kernels import let_chance_play
from tinkertable.jit.decorators import Hooks, generic
from tinkertable.jit.random import Stream, next_random, random_below, reseed, splitmix
from tinkertable.jit.structs import Ints, Structs, copy, new_structs
from tinkertable.runs import selfplay
from tinkertable.runs.batch import bot_hooks, built_in_bot, new_plan, new_scratch
from tinkertable.runs.selfplay import FIRST_BOT, GAME, choose
from tinkertable.spec.hooks import OVER, BaseRules, BaseState, apply
from tinkertable.spec.variant import Variant

ANY_SEAT = -1
_NODES_IN_A_SLICE = 50_000  # Ctrl-C is heard between slices.


class Seating(NamedTuple):
    """What the kernels need of the opponents."""

    plans: Structs[selfplay.Plan]  # by the learner's seat
    scratch: selfplay.Scratch
    seat: int  # the learner's, or ANY_SEAT
    learners: Ints  # its seat in each game
    keys: Structs[Stream]  # of the bots' choices in each game


@generic
def seat_learner(rules: BaseRules, key: int, at: int, seating: Seating) -> None:
    """Chance counts upwards from a game's key, so its luck is the same whoever plays."""
    drawn = random_below(splitmix(key, -2), rules.players)
    seating.learners[at] = drawn if seating.seat == ANY_SEAT else seating.seat
    reseed(seating.keys[at], splitmix(key, -3))


@generic
def let_bots_play(
    state: BaseState, all_rules: Structs[BaseRules], stream: Stream, at: int, seating: Seating
) -> None:
    learner, scratch = seating.learners[at], seating.scratch
    while state.waiting != OVER and state.seat != learner:
        copy(scratch.states[GAME], state)
        reseed(scratch.streams[FIRST_BOT + state.seat], next_random(seating.keys[at]))
        apply(state, all_rules[0], choose(all_rules, seating.plans[learner], scratch))
        let_chance_play(state, all_rules[0], stream)


class Opponents:
    def __init__(self, variant: Variant, games: int, given: object, seat: object) -> None:
        self._variant, players = variant, variant.players
        self._bots = [built_in_bot(each) for each in one_for_each_seat(given, players - 1)]
        fixed = ANY_SEAT if seat is None else whole_number("seat", seat, range(players))
        plans: Any = new_structs(selfplay.Plan, players)
        for learner in range(players):
            bots: list[str | Bot] = ["random", *self._bots]  # The learner's is never asked.
            plans[learner] = new_plan(variant, bots[-learner:] + bots[:-learner], seed=0)[0]
        scratch = new_scratch(variant, variant.rules, plans[0])
        learners: Any = np.zeros(games, np.int64)
        self.seating = Seating(plans, scratch, fixed, learners, new_structs(Stream, games))
        self.hooks: Hooks = (
            (kernels.on_new_game, seat_learner),
            (kernels.let_others_play, let_bots_play),
            *bot_hooks(variant, plans[0]),
        )
        thinkers = [at for at, bot in enumerate(self._bots) if bot.kind not in (RANDOM, GREEDY)]
        nodes = sum(int(plans[0].nodes[at + 1]) for at in thinkers)
        self.games_in_a_slice = max(_NODES_IN_A_SLICE // max(nodes, 1), 1)

    def __reduce__(self) -> tuple[object, ...]:
        learners, keys = np.asarray(self.seating.learners), np.asarray(self.seating.keys)
        seat = None if self.seating.seat == ANY_SEAT else self.seating.seat
        made_from = self._variant, len(learners), self._bots, seat
        return Opponents, made_from, (learners.tolist(), keys.tolist())

    def __setstate__(self, state: tuple[list[int], list[tuple[int, int]]]) -> None:
        np.asarray(self.seating.learners)[:], np.asarray(self.seating.keys)[:] = state


def one_for_each_seat(given: object, count: int) -> list[object]:
    """Take one opponent for all the other seats, or a list of them from the learner's onwards."""
    opponents = given if isinstance(given, list | tuple) else [given] * count
    if len(opponents) != count:
        raise OptionError(
            "wrong_opponent_count",
            "Give one opponent, or a list of {count}, one for each other seat, not of {given}.",
            count=count,
            given=len(opponents),
        )
    return list(opponents)
