"""Gradient descent for the small networks.

The update is SOAP: Adam in the eigenbasis of each layer's gradient covariances. On layers this small the
eigenvectors cost next to nothing, and no library offers it without a deep-learning framework.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from analysis.kernels.jit import Array
from analysis.players.networks import Layers, activations

_MOMENTUM = 0.9
_MEMORY = 0.99
_STEPS_PER_BASIS = 40
_DECAY = 0.003


def fresh_layers(rng: np.random.Generator, shape: Sequence[int]) -> list[Array]:
    layers = [rng.normal(0, (1 / inputs) ** 0.5, (inputs + 1, units)) for inputs, units in pairwise(shape)]
    layers[-1] *= 0.1
    return [layer.astype(np.float32) for layer in layers]


def gradients(layers: Layers, rows: Array, slope: Callable[[Array], Array]) -> list[Array]:
    """The mean loss's gradient for each layer; `slope` gives the loss's derivative at the outputs."""
    *inputs, outputs = activations(layers, rows)
    error = (slope(outputs) / len(rows)).astype(rows.dtype)
    found = []
    for layer, signal in zip(layers[::-1], inputs[::-1], strict=True):
        found.append(np.vstack([signal.T @ error, error.sum(axis=0)]))
        if signal is not rows:
            error = error @ layer[:-1].T
            error *= signal > 0
    return found[::-1]


class _Adam:
    def __init__(self, layer: Array) -> None:
        self.mean = np.zeros_like(layer)
        self.square = np.zeros_like(layer)

    def _spread(self, gradient: Array, turned: Array, steps: int) -> Array:
        """Updates the running mean of the gradient, and the running square of its `turned` form."""
        self.mean += (1 - _MOMENTUM) * (gradient - self.mean)
        self.square += (1 - _MEMORY) * (turned**2 - self.square)
        return np.sqrt(self.square / (1 - _MEMORY**steps)) + 1e-8

    def direction(self, gradient: Array, steps: int) -> Array:
        spread = self._spread(gradient, gradient, steps)
        return self.mean / spread


class _Soap(_Adam):
    def __init__(self, layer: Array) -> None:
        super().__init__(layer)
        self.covariances = [np.zeros((size, size), np.float32) for size in layer.shape]
        self.bases = [np.eye(size, dtype=np.float32) for size in layer.shape]

    def direction(self, gradient: Array, steps: int) -> Array:
        for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - _MEMORY) * (side @ side.T - covariance)
        if steps % _STEPS_PER_BASIS == 1:
            self._turn_bases()
        left, right = self.bases
        spread = self._spread(gradient, left.T @ gradient @ right, steps)
        return left @ ((left.T @ self.mean @ right) / spread) @ right.T

    def _turn_bases(self) -> None:
        bases = [np.linalg.eigh(c.astype(np.float64))[1].astype(np.float32) for c in self.covariances]
        left, right = ((new.T @ old) ** 2 for new, old in zip(bases, self.bases, strict=True))
        self.square = left @ self.square @ right.T
        self.bases = bases


class Learner:
    """A network in training. Each step makes new arrays, so earlier `layers` stay valid as snapshots.

    A `plain` one uses Adam alone.
    """

    def __init__(self, layers: Layers, *, ignored_inputs: Sequence[int] = (), plain: bool = False) -> None:
        self.layers = list(layers)
        self._ignored = list(ignored_inputs)
        self._states = [(_Adam if plain else _Soap)(layer) for layer in layers]
        self._steps = 0

    def step(self, rows: Array, slope: Callable[[Array], Array], rate: float) -> None:
        self._steps += 1
        rate = float(rate) * min(self._steps / 50, 1)
        found = gradients(self.layers, rows, slope)
        found[0][self._ignored] = 0
        self.layers = [
            (1 - rate * _DECAY) * layer - rate * state.direction(gradient, self._steps)
            for layer, state, gradient in zip(self.layers, self._states, found, strict=True)
        ]
        self.layers[0][self._ignored] = 0
