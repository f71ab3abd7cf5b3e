"""One network's training: rounds of self-play and learning, each ending in a checkpoint."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import jax
import numpy as np

from tinkertable.base.cores import all_cores
from tinkertable.bots.master.network import network_from
from tinkertable.spec.features import EXTRA_FEATURES
from training import model
from training.configs import Config
from training.samples import Samples
from training.selfplay import Settings, network_spec, play

BATCH = 256
LAMBDA_DECAY = 0.02  # Lambda starts at 1, while values mean nothing, and falls by this each round.
LAST_RATE = 5e-5


def train_with_parents(
    name: str, configs: Mapping[str, Config], seed: int, folder: Path
) -> dict[str, Path]:
    """Train a network after any that it starts from, and give each one's file of weights."""
    parent = configs[name].parent
    earlier = train_with_parents(parent, configs, seed, folder) if parent else {}
    return earlier | {name: train(name, configs[name], seed, folder)}


def train(name: str, config: Config, seed: int, folder: Path) -> Path:
    """Train from the folder's checkpoint, if there is one, and give the file of weights."""
    checkpoint, weights = folder / f"{name}-{seed}.checkpoint.npz", folder / f"{name}-{seed}.npz"
    spec, inherited = network_spec(config.sample_variant(random.Random(0))), {}
    extra, fresh = EXTRA_FEATURES if config.is_master else spec.extra, config.parent is None
    train_state = model.new_train_state(seed, extra, config.widths)
    if not fresh:
        _, train_state = _load(folder / f"{config.parent}-{seed}.checkpoint.npz", train_state)
    if config.is_master:
        with np.load(spec.weights) as levels:
            inherited = dict(levels)
    done, train_state = _load(checkpoint, model.grown_from(inherited, train_state))
    for number in range(done, config.rounds):
        started, rng = time.process_time(), random.Random(f"{name} {seed} {number}")
        td_lambda = max(config.td_lambda, (fresh and not inherited) - number * LAMBDA_DECAY)
        # A new policy knows nothing, so at first every decision is a lesson.
        odds = min(config.lesson_odds, number + 1)
        settings = Settings(False, td_lambda, odds, config.straying)
        samples = _self_play(config, train_state, settings, rng)
        if fresh and number == 0:
            train_state = model.grown_from(inherited, model.scaled_to(train_state, samples))
        played = time.process_time()
        fall = (1 + math.cos(math.pi * number / config.rounds)) / 2
        train_state, losses = _fit(
            train_state, samples, LAST_RATE + (config.first_rate - LAST_RATE) * fall, rng
        )
        _save(weights, model.playing_layers(train_state))
        leaves = {str(at): each for at, each in enumerate(jax.tree.leaves(train_state))}
        _save(checkpoint, {"rounds": number + 1, **leaves})
        print(
            f"{name} round {number + 1} of {config.rounds}: "
            f"loss {losses[0]:.4f} on chances, {losses[1]:.4f} on leads"
            f"{f', {losses[2]:.3f} on choices' * config.is_master}; "
            f"played {played - started:.1f} s, studied {time.process_time() - played:.1f} s",
            flush=True,
        )
    return weights


def _self_play(
    config: Config, train_state: model.TrainState, settings: Settings, rng: random.Random
) -> list[Samples]:
    """Give the samples of a round, joined by their numbers of teams and choices."""
    networks = network_from(model.playing_layers(train_state))
    by_shape = defaultdict(list)
    # Each is drawn in order and then played apart, so the number of cores changes nothing.
    drawn = ((config.sample_variant(rng), rng.getrandbits(63)) for _ in range(config.variants))
    with ThreadPoolExecutor(all_cores()) as pool:
        playing = [
            pool.submit(play, variant, networks, key, config.samples, settings)
            for variant, key in drawn
        ]
    for samples in (samples for each in playing for samples in each.result()):
        by_shape[samples.items.shape[1], samples.shares.shape[1]].append(samples)
    return [Samples(*map(np.concatenate, zip(*each, strict=True))) for each in by_shape.values()]


def _fit(
    train_state: model.TrainState, samples: list[Samples], rate: float, rng: random.Random
) -> tuple[model.TrainState, Any]:
    generator, batches, losses = np.random.default_rng(rng.getrandbits(63)), [], []
    for group in samples:
        order = generator.permutation(len(group.values))
        batches += [(group, rows) for rows in order[len(order) % BATCH :].reshape(-1, BATCH)]
    rng.shuffle(batches)
    for group, rows in batches:
        train_state, loss = model.train_step(train_state, group.at(rows), rate)
        losses.append(loss)
    return train_state, np.nanmean(jax.device_get(losses), axis=0)


def _save(path: Path, arrays: dict[str, Any]) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(file, **arrays)
    unfinished.replace(path)


def _load(path: Path, fresh: model.TrainState) -> tuple[int, model.TrainState]:
    if not path.exists():
        return 0, fresh
    blanks, shape = jax.tree.flatten(fresh)
    with np.load(path) as saved:
        leaves = [saved[str(at)] for at in range(len(blanks))]
        return int(saved["rounds"]), jax.tree.unflatten(shape, leaves)
