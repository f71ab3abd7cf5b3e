"""Train a masked policy on the batched environment, save it, and play it as a bot.

    pip install jax optax
    python examples/train_policy.py [gizmos|ingenious] [--players N] [--updates N] [--opponent BOT]
    tinkertable arena gizmos examples/train_policy.py:Bot random beginner --anchored

It is PPO, cut down to one pass over each rollout. Nothing in it knows which game it plays.
"""

import argparse
import functools
from collections.abc import Sequence
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tinkertable import View
from tinkertable.envs import BatchedEnv, Encoder, Step, batched_env

Array = np.ndarray | jax.Array
Weights = dict[str, Array]
Rng = np.random.Generator

GAMES, STEPS, MINIBATCHES = 256, 32, 8
HIDDEN, WIDTH = 128, 32
LAMBDA, CLIP, ENTROPY = 0.95, 0.2, 0.01
OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(2e-3))


def words_of(moves: Sequence[str]) -> Array:
    """Number the words of each move, so that what is learnt of "R:h4" serves every move with it."""
    numbers, longest = {"": 0}, max(len(move.split()) for move in moves)
    padded = [(move.split() + [""] * longest)[:longest] for move in moves]
    return np.array([[numbers.setdefault(word, len(numbers)) for word in each] for each in padded])


def new_weights(rng: Rng, entries: int, words: Array, players: int) -> Weights:
    return {
        "hidden": rng.normal(0, 0.1, (entries, HIDDEN)),
        "wish": rng.normal(0, 0.05, (HIDDEN, WIDTH)),
        "words": rng.normal(0, 0.05, (words.max() + 1, WIDTH)),
        "values": np.zeros((HIDDEN, players)),
    }


@jax.jit
def network(weights: Weights, words: Array, observations: Array, masks: Array) -> Sequence[Array]:
    """Give each action's log-probability, and what each seat may expect, the mover's first."""
    hidden = jnp.tanh(jnp.log1p(observations.astype(float)) @ weights["hidden"])
    logits = hidden @ weights["wish"] @ weights["words"][words].sum(axis=1).T
    return jax.nn.log_softmax(jnp.where(masks, logits, -1e9)), hidden @ weights["values"]


def loss(weights: Weights, words: Array, minibatch: Sequence[Array]) -> Array:
    observations, masks, actions, old_logs, advantages, targets = minibatch
    logs, values = network(weights, words, observations, masks)
    ratio = jnp.exp(jnp.take_along_axis(logs, actions[:, None], axis=1)[:, 0] - old_logs)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    gain = jnp.minimum(ratio * advantages, ratio.clip(1 - CLIP, 1 + CLIP) * advantages)
    entropy = -(jnp.exp(logs) * logs).sum(axis=1)
    return ((values - targets) ** 2).mean() - gain.mean() - ENTROPY * entropy.mean()


@jax.jit
def learn(
    weights: Weights, momentum: optax.OptState, words: Array, minibatch: Sequence[Array]
) -> tuple[Weights, optax.OptState]:
    changes, momentum = OPTIMISER.update(jax.grad(loss)(weights, words, minibatch), momentum)
    return optax.apply_updates(weights, changes), momentum


def act(weights: Weights, words: Array, step: Step, rng: Rng) -> Sequence[Array]:
    """Draw an action in each game. Give them, their log-probabilities, and the values by seat."""
    logs, values = map(np.asarray, network(weights, words, step.observations, step.masks))
    totals = np.exp(logs).cumsum(axis=1)
    actions = (totals < (1 - rng.random((len(logs), 1), np.float32)) * totals[:, -1:]).sum(axis=1)
    return actions, logs[np.arange(len(logs)), actions], turned(values, -step.seats)


def turned(rows: Array, seats: Array) -> Array:
    """Turn each row round the table, so that it starts at that seat."""
    players = rows.shape[1]
    return np.take_along_axis(rows, (seats[:, None] + np.arange(players)) % players, axis=1)


