"""The environments' speed beside PettingZoo's and pgx's: `python -m benchmarks.environments`.

It holds itself to one core where the system allows, and counts CPU time. The contestants take
turns, and each keeps its best. It exits with 1 unless ours are twice as fast.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from tinkertable.core.registry import GAMES
from tinkertable.envs import batched_env, pettingzoo_env

ROUNDS = 7
AIM = 2
AEC_STEPS = 3000
BATCH = 1024
BATCH_STEPS = 100

Contestant = Callable[[], float]  # It gives steps a second.


def aec_rate(env: Any) -> float:
    """Run the loop of PettingZoo's manual, with its resets and its sampling from the mask."""
    steps, started = 0, time.process_time()
    while steps < AEC_STEPS:
        env.reset(seed=steps)
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(env.action_space(agent).sample(observation["action_mask"]))
                steps += 1
    return steps / (time.process_time() - started)


def batch_rate(choose: Callable[[], Any], step: Callable[[Any], object]) -> float:
    """Time the steps alone: choosing at random is the policy's work, not the environment's."""
    spent = 0.0
    for _ in range(BATCH_STEPS):
        actions = choose()
        started = time.process_time()
        step(actions)
        spent += time.process_time() - started
    return BATCH * BATCH_STEPS / spent


def our_batch(name: str) -> Contestant:
    env = batched_env(name, games=BATCH)
    latest = [env.reset(seed=1)]

    def step(actions: Any) -> None:
        latest[0] = env.step(actions)  # As in a user's loop, the step before is still held.

    return partial(batch_rate, env.random_actions, step)


def pgx_batch() -> Contestant:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, chooser = pgx.make("hex"), np.random.default_rng(1)
    keys = jax.random.split(jax.random.key(1), BATCH)
    latest = [jax.jit(jax.vmap(env.init))(keys)]
    jitted = jax.jit(jax.vmap(auto_reset(env.step, env.init)))

    def choose() -> Any:
        masks = np.asarray(latest[0].legal_action_mask)
        actions = (chooser.random(masks.shape, np.float32) + masks).argmax(axis=1)
        return jax.numpy.asarray(actions).block_until_ready()

    def step(actions: Any) -> None:
        latest[0] = jitted(latest[0], actions, keys)
        latest[0].observation.block_until_ready()

    return partial(batch_rate, choose, step)


def main() -> None:
    if sys.platform == "linux":  # before JAX counts the cores
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    from pettingzoo.classic import connect_four_v3

    four, hexes = "PettingZoo, connect_four_v3", "pgx, hex"
    contestants: dict[str, Contestant] = {
        four: partial(aec_rate, connect_four_v3.env()),
        f"{four} unwrapped": partial(aec_rate, connect_four_v3.raw_env()),
        **{f"{name}, PettingZoo": partial(aec_rate, pettingzoo_env(name)) for name in GAMES},
        hexes: pgx_batch(),
        **{f"{name}, batched": our_batch(name) for name in GAMES},
    }
    baselines = {f"{name}, PettingZoo": four for name in GAMES}
    baselines |= {f"{name}, batched": hexes for name in GAMES}
    rates = dict.fromkeys(contestants, 0.0)
    for _ in range(ROUNDS):
        for label, run in contestants.items():
            rates[label] = max(rates[label], run())
    for label, rate in rates.items():
        base = baselines.get(label)
        ratio = f"{rate / rates[base]:6.2f} times {base}" if base else ""
        print(f"{label:<40}{rate:11,.0f} steps/s {ratio}")
    sys.exit(any(rates[label] < AIM * rates[base] for label, base in baselines.items()))


if __name__ == "__main__":
    main()
