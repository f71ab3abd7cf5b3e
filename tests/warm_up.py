"""Compiles each game in a process of its own, so that the tests' workers do not all do it."""

from concurrent.futures import ProcessPoolExecutor

import tinkertable as tt
from tests.games.parts import WITH_BOARD, WITH_ENCODING, WITH_STATISTICS
from tinkertable.bots.builtin import BOTS, best_first
from tinkertable.core.registry import GAMES
from tinkertable.envs import batched_env
from tinkertable.runs.tally import TallyJob


def warm_up(name):
    game = tt.new_game(name)
    view = game.view(0)
    best_first(view.sample().view(0))
    view.to_json()
    tt.hints(view, nodes=1)
    for bot in BOTS:
        tt.new_bot(bot, nodes=1).choose(view)
    for bots in (["random"] * 2, ["greedy"] * 2):
        tt.simulate(name, games=1, bots=bots)
    if name in WITH_BOARD:
        view._variant.display.board.choices(view)
    if name in WITH_STATISTICS:
        TallyJob(game._variant, ["greedy"] * 2, 1).play(range(1), 1, None)
    if name in WITH_ENCODING:
        env = batched_env(name, games=1)
        env.reset()
        env.random_actions()
        env.encoder.observe(view)
        env.encoder.mask(view)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(warm_up, GAMES))