def roll_out(
    env: BatchedEnv, step: Step, weights: Weights, words: Array, rng: Rng
) -> tuple[Step, list[Array]]:
    """Play on, and give the last step and the arrays that `loss` takes."""
    played = []
    for _ in range(STEPS):
        actions, logs, values = act(weights, words, step, rng)
        after = env.step(actions)
        played.append((step, actions, logs, values, after))
        step = after
    rows, ahead = [], act(weights, words, step, rng)[2]
    for before, actions, logs, values, after in reversed(played):
        returns = np.where(after.done[:, None], after.rewards, ahead)
        ahead = LAMBDA * returns + (1 - LAMBDA) * values
        advantages = turned(returns - values, before.seats)[:, 0]
        targets = turned(returns, before.seats)
        rows.append((before.observations, before.masks, actions, logs, advantages, targets))
    return step, [np.concatenate(column) for column in zip(*rows, strict=True)]


def share_of_wins(env: BatchedEnv, weights: Weights, words: Array, rng: Rng) -> float:
    """Give the policy's mean reward from 0 to 1, over one game in each row."""
    step, rewards = env.reset(), np.full(env.games, np.nan)
    while np.isnan(rewards).any():
        own = step.seats
        step = env.step(act(weights, words, step, rng)[0])
        first_end = step.done & np.isnan(rewards)
        rewards[first_end] = step.rewards[first_end, own[first_end]]
    return (rewards.mean() + 1) / 2


@functools.cache  # The arena makes a bot for each game.
def load(path: str) -> tuple[Encoder, Weights, Array]:
    with np.load(path) as file:
        weights = dict(file)
    encoder = Encoder(str(weights.pop("game")), int(weights.pop("players")))
    return encoder, weights, words_of(encoder.moves)


class Bot:
    """Plays a saved policy's likeliest move. Name another file as `Bot:policy=FILE`."""

    def __init__(self, policy: str | None = None) -> None:
        self.policy = policy

    def choose(self, view: View) -> str:
        encoder, weights, words = load(self.policy or f"{view.name}-policy.npz")
        logs, _ = network(weights, words, encoder.observe(view), encoder.mask(view))
        return encoder.moves[int(np.argmax(logs))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="gizmos")
    parser.add_argument("--players", type=int, default=2, choices=(2, 3, 4))
    parser.add_argument("--updates", type=int, default=50)
    parser.add_argument("--opponent", help="a built-in bot to train against, in place of itself")
    parser.add_argument("--out", help="by default GAME-policy.npz")
    given = parser.parse_args()
    rng, rival = np.random.default_rng(1), given.opponent or "random"
    out = given.out or f"{given.game}-policy.npz"
    env = batched_env(given.game, given.players, GAMES, opponent=given.opponent)
    trial = batched_env(given.game, given.players, GAMES, opponent=rival)
    step, words = env.reset(seed=1), words_of(env.encoder.moves)
    trial.reset(seed=2)
    weights = jax.tree.map(
        jnp.asarray, new_weights(rng, step.observations.shape[1], words, env.players)
    )
    momentum = OPTIMISER.init(weights)
    for update in range(given.updates + 1):
        if update % 25 == 0 or update == given.updates:
            share = share_of_wins(trial, weights, words, rng)
            print(f"{update * GAMES * STEPS:>9,} steps: {share:.1%} against {rival}", flush=True)
            with Path(out).open("wb") as file:
                np.savez(file, game=given.game, players=given.players, **weights)
        if update < given.updates:
            step, columns = roll_out(env, step, weights, words, rng)
            for rows in rng.permutation(GAMES * STEPS).reshape(MINIBATCHES, -1):
                minibatch = [column[rows] for column in columns]
                weights, momentum = learn(weights, momentum, words, minibatch)
    print(f"Saved in {out}.")


if __name__ == "__main__":
    main()
