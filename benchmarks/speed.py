"""The engine's speed beside OpenSpiel's, in one run: `python -m benchmarks.speed`.

Each figure is the best of seven runs, which are interleaved so that noise hurts all alike.
"""

import random
import time
from collections.abc import Callable
from functools import partial

import pyspiel

import tinkertable as tt
from tinkertable.core.registry import GAMES

ROUNDS = 7
HAVANNAH = pyspiel.load_game("havannah(board_size=6)")
PLAY_OUTS = 20_000
BATCH = 100_000
PYTHON_MOVES = 100_000


def havannah_length() -> float:
    """OpenSpiel does not count the moves of its play-outs, so measure their mean length."""
    games = 5000
    return sum(play_havannah(random.Random(seed)) for seed in range(games)) / games


def play_havannah(chooser: random.Random) -> int:
    state = HAVANNAH.new_initial_state()
    while not state.is_terminal():
        state.apply_action(chooser.choice(state.legal_actions()))
    return int(state.move_number())


def play_ours(name: str, chooser: random.Random) -> int:
    game, moves = tt.new_game(name, seed=chooser.getrandbits(32)), 0
    while not game.is_over:
        game.play(chooser.choice(game.legal_moves()))
        moves += 1
    return moves


def python_loop(play: Callable[[random.Random], int]) -> float:
    chooser, moves = random.Random(1), 0
    while moves < PYTHON_MOVES:
        moves += play(chooser)
    return moves


def havannah_in_cpp(length: float) -> float:
    """One simulation evaluates the root alone, by all of its play-outs, without leaving C++."""
    evaluator = pyspiel.RandomRolloutEvaluator(PLAY_OUTS, 1)
    bot = pyspiel.MCTSBot(HAVANNAH, evaluator, 2.0, 1, 1000, False, 1, False)
    bot.mcts_search(HAVANNAH.new_initial_state())
    return PLAY_OUTS * length


def batch(name: str, threads: int) -> float:
    return float(tt.simulate(name, games=BATCH * threads, seed=1, threads=threads).moves.sum())


def main() -> None:
    runs: dict[str, Callable[[], float]] = {
        "OpenSpiel, C++": partial(havannah_in_cpp, havannah_length()),
        "OpenSpiel, Python loop": partial(python_loop, play_havannah),
    }
    comparisons = []
    for name in GAMES:
        one, two, loop = (f"{name}, {how}" for how in ("simulate", "2 threads", "Python loop"))
        runs[one] = partial(batch, name, 1)
        runs[two] = partial(batch, name, 2)
        runs[loop] = partial(python_loop, partial(play_ours, name))
        comparisons += [(one, "OpenSpiel, C++"), (two, one), (loop, "OpenSpiel, Python loop")]
    rates = dict.fromkeys(runs, 0.0)
    for _ in range(ROUNDS):
        for label, run in runs.items():
            started = time.perf_counter()
            rates[label] = max(rates[label], run() / (time.perf_counter() - started))
    baselines = dict(comparisons)
    for label, rate in rates.items():
        base = baselines.get(label)
        ratio = f"{rate / rates[base]:6.2f} times {base}" if base else ""
        print(f"{label:<24}{rate / 1e6:7.2f}M moves/s {ratio}")


if __name__ == "__main__":
    main()
