"""The environments' speed beside PettingZoo's and pgx's: `python -m benchmarks.environments`.

It holds itself to one core where the system allows, and counts CPU time. The contestants take
turns, and each keeps its best. It exits with 1 unless ours, timed alone, are twice as fast.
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
AEC_STEPS = 2000
BATCH = 1024
BATCH_STEPS = 100

Contestant = Callable[[], float]  # It gives steps a second.


def aec_rate(env: Any, choose: Callable[[str, Any], Any]) -> float:
    """Run the loop of PettingZoo's manual, resets included."""
    steps, started = 0, time.process_time()
    while steps < AEC_STEPS:
        env.reset(seed=steps)
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(choose(agent, observation["action_mask"]))
                steps += 1
    return steps / (time.process_time() - started)


def sampling(env: Any, actions: list[int]) -> float:
    """Have Gymnasium sample each action from the mask, and add it to a list."""

    def choose(agent: str, mask: Any) -> int:
        actions.append(env.action_space(agent).sample(mask))
        return actions[-1]

    return aec_rate(env, choose)


def replaying(env: Any) -> Contestant:
    """Time the environment alone, on random games whose actions were chosen beforehand."""
    actions: list[int] = []
    sampling(env, actions)

    def run() -> float:
        upcoming = iter(actions)
        return aec_rate(env, lambda agent, mask: next(upcoming))

    return run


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

    four, hexes = "connect_four_v3", "pgx, hex"
    contestants: dict[str, Contestant] = {
        four: replaying(connect_four_v3.env()),
        f"{four}, unwrapped": replaying(connect_four_v3.raw_env()),
        f"{four}, sampling": partial(sampling, connect_four_v3.env(), []),
        hexes: pgx_batch(),
    }
    baselines = {}
    for name in GAMES:
        env = pettingzoo_env(name)
        for label, run, base in (
            ("PettingZoo", replaying(env), four),
            ("PettingZoo, sampling", partial(sampling, env, []), f"{four}, sampling"),
            ("batched", our_batch(name), hexes),
        ):
            contestants[f"{name}, {label}"], baselines[f"{name}, {label}"] = run, base
    rates = dict.fromkeys(contestants, 0.0)
    for _ in range(ROUNDS):
        for label, run in contestants.items():
            rates[label] = max(rates[label], run())
    for label, rate in rates.items():
        base = baselines.get(label, "")
        ratio = f"{rate / rates[base]:6.2f} times {base}" if base else ""
        print(f"{label:<34}{rate:11,.0f} steps/s {ratio}")
    judged = [(label, base) for label, base in baselines.items() if base in (four, hexes)]
    sys.exit(any(rates[label] < AIM * rates[base] for label, base in judged))


if __name__ == "__main__":
    main()
