"""Gradient descent with JAX and Optax."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import jax
import numpy as np
import optax

from analysis.kernels.arrays import Float32s
from analysis.players.networks import Layers

Loss: TypeAlias = Callable[..., jax.Array]  # of the layers, and then the arrays of a batch

_DECAY = 0.02
_WARM_UP = 50  # steps
# Muon takes far fewer steps than Adam on layers this small. With this scaling the two take the same rates.
_OPTIMISER = optax.contrib.muon(1.0, beta=0.9, weight_decay=_DECAY, consistent_rms=0.2)


def initial_layers(rng: np.random.Generator, sizes: Sequence[tuple[int, int]]) -> list[Float32s]:
    """A layer for each (inputs, units). The last starts small, so that the first outputs are near 0."""
    layers = [rng.normal(0, inputs**-0.5, (inputs + 1, units)).astype(np.float32) for inputs, units in sizes]
    layers[-1] *= 0.1
    return layers


def initial_network(rng: np.random.Generator, shape: Sequence[int]) -> list[Float32s]:
    return initial_layers(rng, list(pairwise(shape)))


def affine(layer: Any, rows: Any) -> jax.Array:
    return (rows.reshape(-1, rows.shape[-1]) @ layer[:-1] + layer[-1]).reshape(*rows.shape[:-1], -1)


def outputs(layers: Layers, rows: Float32s) -> jax.Array:
    """`networks.evaluate`, in a form that can be differentiated."""
    found: Any = rows
    for layer in layers[:-1]:
        found = jax.nn.relu(affine(layer, found))
    return affine(layers[-1], found)


class Learner(NamedTuple):
    """A network in training."""

    layers: Layers
    state: Any
    steps: int = 0

    @staticmethod
    def of(layers: Layers) -> "Learner":
        return Learner(list(layers), _OPTIMISER.init(list(layers)))

    def step(self, loss: Loss, rate: float, *batch: Any) -> "Learner":
        rate *= min((self.steps + 1) / _WARM_UP, 1)
        layers, state = _step(loss, self.layers, self.state, rate, *batch)
        return Learner(layers, state, self.steps + 1)

    @property
    def learnt(self) -> list[Float32s]:
        return [np.array(layer) for layer in self.layers]


@partial(jax.jit, static_argnums=0)
def _step(loss: Loss, layers: Layers, state: Any, rate: float, *batch: Any) -> tuple[Layers, Any]:
    updates, state = _OPTIMISER.update(jax.grad(loss)(layers, *batch), state, layers)
    return [layer + rate * update for layer, update in zip(layers, updates, strict=True)], state
