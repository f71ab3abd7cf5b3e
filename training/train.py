"""One network's training: rounds of self-play and learning, each ending in a checkpoint."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jax
import numpy as np

from tinkertable.bots.master.network import network_from
from training import model
from training.configs import Course
from training.selfplay import Lessons, play

VARIANTS_A_ROUND = 48
LESSONS_A_VARIANT = 2500
BATCH = 256
DOUBT = 0.02  # Lambda starts at 1, while verdicts mean nothing, and falls by this each round.
FIRST_RATE, LAST_RATE = 2e-3, 5e-5


def train_with_parents(
    name: str, courses: Mapping[str, Course], seed: int, folder: Path
) -> dict[str, Path]:
    """Train a network after any that it starts from, and give each one's file of weights."""
    parent = courses[name].parent
    earlier = train_with_parents(parent, courses, seed, folder) if parent else {}
    return earlier | {name: train(name, courses[name], seed, folder)}


def train(name: str, course: Course, seed: int, folder: Path) -> Path:
    """Train from the folder's checkpoint, if there is one, and give the file of weights."""
    checkpoint, weights = folder / f"{name}-{seed}.checkpoint.npz", folder / f"{name}-{seed}.npz"
    student, fresh = model.new_student(seed), course.parent is None
    if not fresh:
        _, student = _load(folder / f"{course.parent}-{seed}.checkpoint.npz", student)
    done, student = _load(checkpoint, student)
    for number in range(done, course.rounds):
        started, chance = time.process_time(), random.Random(f"{name} {seed} {number}")
        trust = max(course.trust, fresh - number * DOUBT)
        lessons = _self_play(course, student, trust, chance)
        if fresh and number == 0:
            student = model.scaled_to(student, lessons)
        played = time.process_time()
        fall = (1 + math.cos(math.pi * number / course.rounds)) / 2
        student, losses = _study(
            student, lessons, LAST_RATE + (FIRST_RATE - LAST_RATE) * fall, chance
        )
        _save(weights, model.playing_layers(student))
        leaves = {str(at): each for at, each in enumerate(jax.tree.leaves(student))}
        _save(checkpoint, {"rounds": number + 1, **leaves})
        print(
            f"{name} round {number + 1} of {course.rounds}: "
            f"loss {losses[0]:.4f} on chances, {losses[1]:.4f} on leads; "
            f"played {played - started:.1f} s, studied {time.process_time() - played:.1f} s",
            flush=True,
        )
    return weights


def _self_play(
    course: Course, student: model.Student, trust: float, chance: random.Random
) -> list[Lessons]:
    """Give the lessons of a round, joined by their number of teams."""
    networks = network_from(model.playing_layers(student))
    by_teams = defaultdict(list)
    for _ in range(VARIANTS_A_ROUND):
        variant = course.draw_variant(chance)
        lessons = play(variant, networks, chance.getrandbits(63), LESSONS_A_VARIANT, trust)
        by_teams[lessons.facts.shape[1]].append(lessons)
    return [Lessons(*map(np.concatenate, zip(*each, strict=True))) for each in by_teams.values()]


def _study(
    student: model.Student, lessons: list[Lessons], rate: float, chance: random.Random
) -> tuple[model.Student, Any]:
    generator, batches, losses = np.random.default_rng(chance.getrandbits(63)), [], []
    for group in lessons:
        order = generator.permutation(len(group.verdicts))
        batches += [(group, rows) for rows in order[len(order) % BATCH :].reshape(-1, BATCH)]
    chance.shuffle(batches)
    for group, rows in batches:
        student, loss = model.learn(student, group.at(rows), rate)
        losses.append(loss)
    return student, np.mean(jax.device_get(losses), axis=0)


def _save(path: Path, arrays: dict[str, Any]) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(file, **arrays)
    unfinished.replace(path)


def _load(path: Path, fresh: model.Student) -> tuple[int, model.Student]:
    if not path.exists():
        return 0, fresh
    blanks, shape = jax.tree.flatten(fresh)
    with np.load(path) as saved:
        leaves = [saved[str(at)] for at in range(len(blanks))]
        return int(saved["rounds"]), jax.tree.unflatten(shape, leaves)
