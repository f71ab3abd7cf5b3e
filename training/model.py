"""The network of `tinkertable.bots.master.network` again, in JAX, so that it can learn."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tinkertable.bots.master.network import ITEM_WIDTH, LEAD, SUMMED, Network
from tinkertable.jit.structs import dtype_of
from tinkertable.spec.features import PRESENT
from training.selfplay import Lessons

Layers = dict[str, Any]

LEAD_WEIGHT = 0.5  # in the loss, beside that of the chances
MEMORY = 0.995  # of the running average of the weights, which is what plays

_ADAM = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))


class Scale(NamedTuple):
    """Brings figures near to -1 and 1. It is folded into the weights that play."""

    middle: Any
    spread: Any


class Student(NamedTuple):
    layers: Layers
    average: Layers
    momentum: Any
    traits: Scale
    facts: Scale


def new_student(seed: int) -> Student:
    generator = np.random.default_rng(seed)
    layers = {}
    for name in Network.__annotations__:
        rows, width = dtype_of(Network)[name].shape
        size = {"team": 0.5, "verdict": 0.01}.get(name, 1) * (2 / rows) ** 0.5
        layers[name] = generator.normal(0, size, (rows, width)).astype(np.float32)
        layers[name][-1] = 0
    traits, facts = len(layers["traits"]) - 1, len(layers["team"]) - 1 - ITEM_WIDTH
    scales = (Scale(np.zeros(n, np.float32), np.ones(n, np.float32)) for n in (traits, facts))
    return Student(layers, layers, _ADAM.init(layers), *scales)


def scaled_to(student: Student, lessons: list[Lessons]) -> Student:
    def scale(rows: list[Any]) -> Scale:
        figures = np.concatenate([each.reshape(-1, each.shape[-1]) for each in rows])
        spread = np.maximum(figures.std(axis=0), 0.5)
        return Scale(figures.mean(axis=0).astype(np.float32), spread.astype(np.float32))

    return student._replace(
        traits=scale([each.items[each.items[..., PRESENT] != 0] for each in lessons]),
        facts=scale([each.facts for each in lessons]),
    )


def folded(layers: Layers, student: Student) -> Layers:
    """Give layers that read a sheet's figures as they are."""

    def fold(weights: Any, scale: Scale) -> Any:
        first = len(weights) - 1 - len(scale.middle)
        rows = weights[first:-1] / scale.spread[:, None]
        return jnp.concatenate([weights[:first], rows, (weights[-1] - scale.middle @ rows)[None]])

    return layers | {
        "traits": fold(layers["traits"], student.traits),
        "team": fold(layers["team"], student.facts),
    }


def playing_layers(student: Student) -> dict[str, np.ndarray]:
    return {name: np.asarray(each) for name, each in _average_folded(student).items()}


@jax.jit
def _average_folded(student: Student) -> Layers:
    return folded(student.average, student)


def forward(layers: Layers, items: Any, facts: Any) -> tuple[Any, Any]:
    """Give each team's log odds and lead."""

    def linear(name: str, inputs: Any) -> Any:
        return inputs @ layers[name][:-1] + layers[name][-1]

    def layer(name: str, inputs: Any) -> Any:
        return jax.nn.relu(linear(name, inputs))

    # Places and teams go first, so that pooling adds whole blocks.
    count, teams, places, _ = items.shape
    rows = items.transpose(2, 1, 0, 3).reshape(places * teams * count, -1).astype(jnp.float32)
    each = layer("item", layer("traits", rows)) * rows[:, PRESENT, None]
    each = each.reshape(places, teams * count, -1)
    pooled = jnp.where(jnp.arange(ITEM_WIDTH) < SUMMED, each.sum(axis=0), each.max(axis=0))
    figures = facts.transpose(1, 0, 2).reshape(teams * count, -1).astype(jnp.float32)
    own = layer("team", jnp.concatenate([pooled, figures], axis=1))
    by_team = own.reshape(teams, count, -1)
    rivals = jnp.zeros_like(by_team)
    for shift in range(1, teams):
        rivals = jnp.maximum(rivals, jnp.roll(by_team, shift, axis=0))
    rivalry = layer("rivalry", jnp.concatenate([own, rivals.reshape(own.shape)], axis=1))
    verdicts = linear("verdict", rivalry).reshape(teams, count, 2)
    return verdicts[..., 0].T, verdicts[..., 1].T


def _loss(layers: Layers, student: Student, batch: Lessons) -> tuple[Any, Any]:
    odds, leads = forward(folded(layers, student), batch.items, batch.facts)
    teams = odds.shape[1]
    chances = jnp.clip(batch.verdicts[:, :teams], 0, 1)
    chances /= chances.sum(axis=1, keepdims=True) + 1e-9
    winning = optax.softmax_cross_entropy(odds, chances).mean()
    leading = optax.huber_loss(leads, batch.verdicts[:, LEAD : LEAD + teams]).mean()
    return winning + LEAD_WEIGHT * leading, jnp.stack([winning, leading])


@jax.jit
def learn(student: Student, batch: Lessons, rate: float) -> tuple[Student, Any]:
    """Take one step, and give the two parts of the loss."""
    gradient, losses = jax.grad(_loss, has_aux=True)(student.layers, student, batch)
    change, momentum = _ADAM.update(gradient, student.momentum)
    layers = jax.tree.map(lambda old, new: old - rate * new, student.layers, change)
    average = optax.incremental_update(layers, student.average, 1 - MEMORY)
    return student._replace(layers=layers, average=average, momentum=momentum), losses
