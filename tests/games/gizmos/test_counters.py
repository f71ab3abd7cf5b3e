"""What the lab counts in a game agrees with what its players saw."""

from collections import Counter

import numpy as np
import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import position
from tinkertable.core.registry import find_variant
from tinkertable.games.gizmos import Preview, counters
from tinkertable.games.gizmos.rules import apply
from tinkertable.games.gizmos.rules.state import ACTING, State
from tinkertable.jit.structs import new_structs
from tinkertable.runs import tally
from tinkertable.runs.tally import TallyJob
from tinkertable.spec.statistics import BUILT, PAID
from tinkertable.spec.tally import COLUMNS, WIN, X, Y


def counted(game):
    """Run the counting kernels, as plain Python, over a finished game's events."""
    variant = game._variant
    state, counts, own = new_structs(State)[0], new_structs(counters.Counters)[0], variant.rules[0]
    apply.start(state, own)
    for event in map(variant.read, game.record()["events"]):
        counters.count_event(state, own, event, counts)
        apply.apply(state, own, event)
    counts.scores[: game.players] = game.scores
    counts.wins[game.ranks.index(1)] = WIN
    totals = np.zeros((variant.statistics().rows, COLUMNS))
    counters.count_game(state, own, counts, totals)
    return totals


@pytest.mark.parametrize("seed", range(3))
def test_counts_agree_with_the_moves_and_their_previews(seed):
    game, bot = tt.new_game("gizmos", 3, seed), tt.new_bot("greedy", seed)
    actions, paid, firings, returned = Counter(), set(), [], 0
    while not game.is_over:
        move = bot.choose(game.view(game.to_move))
        verb, _, thing = str(move).partition(" ")
        if game._states[0].phase == ACTING:
            actions[verb] += 1
            paid |= {thing} if verb == "build" else set()
        returned += verb == "discard"
        firings += Preview.of(game.view(game.to_move), move).chain
        game.play(move)
    totals, statistics = counted(game), game._variant.statistics()
    assert {each.key: totals[each.row, X] for each in statistics.topics()[0].measures} == actions
    assert totals[counters.RETURNED, X] == returned
    assert totals[counters.MADE, X] == sum(not each.lost for each in firings)
    assert totals[counters.SET_OFF, X] == any(each.cause for each in firings)
    built = {each for player in position(game).players for each in player.machine}
    dealt = {event[5:] for event in game.record()["events"] if event.startswith("deal ")}
    for row, column, expected in ((BUILT, X, built), (PAID, X, paid), (BUILT, Y, dealt)):
        assert {each.id for each in statistics.cards if totals[each.row + row, column]} == expected


@pytest.mark.parametrize("bot", ["greedy", "search:nodes=200"])
def test_bots_keep_to_a_strategy(bot):
    variant = find_variant("gizmos", 2, {})
    totals = TallyJob(variant, [bot, "random"], 1, ("level_3", 0)).play(range(2)).common[:, X]
    free = TallyJob(variant, [bot, "random"], 1).play(range(2)).common[:, X]
    assert totals[tally.ROUNDS] > 1.2 * free[tally.ROUNDS]
    game = tt.new_game("gizmos", seed=1)
    shunning = variant.statistics().rules_with("level_3", 0)
    assert not variant.rules[0].shunned.any()
    assert sum(int(word).bit_count() for word in shunning[0].shunned[0]) == sum(
        each.level in (1, 2) for each in position(game).cards.values()
    )
