"""OpenSpiel's own searches play Tinkertable's games against its random bot.

    python examples/openspiel_search.py [--games N] [--simulations N]

MCTS plays a game with nothing hidden. Where racks are, ISMCTS plays, which guesses at them.
"""

import argparse

import numpy as np
import pyspiel
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts
from open_spiel.python.bots import uniform_random

import tinkertable.envs.openspiel  # noqa: F401 (importing it registers the games)

# Both are kept small: the searches are in Python, and try every move once before any twice.
GAMES = ("tinkertable_gizmos(target=4,start=even)", "tinkertable_ingenious(must_score=true)")


def new_search(game: pyspiel.Game, simulations: int, rng: np.random.RandomState) -> pyspiel.Bot:
    evaluator = mcts.RandomRolloutEvaluator(n_rollouts=1, random_state=rng)
    if game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION:
        return mcts.MCTSBot(game, 2.0, simulations, evaluator, random_state=rng)
    bot = ismcts.ISMCTSBot(
        game,
        evaluator,
        2.0,
        simulations,
        random_state=rng,
        final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VALUE,
    )
    # Its own way of guessing works too, but takes no seed.
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    bot.restart_at = lambda state: None  # evaluate_bots calls this, and ISMCTSBot lacks it.
    return bot


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--simulations", type=int, default=100)
    given = parser.parse_args()
    rng = np.random.RandomState(1)
    for game in map(pyspiel.load_game, GAMES):
        search = new_search(game, given.simulations, rng)
        for number in range(given.games):
            seat = number % 2
            bots = [uniform_random.UniformRandomBot(player, rng) for player in range(2)]
            bots[seat] = search
            state = game.new_initial_state()
            reward = evaluate_bots.evaluate_bots(state, bots, rng)[seat]
            print(
                f"{game.get_type().long_name}: {type(search).__name__} in seat {seat} "
                f"gets {reward:+.0f}, with scores {state.view(seat).scores}",
                flush=True,
            )


if __name__ == "__main__":
    main()
