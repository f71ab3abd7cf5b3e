"""The network of `tinkertable.bots.master.network` again, in JAX, so that it can learn."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tinkertable.bots.master.network import ITEM_WIDTH, LEAD, SUMMED, Network
from tinkertable.jit.structs import dtype_of
from tinkertable.spec.features import EXTRA_FEATURES, PRESENT
from training.selfplay import Samples

Layers = dict[str, Any]

LEAD_WEIGHT = 0.5  # in the loss, beside that of the chances
EMA_DECAY = 0.995  # of the running average of the weights, which is what plays

_ADAM = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))


class Normaliser(NamedTuple):
    """Brings features near to -1 and 1. It is folded into the weights that play."""

    middle: Any
    spread: Any


class TrainState(NamedTuple):
    layers: Layers
    average: Layers
    momentum: Any
    item_features: Normaliser
    team_features: Normaliser


def new_train_state(seed: int, extra: int = 0) -> TrainState:
    generator = np.random.default_rng(seed)
    layers = {}
    for name in Network.__annotations__:
        rows, width = dtype_of(Network)[name].shape
        rows -= (EXTRA_FEATURES - extra) * (name in ("embedding", "team"))
        size = {"team": 0.5, "value": 0.01}.get(name, 1) * (2 / rows) ** 0.5
        layers[name] = generator.normal(0, size, (rows, width)).astype(np.float32)
        layers[name][-1] = 0
    item_features, team_features = (
        len(layers["embedding"]) - 1,
        len(layers["team"]) - 1 - ITEM_WIDTH,
    )
    scales = (
        Normaliser(np.zeros(n, np.float32), np.ones(n, np.float32))
        for n in (item_features, team_features)
    )
    return TrainState(layers, layers, _ADAM.init(layers), *scales)


def scaled_to(train_state: TrainState, samples: list[Samples]) -> TrainState:
    def scale(rows: list[Any]) -> Normaliser:
        inputs = np.concatenate([each.reshape(-1, each.shape[-1]) for each in rows])
        spread = np.maximum(inputs.std(axis=0), 0.5)
        return Normaliser(inputs.mean(axis=0).astype(np.float32), spread.astype(np.float32))

    return train_state._replace(
        item_features=scale([each.items[each.items[..., PRESENT] != 0] for each in samples]),
        team_features=scale([each.team_features for each in samples]),
    )


def folded(layers: Layers, train_state: TrainState) -> Layers:
    """Give layers that read features as they are."""

    def fold(weights: Any, scale: Normaliser) -> Any:
        first = len(weights) - 1 - len(scale.middle)
        rows = weights[first:-1] / scale.spread[:, None]
        return jnp.concatenate([weights[:first], rows, (weights[-1] - scale.middle @ rows)[None]])

    return layers | {
        "embedding": fold(layers["embedding"], train_state.item_features),
        "team": fold(layers["team"], train_state.team_features),
    }


def playing_layers(train_state: TrainState) -> dict[str, np.ndarray]:
    return {name: np.asarray(each) for name, each in _average_folded(train_state).items()}


@jax.jit
def _average_folded(train_state: TrainState) -> Layers:
    return folded(train_state.average, train_state)


def forward(layers: Layers, items: Any, team_features: Any) -> tuple[Any, Any]:
    """Give each team's log odds and lead."""

    def linear(name: str, inputs: Any) -> Any:
        return inputs @ layers[name][:-1] + layers[name][-1]

    def layer(name: str, inputs: Any) -> Any:
        return jax.nn.relu(linear(name, inputs))

    # Places and teams go first, so that pooling adds whole blocks.
    count, teams, places, _ = items.shape
    rows = items.transpose(2, 1, 0, 3).reshape(places * teams * count, -1).astype(jnp.float32)
    each = layer("item", layer("embedding", rows)) * rows[:, PRESENT, None]
    each = each.reshape(places, teams * count, -1)
    pooled = jnp.where(jnp.arange(ITEM_WIDTH) < SUMMED, each.sum(axis=0), each.max(axis=0))
    inputs = team_features.transpose(1, 0, 2).reshape(teams * count, -1).astype(jnp.float32)
    own = layer("team", jnp.concatenate([pooled, inputs], axis=1))
    by_team = own.reshape(teams, count, -1)
    rivals = jnp.zeros_like(by_team)
    for shift in range(1, teams):
        rivals = jnp.maximum(rivals, jnp.roll(by_team, shift, axis=0))
    rivalry = layer("rivalry", jnp.concatenate([own, rivals.reshape(own.shape)], axis=1))
    values = linear("value", rivalry).reshape(teams, count, 2)
    return values[..., 0].T, values[..., 1].T


def _loss(layers: Layers, train_state: TrainState, batch: Samples) -> tuple[Any, Any]:
    odds, leads = forward(folded(layers, train_state), batch.items, batch.team_features)
    teams = odds.shape[1]
    chances = jnp.clip(batch.values[:, :teams], 0, 1)
    chances /= chances.sum(axis=1, keepdims=True) + 1e-9
    winning = optax.softmax_cross_entropy(odds, chances).mean()
    leading = optax.huber_loss(leads, batch.values[:, LEAD : LEAD + teams]).mean()
    return winning + LEAD_WEIGHT * leading, jnp.stack([winning, leading])


@jax.jit
def train_step(train_state: TrainState, batch: Samples, rate: float) -> tuple[TrainState, Any]:
    """Take one step, and give the two parts of the loss."""
    gradient, losses = jax.grad(_loss, has_aux=True)(train_state.layers, train_state, batch)
    change, momentum = _ADAM.update(gradient, train_state.momentum)
    layers = jax.tree.map(lambda old, new: old - rate * new, train_state.layers, change)
    average = optax.incremental_update(layers, train_state.average, 1 - EMA_DECAY)
    return train_state._replace(layers=layers, average=average, momentum=momentum), losses
