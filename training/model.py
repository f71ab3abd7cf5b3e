"""The network of `tinkertable.bots.master.network` again, in JAX, so that it can learn."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tinkertable.bots.master.network import LAST_LAYERS, LEAD
from tinkertable.jit.layers import HIGHEST, ONE
from tinkertable.jit.vectors import BLOCK
from tinkertable.spec.features import ITEM_FEATURES, PRESENT, TEAM_FEATURES, TERMS
from training.samples import UNUSED, Samples

Layers = dict[str, Any]

LEAD_WEIGHT = 0.5  # in the loss, beside that of the chances
POLICY_WEIGHT = 0.02  # Its errors are far larger, and would bend the shared layers to its ends.
EMA_DECAY = 0.995  # of the running average of the weights, which is what plays

_ADAM = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))


class Widths(NamedTuple):
    """Of the layers, in multiples of 16."""

    embedding: int = 32
    item: int = 32
    team: int = 64
    rivalry: int = 32
    choice: int = 0  # or there is no policy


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


def new_train_state(seed: int, extra: int, widths: Widths) -> TrainState:
    item_features, team_features = ITEM_FEATURES + extra, TEAM_FEATURES + extra
    shapes = {
        "embedding": (item_features, widths.embedding),
        "item": (widths.embedding, widths.item),
        "team": (widths.item + team_features, widths.team),
        "rivalry": (2 * widths.team, widths.rivalry),
        "value": (widths.rivalry, 2),
    }
    if widths.choice:
        shapes["choice"] = 2 * widths.item + widths.rivalry, widths.choice
        shapes["item_policy"], shapes["team_policy"] = (
            (widths.choice, TERMS),
            (widths.rivalry, TERMS),
        )
    generator, layers = np.random.default_rng(seed), {}
    for name, (inputs, outputs) in shapes.items():
        size = (0.01 if name in LAST_LAYERS else 0.5 if name == "team" else 1) * (2 / inputs) ** 0.5
        layers[name] = generator.normal(0, size, (inputs + 1, outputs)).astype(np.float32)
        layers[name][-1] = 0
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


def grown_from(smaller: Layers, train_state: TrainState) -> TrainState:
    """Put a network that plays inside a fresh one, which then gives the same values."""
    if not smaller:
        return train_state
    layers = {name: np.array(each) for name, each in train_state.layers.items()}
    scales = {"embedding": train_state.item_features, "team": train_state.team_features}
    first_parts = {"team": "item", "rivalry": "team"}  # Other inputs come after that layer's.
    for name, old in smaller.items():
        rows, columns = np.arange(len(old) - 1), layers[name][:, : old.shape[1]]
        if part := first_parts.get(name):
            width = smaller[part].shape[1]
            rows[width:] += layers[part].shape[1] - width
        columns[:] = 0
        columns[rows], columns[-1] = old[:-1], old[-1]
        if scale := scales.get(name):
            features = columns[-1 - len(scale.middle) : -1]
            columns[-1] += scale.middle @ features
            features *= scale.spread[:, None]
    return train_state._replace(layers=layers, average=layers)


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


def forward(layers: Layers, batch: Samples) -> tuple[Any, Any, Any]:
    """Give each team's log odds and lead, and in lessons the rating of each choice."""

    def linear(name: str, inputs: Any) -> Any:
        return inputs @ layers[name][:-1] + layers[name][-1]

    def layer(name: str, inputs: Any) -> Any:
        return jnp.minimum(jax.nn.relu(linear(name, inputs)), HIGHEST / ONE)

    # Places and teams go first, so that pooling adds whole blocks.
    count, teams, places, _ = batch.items.shape
    rows = batch.items.transpose(2, 1, 0, 3).reshape(places * teams * count, -1).astype(jnp.float32)
    each = layer("item", layer("embedding", rows)) * rows[:, PRESENT, None]
    each = each.reshape(places, teams * count, -1)
    is_summed = jnp.arange(each.shape[-1]) // BLOCK % 2 == 0
    pooled = jnp.where(is_summed, each.sum(axis=0), each.max(axis=0))
    inputs = batch.team_features.transpose(1, 0, 2).reshape(teams * count, -1).astype(jnp.float32)
    own = layer("team", jnp.concatenate([pooled, inputs], axis=1))
    by_team = own.reshape(teams, count, -1)
    rivals = jnp.zeros_like(by_team)
    for shift in range(1, teams):
        rivals = jnp.maximum(rivals, jnp.roll(by_team, shift, axis=0))
    rivalry = layer("rivalry", jnp.concatenate([own, rivals.reshape(own.shape)], axis=1))
    values = linear("value", rivalry).reshape(teams, count, 2)
    ratings = None
    if batch.terms.shape[1]:
        items, mover = each.reshape(places, teams, count, -1), rivalry[:count]
        context = jnp.broadcast_to(mover, (places, *mover.shape))
        seen = jnp.concatenate([items[:, 0], items[:, 1:].max(axis=1, initial=0), context], axis=2)
        weights = linear("item_policy", layer("choice", seen.reshape(places * count, -1)))
        weights = jnp.concatenate([weights, linear("team_policy", mover)])
        policy = weights.reshape(places + 1, count, -1).transpose(1, 0, 2).reshape(count, -1)
        ratings = (batch.terms.reshape(*batch.shares.shape, -1) * policy[:, None]).sum(axis=2)
    return values[..., 0].T, values[..., 1].T, ratings


def _loss(layers: Layers, train_state: TrainState, batch: Samples) -> tuple[Any, Any]:
    odds, leads, ratings = forward(folded(layers, train_state), batch)
    teams, choosing = odds.shape[1], jnp.nan
    chances = jnp.clip(batch.values[:, :teams], 0, 1)
    chances /= chances.sum(axis=1, keepdims=True) + 1e-9
    winning = optax.softmax_cross_entropy(odds, chances).mean()
    leading = optax.huber_loss(leads, batch.values[:, LEAD : LEAD + teams]).mean()
    loss = winning + LEAD_WEIGHT * leading
    if ratings is not None:
        ratings = jnp.where(batch.shares == UNUSED, -1e4, ratings)
        choosing = optax.softmax_cross_entropy(ratings, jnp.maximum(batch.shares, 0)).mean()
        loss += POLICY_WEIGHT * choosing
    return loss, jnp.stack([winning, leading, choosing])


@jax.jit
def train_step(train_state: TrainState, batch: Samples, rate: float) -> tuple[TrainState, Any]:
    """Take one step, and give the three parts of the loss. Only lessons have the last."""
    gradient, losses = jax.grad(_loss, has_aux=True)(train_state.layers, train_state, batch)
    change, momentum = _ADAM.update(gradient, train_state.momentum)
    layers = jax.tree.map(lambda old, new: old - rate * new, train_state.layers, change)
    average = optax.incremental_update(layers, train_state.average, 1 - EMA_DECAY)
    return train_state._replace(layers=layers, average=average, momentum=momentum), losses
