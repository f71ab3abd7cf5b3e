"""Train the networks of `master` by self-play. Stopped, it goes on where it was."""

import argparse
import functools
import multiprocessing
import random
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from tinkertable.base.cores import all_cores
from training.configs import CONFIGS, MASTER
from training.selfplay import network_spec
from training.train import train_with_parents


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CONFIGS, default=list(MASTER))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="instead of each network's usual number")
    parser.add_argument("--folder", type=Path, default=Path("checkpoints"))
    parser.add_argument("--install", action="store_true", help="replace the package's weights")
    asked = parser.parse_args()
    if asked.seed < 0 or (asked.rounds is not None and asked.rounds < 1):
        parser.error("--seed must be 0 or more, and --rounds 1 or more")
    try:
        asked.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {asked.folder}: {error.strerror}")
    configs = {
        name: replace(config, rounds=asked.rounds or config.rounds)
        for name, config in CONFIGS.items()
    }
    parents = {configs[name].parent for name in asked.only}
    names = [name for name in configs if name in asked.only and name not in parents]
    run_training = functools.partial(
        train_with_parents, configs=configs, seed=asked.seed, folder=asked.folder
    )
    with ProcessPoolExecutor(all_cores(), multiprocessing.get_context("spawn")) as pool:
        for trained in pool.map(run_training, names):
            for name, weights in trained.items():
                print(f"Wrote {weights}")
                if asked.install:
                    spec = network_spec(configs[name].sample_variant(random.Random(0)))
                    shutil.copy(weights, spec.master_weights if name in MASTER else spec.weights)


if __name__ == "__main__":
    main()
